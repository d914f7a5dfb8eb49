package ladle.build.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** How many leading folders a patch's paths have that the source does not. */
final class StripLevel {
  private final Path root;
  private final Path folder;

  /** The patch applies in {@code folder}, and may reach up as far as {@code root}. */
  StripLevel(Path root, Path folder) {
    this.root = root;
    this.folder = folder;
  }

  /** The name less {@code level} folders; nothing if it has fewer, or would leave the tree. */
  Optional<String> strip(String name, int level) {
    List<String> parts = List.of(name.split("/+"));
    if (level >= parts.size() || name.indexOf('\0') >= 0 || parts.get(level).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(String.join("/", parts.subList(level, parts.size())))
        .filter(rest -> pathOf(rest).startsWith(root));
  }

  List<String> namesOf(FileChange change, int level) {
    return change.names().stream().flatMap(name -> strip(name, level).stream()).toList();
  }

  /** The levels at which the most files that must exist do, the likeliest first. */
  List<Integer> candidates(List<FileChange> changes) {
    List<FileChange> edits = changes.stream().filter(change -> !change.mayCreate()).toList();
    int deepest =
        changes.stream()
            .flatMap(change -> change.names().stream())
            .mapToInt(name -> name.split("/+").length)
            .max()
            .orElse(0);
    List<Integer> best = new ArrayList<>();
    int mostFound = 0;
    for (boolean mayReachUp : List.of(false, true)) {
      for (int level = 0; level < deepest; level++) {
        int found = found(edits, FileChange::names, level, mayReachUp).size();
        if (found > mostFound) {
          best = new ArrayList<>(List.of(level));
          mostFound = found;
        } else if (found == mostFound && !mayReachUp) {
          best.add(level);
        }
      }
    }
    if (mostFound == 0) {
      return List.of(byNames(changes, deepest));
    }
    // The two sides may differ in depth, and only the new one tells where a new file goes.
    List<Path> files = found(edits, FileChange::names, best.get(0), true);
    best.sort(
        Comparator.comparing(
            level -> !found(edits, edit -> List.of(edit.newName), level, true).equals(files)));
    return best;
  }

  static boolean reachesUp(String name) {
    return ("/" + name).contains("/../");
  }

  /** One file for each edit that has one. */
  private List<Path> found(
      List<FileChange> edits,
      Function<FileChange, List<String>> names,
      int level,
      boolean mayReachUp) {
    return edits.stream()
        .flatMap(
            edit ->
                names.apply(edit).stream()
                    .flatMap(name -> strip(name, level).stream())
                    .filter(name -> mayReachUp || !reachesUp(name))
                    .map(this::pathOf)
                    .filter(file -> Files.isRegularFile(file) || Files.isSymbolicLink(file))
                    .limit(1))
        .toList();
  }

  private Path pathOf(String name) {
    return folder.resolve(Folders.pathOf(name)).normalize();
  }

  /** With only new files to go by: git's b/, else a folder that exists, else a wrapper's look. */
  private int byNames(List<FileChange> changes, int deepest) {
    if (changes.stream().allMatch(change -> change.newName.startsWith("b/"))) {
      return 1;
    }
    for (int level = 0; level < deepest; level++) {
      for (FileChange change : changes) {
        Optional<String> top =
            strip(change.newName, level)
                .filter(name -> name.contains("/") && !name.startsWith("./") && !reachesUp(name))
                .map(StripLevel::topOf);
        if (top.isPresent() && Files.isDirectory(pathOf(top.get()))) {
          return level;
        }
      }
    }
    return changes.stream().allMatch(change -> isWrapped(change)) ? 1 : 0;
  }

  private boolean isWrapped(FileChange change) {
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
