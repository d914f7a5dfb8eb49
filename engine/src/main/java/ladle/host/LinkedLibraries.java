package ladle.host;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** Reads which libraries installed binaries load. One instance reads each library once. */
@Internal
public final class LinkedLibraries {
  /**
   * One binary's need of one library.
   *
   * @param file the real path of what the loader would take, if it finds anything
   * @param through the host's library that needs it, unless the binary itself does
   */
  @Internal
  public record Link(
      String binary, String library, @Nullable Path file, @Nullable String through) {}

  /** {@code copies} are the installation's own libraries and the links to them, by name. */
  @Internal
  public record Found(List<Link> links, Map<String, List<Path>> copies) {}

  private final LibrarySearch search = new LibrarySearch();

  /** {@code environment} is what loading the module gives. */
  public Found in(Path prefix, Map<String, String> environment) {
    InstalledFiles files = InstalledFiles.under(prefix);
    List<Path> libraryPath = Requirements.folders(environment.get("LD_LIBRARY_PATH"));
    List<Link> links = new ArrayList<>();
    for (Elf binary : files.hostBinaries()) {
      String name = files.nameOf(binary.file());
      List<Path> runPath = LibrarySearch.runPathOf(binary);
      List<Path> folders =
          (binary.isFirm() ? Stream.of(runPath, libraryPath) : Stream.of(libraryPath, runPath))
              .flatMap(List::stream)
              .toList();
      Set<String> seen = new HashSet<>(binary.needed());
      for (String library : binary.needed()) {
        // A plugin finds the package's own libraries through the program that loads it.
        Optional<Path> file =
            search
                .find(library, folders)
                .or(() -> files.libraries().getOrDefault(library, List.of()).stream().findFirst());
        links.add(new Link(name, library, file.map(InstalledFiles::real).orElse(null), null));
        file.filter(search::isOfSystem)
            .ifPresent(found -> addNeedsOf(found, name, library, folders, seen, links));
      }
    }
    return new Found(links, files.libraries());
  }

  private void addNeedsOf(
      Path first,
      String binary,
      String through,
      List<Path> folders,
      Set<String> seen,
      List<Link> links) {
    Deque<Path> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      for (String library : search.library(pending.pop()).map(Elf::needed).orElse(List.of())) {
        if (seen.add(library)) {
          Optional<Path> file = search.find(library, folders);
          links.add(
              new Link(binary, library, file.map(InstalledFiles::real).orElse(null), through));
          file.ifPresent(pending::add);
        }
      }
    }
  }

  /** With the symbolic links followed in as much of the path as exists. */
  public static Path real(Path path) {
    return InstalledFiles.real(path);
  }
}
