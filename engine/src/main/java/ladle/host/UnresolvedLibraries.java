package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the libraries that an installation's binaries will not be able to load. A finding fails the
 * install, so whatever may work through a wrapper, a host program or a driver is let pass.
 */
final class UnresolvedLibraries {
  /** These come with a device's driver, which the build node may lack, or with a host program. */
  private static final List<String> PROVIDED_AT_RUN_TIME =
      List.of(
          "libcuda.so",
          "libcudadebugger.so",
          "libnvidia-",
          "libnvcuvid.so",
          "libnvoptix.so",
          "libamdocl64.so",
          "libjvm.so",
          "libjawt.so");

  private static final int LONGEST_WRAPPER = 1 << 16;

  private final InstalledFiles files;
  private final List<Elf> binaries;
  private final Map<String, String> environment;
  private final Path buildFolder;
  private final LibrarySearch search;
  private @Nullable Set<String> dependenciesLibraries;
  private @Nullable List<Path> programsRunPaths;
  private @Nullable Boolean hasWrapper;

  UnresolvedLibraries(
      InstalledFiles files, List<Elf> binaries, Map<String, String> environment, Path buildFolder) {
    this.files = files;
    this.binaries = binaries;
    this.environment = environment;
    this.buildFolder = buildFolder;
    this.search =
        new LibrarySearch(
            binaries.get(0).machine(), Requirements.folders(environment.get("LD_LIBRARY_PATH")));
  }

  List<String> find() {
    List<String> findings = new ArrayList<>();
    for (Elf elf : binaries) {
      List<Path> runPath = lastingRunPath(elf);
      for (String library : elf.needed()) {
        if (!resolves(library, runPath) && !isExcused(elf, library)) {
          findings.add(files.nameOf(elf) + " needs " + library + ", " + whereabouts(elf, library));
        }
      }
    }
    return findings;
  }

  private boolean resolves(String library, List<Path> runPath) {
    return search.find(library, runPath).filter(this::lasts).isPresent();
  }

  private List<Path> lastingRunPath(Elf elf) {
    return LibrarySearch.runPathOf(elf).stream().filter(this::lasts).toList();
  }

  private boolean lasts(Path path) {
    return !path.normalize().startsWith(buildFolder);
  }

  private boolean isExcused(Elf elf, String library) {
    if (PROVIDED_AT_RUN_TIME.stream().anyMatch(library::startsWith)) {
      return true;
    }
    // Users start these themselves, so only a wrapper could show the loader the way.
    if (elf.isProgram() && files.isIn(elf.file(), "bin", "sbin") && !hasWrapper()) {
      return false;
    }
    if (files.libraryNames().contains(library) || resolves(library, programsRunPaths())) {
      return true;
    }
    // A plugin finds what its host has loaded, as a Python extension finds libpython.
    return !files.isIn(elf.file(), "lib", "lib64") && dependenciesLibraries().contains(library);
  }

  private String whereabouts(Elf elf, String library) {
    if (search.find(library, LibrarySearch.runPathOf(elf)).isPresent()) {
      return "which it finds only in the build folder";
    }
    return files.libraryNames().contains(library) || dependenciesLibraries().contains(library)
        ? "which is installed, but not on its run path"
        : "which is neither in this package, nor in a dependency, nor on the system";
  }

  private List<Path> programsRunPaths() {
    if (programsRunPaths == null) {
      programsRunPaths =
          binaries.stream()
              .filter(Elf::isProgram)
              .flatMap(program -> lastingRunPath(program).stream())
              .distinct()
              .toList();
    }
    return programsRunPaths;
  }

  private Set<String> dependenciesLibraries() {
    if (dependenciesLibraries == null) {
      Set<String> names = new HashSet<>();
      environment.forEach(
          (variable, root) -> {
            if (variable.startsWith("EBROOT") && root.startsWith("/")) {
              names.addAll(InstalledFiles.under(Path.of(root)).libraryNames());
            }
          });
      dependenciesLibraries = names;
    }
    return dependenciesLibraries;
  }

  private boolean hasWrapper() {
    if (hasWrapper == null) {
      hasWrapper =
          files.candidates().stream()
              .anyMatch(file -> files.isIn(file, "bin", "sbin") && setsLibraryPath(file));
    }
    return hasWrapper;
  }

  private static boolean setsLibraryPath(Path script) {
    try (BinaryFile file = new BinaryFile(script)) {
      return file.text(0, 2).equals("#!")
          && file.text(0, LONGEST_WRAPPER).contains("LD_LIBRARY_PATH");
    } catch (IOException unreadable) {
      return false;
    }
  }
}
