package ladle.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An installation's binaries: which file each library should be, and which one the loader takes.
 */
final class Linkage {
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

  final InstalledFiles files;
  final List<Elf> binaries;
  final LibrarySearch search;

  /** The module's LD_LIBRARY_PATH. */
  final List<Path> libraryPath;

  private final Path prefix;
  private final Map<String, String> environment;
  private final Path buildFolder;
  private final Map<Path, Boolean> lasting = new HashMap<>();
  private final Map<Path, Path> realPaths = new HashMap<>();
  private @Nullable List<InstalledFiles> dependencies;

  /** {@code buildFolder} is about to be removed, so nothing in it counts. */
  Linkage(Path prefix, Map<String, String> environment, Path buildFolder) {
    this.prefix = prefix;
    this.search = new LibrarySearch(prefix.resolve("/"));
    this.environment = environment;
    this.buildFolder = InstalledFiles.real(buildFolder);
    this.files = InstalledFiles.under(prefix);
    this.binaries = files.hostBinaries();
    this.libraryPath = Requirements.folders(environment.get("LD_LIBRARY_PATH"), prefix);
  }

  static boolean isProvidedAtRunTime(String library) {
    return PROVIDED_AT_RUN_TIME.stream().anyMatch(library::startsWith);
  }

  static boolean isStubs(Path folder) {
    return (folder + "/").contains("/stubs/");
  }

  /** A path that ends outside the build folder still breaks if a link on its way lies inside. */
  boolean lasts(Path path) {
    // The first answer ends a loop of links.
    Boolean known = lasting.putIfAbsent(path, true);
    Path parent = path.getParent();
    if (known != null || parent == null) {
      return known == null || known;
    }
    boolean lasts = lasts(parent);
    if (lasts) {
      Path place = realPaths.getOrDefault(parent, parent).resolve(path.getFileName()).normalize();
      boolean isLink = Files.isSymbolicLink(place);
      realPaths.put(path, isLink ? InstalledFiles.real(place) : place);
      lasts = !place.startsWith(buildFolder) && (!isLink || lasts(InstalledFiles.targetOf(place)));
    }
    lasting.put(path, lasts);
    return lasts;
  }

  List<Path> runPathOf(Elf elf) {
    return LibrarySearch.runPathOf(elf).stream().filter(this::lasts).toList();
  }

  /** What the loader takes in an empty environment. */
  Optional<Path> loaded(Elf elf, String library) {
    return search.find(library, runPathOf(elf)).filter(this::lasts);
  }

  /** The copy in the {@code offered} folders, if the binary would miss it or get the host's. */
  Optional<Path> missed(Elf elf, String library, List<Path> offered) {
    if (isProvidedAtRunTime(library) || library.contains("/")) {
      return Optional.empty();
    }
    if (loaded(elf, library).filter(file -> !search.isOfSystem(file)).isPresent()) {
      return Optional.empty();
    }
    return offered.stream()
        .filter(folder -> !isStubs(folder))
        .map(folder -> folder.resolve(library))
        .filter(file -> search.serves(file, elf.versionsOf(library)))
        .filter(file -> !search.isOfSystem(file) && lasts(file))
        .findFirst();
  }

  /** The library's files anywhere in this package, or else anywhere in its dependencies. */
  List<Path> copiesOf(String library) {
    List<Path> own = files.libraries().getOrDefault(library, List.of());
    return own.isEmpty()
        ? copiesInDependencies(library)
        : own.stream().map(file -> prefix.resolve(files.nameOf(file))).toList();
  }

  List<Path> copiesInDependencies(String library) {
    if (dependencies == null) {
      dependencies = roots().map(InstalledFiles::under).toList();
    }
    List<Path> copies = new ArrayList<>();
    dependencies.forEach(each -> copies.addAll(each.libraries().getOrDefault(library, List.of())));
    return copies;
  }

  /** The prefixes of the modules that are loaded. */
  Stream<Path> roots() {
    return environment.entrySet().stream()
        .filter(
            variable ->
                variable.getKey().startsWith("EBROOT") && variable.getValue().startsWith("/"))
        .map(variable -> prefix.resolve(variable.getValue()));
  }
}
