package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the libraries that an installation's binaries will not load in an empty environment. What
 * may work through a wrapper, a host program or a driver is let pass.
 */
final class UnresolvedLibraries {
  private static final int LONGEST_WRAPPER = 1 << 16;

  /** Not even the module's LD_LIBRARY_PATH helps these. */
  final List<String> missing = new ArrayList<>();

  /** These work after {@code module load}, or with the host's library for a dependency's. */
  final List<String> doubtful = new ArrayList<>();

  private final List<String> takenFromHost = new ArrayList<>();
  private final Linkage linkage;
  private final InstalledFiles files;
  private @Nullable List<Path> programsRunPaths;
  private @Nullable Boolean hasWrapper;

  UnresolvedLibraries(Linkage linkage) {
    this.linkage = linkage;
    this.files = linkage.files;
    IndirectNeeds indirect = new IndirectNeeds(linkage, linkage.libraryPath);
    for (Elf elf : linkage.binaries) {
      elf.needed().forEach(library -> judge(elf, library));
      for (IndirectNeeds.Gap gap : indirect.gapsBelow(elf)) {
        doubtful.add(
            files.nameOf(elf.file())
                + " loads "
                + gap.user().file()
                + ", and only LD_LIBRARY_PATH leads that to "
                + gap.file());
      }
    }
    // Only the first few are kept, and dependents' builds go by the mention of LD_LIBRARY_PATH.
    doubtful.addAll(takenFromHost);
  }

  private void judge(Elf elf, String library) {
    String need = files.nameOf(elf.file()) + " needs " + library + ", ";
    Optional<Path> loaded = linkage.loaded(elf, library);
    Optional<Path> missed = linkage.missed(elf, library, linkage.libraryPath);
    if (missed.isPresent()) {
      doubtful.add(need + "and only LD_LIBRARY_PATH leads it to " + missed.get());
    } else if (loaded.isPresent()) {
      passedOver(library, loaded.get())
          .ifPresent(
              other ->
                  takenFromHost.add(
                      need + "which is the host's, although " + other + " was offered"));
    } else if (resolves(library, linkage.libraryPath) && !Linkage.isProvidedAtRunTime(library)) {
      doubtful.add(need + "which it finds only through LD_LIBRARY_PATH");
    } else if (!isExcused(elf, library)) {
      missing.add(need + whereabouts(elf, library));
    }
  }

  /**
   * A dependency's libz.so, where the linker took the host's and so asks for another name; or the
   * package's own copy in an unusual folder, which may as well be a stand-in for tracing.
   */
  private Optional<Path> passedOver(String library, Path loaded) {
    if (!linkage.search.isOfSystem(loaded) || Linkage.isProvidedAtRunTime(library)) {
      return Optional.empty();
    }
    Stream<Path> own =
        files.libraries().getOrDefault(library, List.of()).stream()
            .filter(file -> files.holds(file) && !Linkage.isStubs(file))
            .filter(file -> linkage.search.library(file).isPresent());
    return Optional.of(library.indexOf(".so."))
        .filter(version -> version >= 0)
        .flatMap(
            version ->
                linkage.search.in(linkage.libraryPath, library.substring(0, version) + ".so"))
        .filter(file -> !linkage.search.isOfSystem(file) && !files.holds(file))
        .or(own::findFirst);
  }

  private boolean resolves(String library, List<Path> folders) {
    return linkage.search.find(library, folders).filter(linkage::lasts).isPresent();
  }

  private boolean isExcused(Elf elf, String library) {
    if (Linkage.isProvidedAtRunTime(library)) {
      return true;
    }
    // Users start these themselves, so only a wrapper could show the loader the way.
    if (elf.isProgram() && files.isIn(elf.file(), "bin", "sbin") && !hasWrapper()) {
      return false;
    }
    if (files.libraries().containsKey(library) || resolves(library, programsRunPaths())) {
      return true;
    }
    // A plugin finds what its host has loaded, as a Python extension finds libpython.
    return !files.isIn(elf.file(), "lib", "lib64")
        && !linkage.copiesInDependencies(library).isEmpty();
  }

  private String whereabouts(Elf elf, String library) {
    if (linkage.search.find(library, LibrarySearch.runPathOf(elf)).isPresent()) {
      return "which it finds only in the build folder";
    }
    return linkage.copiesOf(library).isEmpty()
        ? "which is neither in this package, nor in a dependency, nor on the system"
        : "which is installed, but not on its run path";
  }

  private List<Path> programsRunPaths() {
    if (programsRunPaths == null) {
      programsRunPaths =
          linkage.binaries.stream()
              .filter(Elf::isProgram)
              .flatMap(program -> linkage.runPathOf(program).stream())
              .distinct()
              .toList();
    }
    return programsRunPaths;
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
