package ladle.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * Gives installed binaries the run paths that their build system left out. Doing so after the link
 * holds for any build system, and leaves no wrapper for an installed file to name.
 */
@Internal
public final class RunPaths {
  private static final int OWNER_MAY_WRITE = 0200;

  private final Receipt receipt;
  private final Map<String, String> environment;
  private final Linkage linkage;
  private final List<Path> offered;
  private final Map<Object, Integer> namesInPrefix = new HashMap<>();
  private @Nullable Set<String> ownMarks;

  /**
   * Looks at what a build has just installed.
   *
   * @param environment what the module's users have
   * @param linkedWith the run path that the build was told to use
   */
  public RunPaths(
      Receipt receipt,
      Path prefix,
      Map<String, String> environment,
      String linkedWith,
      Path buildFolder) {
    this.receipt = receipt;
    this.environment = environment;
    this.linkage = new Linkage(prefix, environment, buildFolder);
    this.offered =
        Stream.concat(
                linkage.libraryPath.stream(), Requirements.folders(linkedWith, prefix).stream())
            .distinct()
            .toList();
  }

  /** With {@code firm}, a user's LD_LIBRARY_PATH cannot displace what a run path finds. */
  public void mend(boolean firm, Consumer<String> log) {
    IndirectNeeds indirect = new IndirectNeeds(linkage, offered);
    for (Elf elf : linkage.binaries) {
      // Only a DT_RPATH serves the libraries that a file loads.
      List<Path> forOthers =
          indirect.gapsBelow(elf).stream()
              .filter(gap -> gap.user().inheritsRunPaths())
              .map(IndirectNeeds.Gap::file)
              .toList();
      List<String> added =
          Stream.concat(missingLibraries(elf), forOthers.stream())
              .map(file -> String.valueOf(file.getParent()))
              .distinct()
              .toList();
      boolean rewrites = !added.isEmpty() || namesBuildFolderInVain(elf);
      boolean hardens = firm && !elf.isFirm() && usesItsRunPath(elf);
      if ((!rewrites && !hardens) || !wasCompiledHere(elf)) {
        continue;
      }
      String name = linkage.files.nameOf(elf.file());
      try {
        write(elf.file(), rewrites, added, firm || elf.isFirm() || !forOthers.isEmpty());
        if (!added.isEmpty()) {
          log.accept("added " + String.join(":", added) + " to the run path of " + name);
        }
      } catch (IOException e) {
        log.accept("cannot change the run path of " + name + ": " + Failure.reason(e));
      }
    }
  }

  private Stream<Path> missingLibraries(Elf elf) {
    return elf.needed().stream()
        .flatMap(
            library ->
                linkage.missed(elf, library, offered).or(() -> onlyCopy(elf, library)).stream());
  }

  /**
   * It would load whatever the next build puts there. If it needs the folder, the audit says so.
   */
  private boolean namesBuildFolderInVain(Elf elf) {
    List<Path> all = LibrarySearch.runPathOf(elf);
    return !all.stream().allMatch(linkage::lasts)
        && elf.needed().stream()
            .allMatch(
                library ->
                    linkage.loaded(elf, library).isPresent()
                        || linkage.search.in(all, library).isEmpty());
  }

  /** A library outside the usual folders. Between several builds of it, a wrapper must choose. */
  private Optional<Path> onlyCopy(Elf elf, String library) {
    if (Linkage.isProvidedAtRunTime(library) || linkage.loaded(elf, library).isPresent()) {
      return Optional.empty();
    }
    List<Path> copies =
        linkage.copiesOf(library).stream()
            .filter(file -> !Linkage.isStubs(file) && linkage.lasts(file))
            .filter(file -> linkage.search.serves(file, elf.versionsOf(library)))
            .sorted()
            .toList();
    return copies.stream().map(InstalledFiles::real).distinct().count() == 1
        ? Optional.of(copies.get(0))
        : Optional.empty();
  }

  private boolean usesItsRunPath(Elf elf) {
    List<Path> runPath = linkage.runPathOf(elf);
    return elf.needed().stream()
        .anyMatch(library -> linkage.search.in(runPath, library).isPresent());
  }

  /** A vendor's binaries stay as they are, since some check their own bytes. */
  private boolean wasCompiledHere(Elf elf) {
    if (!receipt.recipe().conventions().prebuilt()) {
      return true;
    }
    if (ownMarks == null) {
      Set<String> marks = new LinkedHashSet<>();
      receipt
          .compilers()
          .forEach(
              (language, compiler) ->
                  CompilerMarks.of(language, compiler, environment).ifPresent(marks::add));
      ownMarks = marks;
    }
    return elf.producers().stream().anyMatch(ownMarks::contains);
  }

  private void write(Path file, boolean rewrites, List<String> added, boolean firm)
      throws IOException {
    // Another name of the same file may have been mended since it was read.
    Elf elf = Elf.read(file).orElseThrow(() -> new IOException("it cannot be read"));
    List<String> runPath = rewrites ? with(elf, added) : elf.runPath();
    if (runPath.equals(elf.runPath()) && firm == elf.isFirm()) {
      return;
    }
    detach(file);
    int mode = (int) Files.getAttribute(file, "unix:mode");
    Files.setAttribute(file, "unix:mode", mode | OWNER_MAY_WRITE);
    try {
      RunPathWriter.write(elf, runPath, firm);
    } finally {
      Files.setAttribute(file, "unix:mode", mode);
    }
  }

  /** The package's own choices stay first, and the system's folders go last. */
  private List<String> with(Elf elf, List<String> added) {
    Set<String> runPath = new LinkedHashSet<>();
    List<String> ofSystem = new ArrayList<>();
    for (String entry : elf.runPath()) {
      if (entry.startsWith("/") && linkage.search.isSystemFolder(elf.file().resolve(entry))) {
        ofSystem.add(entry);
      } else if (entry.startsWith("/")
          ? linkage.lasts(elf.file().resolve(entry))
          : !entry.isEmpty()) {
        runPath.add(entry);
      }
    }
    runPath.addAll(added);
    runPath.addAll(ofSystem);
    return List.copyOf(runPath);
  }

  /** A hard link may be a file of another installation, which must not change. */
  private void detach(Path file) throws IOException {
    int names = (int) Files.getAttribute(file, "unix:nlink");
    if (names > 1 && namesInPrefix.isEmpty()) {
      for (Path each : linkage.files.candidates()) {
        namesInPrefix.merge(Files.getAttribute(each, "fileKey"), 1, Integer::sum);
      }
    }
    Object key = Files.getAttribute(file, "fileKey");
    if (names > namesInPrefix.getOrDefault(key, 1)) {
      namesInPrefix.merge(key, -1, Integer::sum);
      Atomic.replace(file, copy -> Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES));
    }
  }
}
