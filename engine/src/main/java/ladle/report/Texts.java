package ladle.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import ladle.model.Json;

/** Rewrites all free text in a report through its JSON, so that no field can be forgotten. */
final class Texts {
  /** Members whose values have a fixed form, which a replacement could break. */
  private static final Set<String> NOT_TEXT =
      Set.of(
          "module", "status", "vendor", "sha256", "recipeSha256", "files", "commit", "startedAt");

  private Texts() {}

  static Report rewrite(Report report, UnaryOperator<String> change) {
    try {
      return Json.read(
          rewrite(JsonParser.parseString(Json.write(report)), change).toString(), Report.class);
    } catch (IOException e) {
      throw new IllegalStateException("changing text keeps a report's shape", e);
    }
  }

  private static JsonElement rewrite(JsonElement element, UnaryOperator<String> change) {
    if (element instanceof JsonObject object) {
      for (Map.Entry<String, JsonElement> member : object.entrySet()) {
        if (!NOT_TEXT.contains(member.getKey())) {
          member.setValue(rewrite(member.getValue(), change));
        }
      }
    } else if (element instanceof JsonArray array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, rewrite(array.get(i), change));
      }
    } else if (element instanceof JsonPrimitive text && text.isString()) {
      return new JsonPrimitive(change.apply(text.getAsString()));
    }
    return element;
  }
}
