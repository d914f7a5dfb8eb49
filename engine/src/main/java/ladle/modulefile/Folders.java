package ladle.modulefile;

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
}
