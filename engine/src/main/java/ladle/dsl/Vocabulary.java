package ladle.dsl;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The words of one kind of block. */
final class Vocabulary {
  private final String where;
  private final Map<String, Function<Call, @Nullable Object>> words = new HashMap<>();

  /** {@code where} completes "it belongs …". */
  Vocabulary(String where) {
    this.where = where;
  }

  /** Adds a word that declares something. Spaces part its spellings. */
  Vocabulary does(String spellings, Consumer<Call> effect) {
    return gives(
        spellings,
        call -> {
          effect.accept(call);
          return null;
        });
  }

  /** Adds a word that has a value. */
  Vocabulary gives(String spellings, Function<Call, @Nullable Object> word) {
    for (String spelling : spellings.split(" ")) {
      words.put(spelling, word);
    }
    return this;
  }

  String where() {
    return where;
  }

  Set<String> names() {
    return words.keySet();
  }

  boolean has(String name) {
    return words.containsKey(name);
  }

  @Nullable Object perform(Call call) {
    Object value = requireNonNull(words.get(call.name())).apply(call);
    call.refuseUnusedBlock();
    return value;
  }
}
