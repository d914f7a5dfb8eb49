package ladle.catalog;

import java.util.List;
import ladle.model.Internal;

/** A reader whose files name a kind, and leave the steps to it. */
@Internal
public interface Describer extends RecipeReader {
  Description describe(Reading reading, KindReader kinds);

  /** Tells the user of a file that is really used, each thing once. */
  void warn(List<String> warnings);
}
