package ladle.stack;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ladle.model.Json;

/** Lays JSON out for a diff: what is short stands on one line, and the rest has a line an item. */
final class JsonLines {
  private static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();

  private JsonLines() {}

  /** {@code head} with one more member, a long list whose items are made one at a time. */
  static <T> String of(
      JsonObject head, String name, List<T> items, Function<T, JsonElement> asJson) {
    JsonLines lines = new JsonLines();
    StringBuilder text = lines.text.append("{\n  ");
    for (Map.Entry<String, JsonElement> member : head.entrySet()) {
      lines.quote(member.getKey()).append(": ");
      lines.write(member.getValue(), "  ");
      text.append(",\n  ");
    }
    lines.quote(name).append(": [");
    String between = "\n    ";
    for (T item : items) {
      text.append(between);
      lines.write(asJson.apply(item), "    ");
      between = ",\n    ";
    }
    return text.append(items.isEmpty() ? "" : "\n  ").append("]\n}\n").toString();
  }

  private void write(JsonElement json, String indent) {
    int start = text.length();
    if (inline(json, start + WIDTH - indent.length()) || json.isJsonPrimitive()) {
      return;
    }
    text.setLength(start);
    String inner = indent + "  ";
    String between = "\n";
    if (json instanceof JsonArray array) {
      text.append('[');
      for (JsonElement item : array) {
        text.append(between).append(inner);
        write(item, inner);
        between = ",\n";
      }
      text.append('\n').append(indent).append(']');
      return;
    }
    text.append('{');
    for (Map.Entry<String, JsonElement> entry : json.getAsJsonObject().entrySet()) {
      text.append(between).append(inner);
      quote(entry.getKey()).append(": ");
      write(entry.getValue(), inner);
      between = ",\n";
    }
    text.append('\n').append(indent).append('}');
  }

  /** Gives up, and returns false, as soon as the text is longer than {@code most}. */
  private boolean inline(JsonElement json, int most) {
    String between = "";
    if (json instanceof JsonArray array) {
      text.append('[');
      for (JsonElement item : array) {
        text.append(between);
        if (!inline(item, most)) {
          return false;
        }
        between = ", ";
      }
      text.append(']');
    } else if (json instanceof JsonObject object) {
      text.append('{');
      for (Map.Entry<String, JsonElement> entry : object.entrySet()) {
        text.append(between);
        quote(entry.getKey()).append(": ");
        if (!inline(entry.getValue(), most)) {
          return false;
        }
        between = ", ";
      }
      text.append('}');
    } else if (json instanceof JsonPrimitive plain && plain.isString()) {
      quote(plain.getAsString());
    } else {
      text.append(json.getAsString());
    }
    return text.length() <= most;
  }

  private StringBuilder quote(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        return text.append(Json.write(word));
      }
    }
    return text.append('"').append(word).append('"');
  }
}
