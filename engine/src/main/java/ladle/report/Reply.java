package ladle.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Optional;
import ladle.model.Failure;
import okhttp3.Headers;

/** What a forge answered, or one item of a list in its answer. */
record Reply(JsonElement json, Headers headers) {
  /** The text of a member, named as in user.login. */
  String text(String path) {
    return find(path).orElseThrow(() -> Failure.work("the forge's answer has no " + path));
  }

  Optional<String> find(String path) {
    JsonElement element = json;
    for (String name : path.split("\\.")) {
      element = element instanceof JsonObject object ? object.get(name) : null;
    }
    return element instanceof JsonPrimitive value
        ? Optional.of(value.getAsString())
        : Optional.empty();
  }

  /** Whether a member counts more than were listed; GitLab writes "1000+" where it gave up. */
  boolean countsMore(String path, int listed) {
    String count = find(path).orElse("");
    return count.endsWith("+") || (count.matches("\\d{1,9}") && Integer.parseInt(count) > listed);
  }

  /** The texts in a member that is a list; none if it is missing. */
  List<String> texts(String name) {
    return json instanceof JsonObject object && object.get(name) instanceof JsonArray array
        ? array.asList().stream()
            .filter(JsonElement::isJsonPrimitive)
            .map(JsonElement::getAsString)
            .toList()
        : List.of();
  }

  List<Reply> items() {
    if (!(json instanceof JsonArray array)) {
      throw Failure.work("the forge's answer is not a list");
    }
    return array.asList().stream().map(item -> new Reply(item, headers)).toList();
  }
}
