package ladle.modulefile;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Looks into folders that may not exist. */
final class Folders {
  private Folders() {}

  /** In sorted order; none for a folder that is missing or cannot be read. */
  static List<String> names(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  static List<Path> entries(Path folder) {
    return names(folder).stream().map(folder::resolve).toList();
  }

  static Path parent(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }

  /** An empty folder would still be listed as a module. It stops below {@code top}. */
  static void removeEmpty(Path folder, Path top) {
    Path next = folder;
    while (next.startsWith(top)
        && !next.equals(top)
        && !Files.isSymbolicLink(next)
        && (next.toFile().delete() || !next.toFile().exists())) {
      next = parent(next);
    }
  }

  /** Whether it is the module of a package that is restricted to others. */
  static boolean isClosed(Path file) {
    return Files.isRegularFile(file) && !Files.isReadable(file);
  }
}
