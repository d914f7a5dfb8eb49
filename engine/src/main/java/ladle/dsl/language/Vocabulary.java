package ladle.dsl.language;

import java.util.Set;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** The words of one open block: a {@link WordTable} with what its words act on. */
@Internal
public interface Vocabulary {
  /** It completes "it belongs …". */
  String where();

  Set<String> names();

  boolean has(String name);

  @Nullable Object perform(Call call);
}
