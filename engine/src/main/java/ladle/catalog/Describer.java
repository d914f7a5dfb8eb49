package ladle.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.Platform;
import ladle.model.Toolchain;

/** A reader whose files name a kind, and leave the steps to it. */
@Internal
public interface Describer extends RecipeReader {
  Description describe(Reading reading, KindReader kinds);

  /** The module that a toolchain's file means by one of those that it lists. */
  Dependency partOf(Toolchain toolchain, Dependency listed, Reading reading, KindReader kinds);

  /** The version that a file asks of each dependency, by name. No kind or toolchain runs for it. */
  Map<String, String> versionsIn(Path file, Platform platform);

  /** Its extensions as NAME/VERSION, in the same way. */
  List<String> extensionsIn(Path file, Platform platform);

  /** Tells the user of a file that is really used, each thing once. */
  void warn(List<String> warnings);

  /** The same reader with no warnings. */
  Describer quiet();

  /** The caller's variables, which files may read. */
  Map<String, String> environment();
}
