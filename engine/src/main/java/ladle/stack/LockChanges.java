package ladle.stack;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Says in which places two locks differ. */
final class LockChanges {
  private static final int LONGEST_VALUE = 120;

  private LockChanges() {}

  /** A line for each target and each build that differs. */
  static List<String> between(JsonObject old, JsonObject now) {
    Map<String, JsonObject> before = parts(old);
    Map<String, JsonObject> after = parts(now);
    Map<String, JsonObject> all = new TreeMap<>(before);
    all.putAll(after);
    List<String> lines = new ArrayList<>();
    for (String name : all.keySet()) {
      JsonObject one = before.get(name);
      JsonObject other = after.get(name);
      if (one == null || other == null) {
        lines.add(name + (one == null ? " would be added" : " would be removed"));
      } else if (!one.equals(other)) {
        one.remove("asked");
        other.remove("asked");
        lines.add(
            name
                + ": "
                + (one.equals(other)
                    ? "what it is built on or for changes"
                    : first("", one, other)));
      }
    }
    return lines;
  }

  private static Map<String, JsonObject> parts(JsonObject lock) {
    Map<String, JsonObject> parts = new TreeMap<>();
    if (lock.has("name")) {
      parts.put("the name " + lock.get("name"), new JsonObject());
    }
    member(lock, "targets")
        .getAsJsonObject()
        .asMap()
        .forEach((name, target) -> parts.put("the target " + name, target.getAsJsonObject()));
    for (JsonElement each : member(lock, "builds").getAsJsonArray()) {
      JsonObject build = each.getAsJsonObject();
      String targets = build.has("targets") ? " for " + build.get("targets") : "";
      parts.put(member(build, "module").getAsJsonPrimitive().getAsString() + targets, build);
    }
    return parts;
  }

  private static String first(String path, JsonElement old, JsonElement now) {
    if (old instanceof JsonObject one && now instanceof JsonObject other) {
      Set<String> keys = new LinkedHashSet<>(other.keySet());
      keys.addAll(one.keySet());
      for (String key : keys) {
        if (!member(one, key).equals(member(other, key))) {
          return first(path + " " + key, member(one, key), member(other, key));
        }
      }
    } else if (old instanceof JsonArray one && now instanceof JsonArray other) {
      for (int i = 0; i < Math.max(one.size(), other.size()); i++) {
        if (!item(one, i).equals(item(other, i))) {
          JsonElement name =
              item(other, i) instanceof JsonObject named
                  ? member(named, "name")
                  : JsonNull.INSTANCE;
          return first(name.isJsonNull() ? path : path + " " + name, item(one, i), item(other, i));
        }
      }
    }
    return path.strip() + ": " + shown(old) + " would become " + shown(now);
  }

  private static JsonElement member(JsonObject object, String key) {
    return Objects.requireNonNullElse(object.get(key), JsonNull.INSTANCE);
  }

  private static JsonElement item(JsonArray array, int index) {
    return index < array.size() ? array.get(index) : JsonNull.INSTANCE;
  }

  private static String shown(JsonElement json) {
    return json.isJsonNull() ? "nothing" : StringUtils.abbreviate(json.toString(), LONGEST_VALUE);
  }
}
