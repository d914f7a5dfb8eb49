package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.fs.Atomic;
import ladle.model.Json;

/**
 * What confines one build. It lies in the build folder, for {@code --resume} and {@code shell}.
 *
 * @param strict whether all is read-only but what is {@code writable}
 * @param needed what stays in sight where a strict sandbox hides a folder
 * @param systemPath where the sandbox's tools are found
 */
record Walls(
    int format,
    Level level,
    boolean strict,
    boolean network,
    List<String> readOnly,
    List<String> writable,
    List<String> homes,
    List<String> needed,
    List<String> systemPath) {
  static final int FORMAT = 1;

  static final Walls NONE =
      new Walls(
          FORMAT, Level.NONE, false, true, List.of(), List.of(), List.of(), List.of(), List.of());

  /** A build that one of these cannot serve goes on to a later one. */
  enum Level {
    /** It fills a stage, and sees the rest of the tree read-only. */
    STAGED,
    /** It fills the real prefix, on its folder's own mount, and sees its dependencies read-only. */
    IN_PLACE,
    NONE
  }

  static Optional<Walls> of(Folders folders) {
    try {
      Walls walls = Json.read(Files.readString(fileIn(folders)), Walls.class);
      return walls.format() == FORMAT ? Optional.of(walls) : Optional.empty();
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  static void forget(Folders folders) throws IOException {
    Files.deleteIfExists(fileIn(folders));
  }

  void save(Folders folders) throws IOException {
    folders.makeCovers();
    Atomic.replace(fileIn(folders), draft -> Files.writeString(draft, Json.write(this)));
  }

  private static Path fileIn(Folders folders) {
    return folders.covers().resolve("walls.json");
  }
}
