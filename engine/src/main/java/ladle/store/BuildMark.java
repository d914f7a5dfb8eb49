package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;

/** Says which tree left a build folder, since several may share the place for builds. */
@Internal
public final class BuildMark {
  private static final String NAME = ".ladle-left-by";

  private BuildMark() {}

  /** That tree's state folder. Absent while a build runs there, and for release 0.1. */
  public static Optional<Path> of(Path buildFolder) {
    try {
      return Optional.of(Path.of(Files.readString(buildFolder.resolve(NAME))));
    } catch (IOException | InvalidPathException unmarked) {
      return Optional.empty();
    }
  }

  static void leave(Path buildFolder, Path state, Sharing sharing) {
    try {
      if (Files.isDirectory(buildFolder)) {
        sharing.makeFile(buildFolder.resolve(NAME));
        Files.writeString(buildFolder.resolve(NAME), state.toString());
      }
    } catch (IOException | Failure notWorthAnError) {
      remove(buildFolder);
    }
  }

  static void remove(Path buildFolder) {
    buildFolder.resolve(NAME).toFile().delete();
  }
}
