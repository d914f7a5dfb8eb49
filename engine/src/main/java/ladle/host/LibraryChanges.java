package ladle.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import ladle.model.Internal;

/** What other software's binaries would miss if one build took the place of another. */
@Internal
public final class LibraryChanges {
  /** With no {@code symbols}, the whole library is gone from where the binary looks for it. */
  @Internal
  public record Loss(String binary, String library, List<String> symbols) {}

  private static final int MOST_LINKS = 40;

  private final Path prefix;
  private final Build before;
  private final Build after;
  private final LibrarySearch search = new LibrarySearch();
  private final Map<Path, Set<String>> offered = new HashMap<>();

  /** Both folders hold software that was made for {@code prefix}, wherever they lie now. */
  public LibraryChanges(Path prefix, Path before, Path after) {
    this.prefix = prefix;
    this.before = new Build(before);
    this.after = new Build(after);
  }

  /** If not, no binary needs to be read. */
  public boolean losesAnything() {
    for (List<Path> copies : before.files.libraries().values()) {
      for (Path copy : copies) {
        Path name = before.files.root().relativize(copy);
        Optional<Path> old = before.library(name);
        if (old.isPresent()
            && after
                .library(name)
                .filter(now -> offers(now).containsAll(offers(old.get())))
                .isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  /** What the binaries under {@code user} need of the old build and do not find in the new. */
  public List<Loss> lossesOf(Path user) {
    InstalledFiles files = InstalledFiles.under(user);
    List<Loss> losses = new ArrayList<>();
    for (Elf binary : files.hostBinaries()) {
      for (String library : binary.needed()) {
        missing(binary, library)
            .ifPresent(lost -> losses.add(new Loss(files.nameOf(binary.file()), library, lost)));
      }
    }
    return losses;
  }

  private Optional<List<String>> missing(Elf binary, String library) {
    List<Path> runPath = LibrarySearch.runPathOf(binary);
    Optional<Path> byRunPath = before.onRunPath(runPath, library);
    Optional<Path> old = byRunPath.or(() -> before.anywhere(library));
    if (old.isEmpty() || hasOtherCopy(runPath, library)) {
      return Optional.empty();
    }
    Optional<Path> now =
        byRunPath.isPresent() ? after.onRunPath(runPath, library) : after.anywhere(library);
    if (now.isEmpty()) {
      return Optional.of(List.of());
    }
    Set<String> lost = new TreeSet<>(Symbols.of(binary.file()).needed());
    lost.retainAll(offers(old.get()));
    lost.removeIf(offers(now.get())::contains);
    if (!lost.isEmpty()) {
      // The loader takes a symbol from any library that is loaded.
      loadedBy(binary, now.get()).forEach(file -> lost.removeIf(offers(file)::contains));
    }
    return lost.isEmpty() ? Optional.empty() : Optional.of(List.copyOf(lost));
  }

  /** Whether the run path reaches another library of that name first, such as a bundled one. */
  private boolean hasOtherCopy(List<Path> runPath, String library) {
    for (Path folder : runPath) {
      if (before.onRunPath(List.of(folder), library).isPresent()) {
        return false;
      } else if (inPrefix(folder).isEmpty() && search.in(List.of(folder), library).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private Set<Path> loadedBy(Elf binary, Path library) {
    Set<Path> loaded = new HashSet<>();
    Deque<Elf> pending = new ArrayDeque<>(List.of(binary));
    search.library(library).ifPresent(pending::add);
    while (!pending.isEmpty()) {
      Elf elf = pending.pop();
      List<Path> elsewhere =
          LibrarySearch.runPathOf(elf).stream().filter(it -> inPrefix(it).isEmpty()).toList();
      for (String name : elf.needed()) {
        after
            .anywhere(name)
            .or(() -> search.find(name, elsewhere))
            .filter(loaded::add)
            .flatMap(search::library)
            .ifPresent(pending::add);
      }
    }
    return loaded;
  }

  private Set<String> offers(Path library) {
    return offered.computeIfAbsent(library, file -> Symbols.of(file).offered());
  }

  private Optional<Path> inPrefix(Path path) {
    Path normal = path.normalize();
    for (Path spelling : List.of(prefix, InstalledFiles.real(prefix))) {
      if (normal.startsWith(spelling)) {
        return Optional.of(spelling.relativize(normal));
      }
    }
    return Optional.empty();
  }

  /**
   * One build's libraries. A link that names the prefix leads into this build, not the live one.
   */
  private final class Build {
    private final InstalledFiles files;

    Build(Path folder) {
      this.files = InstalledFiles.under(folder);
      // Such a link may lead nowhere just now, and is then not counted among the libraries.
      for (Path link : files.links()) {
        String name = String.valueOf(link.getFileName());
        if (name.contains(".so") && !Files.exists(link)) {
          files.libraries().computeIfAbsent(name, first -> new ArrayList<>()).add(link);
        }
      }
    }

    Optional<Path> onRunPath(List<Path> runPath, String name) {
      return runPath.stream()
          .flatMap(folder -> inPrefix(folder.resolve(name)).flatMap(this::library).stream())
          .findFirst();
    }

    Optional<Path> anywhere(String name) {
      return inPrefix(Path.of("/").resolve(name))
          .flatMap(this::library)
          .or(
              () ->
                  files.libraries().getOrDefault(name, List.of()).stream()
                      .filter(copy -> !Linkage.isStubs(copy))
                      .sorted()
                      .flatMap(copy -> library(files.root().relativize(copy)).stream())
                      .findFirst());
    }

    Optional<Path> library(Path relative) {
      return Optional.of(follow(files.root().resolve(relative), MOST_LINKS))
          .filter(file -> search.library(file).isPresent());
    }

    private Path follow(Path path, int linksLeft) {
      Path parent = path.getParent();
      if (parent == null || path.equals(files.root()) || !path.startsWith(files.root())) {
        return path;
      }
      Path here = follow(parent, linksLeft).resolve(path.getFileName());
      if (linksLeft == 0 || !Files.isSymbolicLink(here)) {
        return here;
      }
      Path target = InstalledFiles.targetOf(here).normalize();
      return follow(
          target.startsWith(files.root())
              ? target
              : inPrefix(target).map(files.root()::resolve).orElse(target),
          linksLeft - 1);
    }
  }
}
