package ladle.build.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** How many leading folders a patch's paths have that the source does not. */
final class StripLevel {
  private StripLevel() {}

  /** The name less {@code level} folders; nothing if it has fewer, or would leave the tree. */
  static Optional<String> strip(String name, int level) {
    List<String> parts = List.of(name.split("/+"));
    if (level >= parts.size() || name.indexOf('\0') >= 0) {
      return Optional.empty();
    }
    List<String> rest = parts.subList(level, parts.size());
    return rest.get(0).isEmpty() || rest.contains("..")
        ? Optional.empty()
        : Optional.of(String.join("/", rest));
  }

  static List<String> namesOf(FileChange change, int level) {
    return change.names().stream().flatMap(name -> strip(name, level).stream()).toList();
  }

  /** The lowest level at which the most files that must exist do. */
  static int find(List<FileChange> changes, Path folder) {
    List<FileChange> edits = changes.stream().filter(change -> !change.mayCreate()).toList();
    int deepest =
        changes.stream()
            .flatMap(change -> change.names().stream())
            .mapToInt(name -> name.split("/+").length)
            .max()
            .orElse(0);
    int best = 0;
    long mostFound = 0;
    for (int level = 0; level < deepest; level++) {
      long found = countFound(edits, level, folder);
      if (found > mostFound) {
        best = level;
        mostFound = found;
      }
    }
    return mostFound > 0 ? best : byNames(changes, deepest, folder);
  }

  private static long countFound(List<FileChange> edits, int level, Path folder) {
    return edits.stream()
        .filter(
            edit ->
                namesOf(edit, level).stream()
                    .map(name -> folder.resolve(Folders.pathOf(name)))
                    .anyMatch(file -> Files.isRegularFile(file) || Files.isSymbolicLink(file)))
        .count();
  }

  /** With only new files to go by: git's b/, else a folder that exists, else a wrapper's look. */
  private static int byNames(List<FileChange> changes, int deepest, Path folder) {
    if (changes.stream().allMatch(change -> change.newName.startsWith("b/"))) {
      return 1;
    }
    for (int level = 0; level < deepest; level++) {
      for (FileChange change : changes) {
        Optional<String> top =
            strip(change.newName, level)
                .filter(name -> name.contains("/") && !name.startsWith("./"))
                .map(StripLevel::topOf);
        if (top.isPresent() && Files.isDirectory(folder.resolve(Folders.pathOf(top.get())))) {
          return level;
        }
      }
    }
    return changes.stream().allMatch(change -> isWrapped(change, folder)) ? 1 : 0;
  }

  private static boolean isWrapped(FileChange change, Path folder) {
    String top = topOf(change.newName);
    return change.newName.contains("/")
        && ((!change.oldName.isEmpty() && !topOf(change.oldName).equals(top))
            || top.matches("new|.*[-_]v?\\d.*|.*[._-](new|patched)")
            || top.equals(String.valueOf(folder.getFileName())));
  }

  private static String topOf(String name) {
    return name.replaceFirst("(?s)/.*", "");
  }
}
