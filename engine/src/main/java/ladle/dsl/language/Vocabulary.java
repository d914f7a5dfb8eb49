package ladle.dsl.language;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** The words of one kind of block. */
@Internal
public final class Vocabulary {
  private final String where;
  private final Map<String, Function<Call, @Nullable Object>> words = new HashMap<>();

  /** {@code where} completes "it belongs …". */
  public Vocabulary(String where) {
    this.where = where;
  }

  /** Adds a word that declares something. Spaces part its spellings. */
  public Vocabulary does(String spellings, Consumer<Call> effect) {
    return gives(
        spellings,
        call -> {
          effect.accept(call);
          return null;
        });
  }

  /** Adds a word that has a value. */
  public Vocabulary gives(String spellings, Function<Call, @Nullable Object> word) {
    for (String spelling : spellings.split(" ")) {
      words.put(spelling, word);
    }
    return this;
  }

  public String where() {
    return where;
  }

  public Set<String> names() {
    return words.keySet();
  }

  public boolean has(String name) {
    return words.containsKey(name);
  }

  public @Nullable Object perform(Call call) {
    Object value = requireNonNull(words.get(call.name())).apply(call);
    call.refuseUnusedBlock();
    return value;
  }
}
