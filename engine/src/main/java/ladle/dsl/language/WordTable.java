package ladle.dsl.language;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Words that act on a {@code T}. A table is filled once and kept in a constant, since a plan opens
 * blocks by the ten thousand.
 */
@Internal
public final class WordTable<T> {
  private final Map<String, BiFunction<T, Call, @Nullable Object>> words = new HashMap<>();

  /** Adds a word that declares something. Spaces part its spellings. */
  public WordTable<T> does(String spellings, BiConsumer<T, Call> effect) {
    return gives(
        spellings,
        (subject, call) -> {
          effect.accept(subject, call);
          return null;
        });
  }

  /** Adds a word that has a value. */
  public WordTable<T> gives(String spellings, BiFunction<T, Call, @Nullable Object> word) {
    for (String spelling : spellings.split(" ")) {
      words.put(spelling, word);
    }
    return this;
  }

  /** Adds the words of another table, which act on a part of the subject. */
  public <U> WordTable<T> with(WordTable<U> others, Function<T, U> part) {
    others.words.forEach(
        (name, word) -> words.put(name, (subject, call) -> word.apply(part.apply(subject), call)));
    return this;
  }

  /** {@code where} completes "it belongs …". */
  public Vocabulary on(T subject, String where) {
    return new Bound<>(words, subject, where);
  }

  private record Bound<T>(
      Map<String, BiFunction<T, Call, @Nullable Object>> words, T subject, String where)
      implements Vocabulary {
    @Override
    public Set<String> names() {
      return Collections.unmodifiableSet(words.keySet());
    }

    @Override
    public boolean has(String name) {
      return words.containsKey(name);
    }

    @Override
    public @Nullable Object perform(Call call) {
      Object value = requireNonNull(words.get(call.name())).apply(subject, call);
      call.refuseUnusedBlock();
      return value;
    }
  }
}
