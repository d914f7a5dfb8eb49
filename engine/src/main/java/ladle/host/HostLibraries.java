package ladle.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.model.Circumstances;
import ladle.model.Circumstances.HostLibrary;
import ladle.model.Internal;
import ladle.model.Versions;

/** The libraries that installations take from the host. One instance reads each of them once. */
@Internal
public final class HostLibraries {
  private final LibrarySearch search = new LibrarySearch();

  /**
   * What the binaries under {@code prefix} load from outside it and its {@code dependencies}. A
   * driver's libraries are left out, since only some nodes have them.
   */
  public static List<HostLibrary> neededBy(
      Path prefix, List<Path> dependencies, Map<String, String> environment, Path buildFolder) {
    Linkage linkage = new Linkage(prefix, environment, buildFolder);
    List<Path> installed =
        Stream.concat(Stream.of(prefix), dependencies.stream()).map(InstalledFiles::real).toList();
    Map<String, HostLibrary> needed = new TreeMap<>();
    for (Elf elf : linkage.binaries) {
      List<Path> folders =
          Stream.concat(linkage.runPathOf(elf).stream(), linkage.libraryPath.stream()).toList();
      for (String name : elf.needed()) {
        linkage
            .search
            .find(name, folders)
            .filter(file -> !Linkage.isProvidedAtRunTime(name))
            // The root of an external module may be /usr.
            .filter(
                file ->
                    linkage.search.isOfSystem(file)
                        || installed.stream().noneMatch(InstalledFiles.real(file)::startsWith))
            .ifPresent(
                file ->
                    needed.merge(
                        name,
                        library(name, file.toString(), elf.versionsOf(name).stream()),
                        HostLibraries::both));
      }
    }
    return List.copyOf(needed.values());
  }

  /** A sentence for each library, or symbol version of one, that this host does not have. */
  public List<String> lacking(Circumstances circumstances) {
    List<String> lacks = new ArrayList<>();
    for (HostLibrary library : circumstances.hostLibraries()) {
      Optional<Path> file =
          search.find(library.file(), List.of()).or(() -> search.find(library.name(), List.of()));
      if (file.isEmpty()) {
        lacks.add("the host's " + library.name() + " is gone; it was " + library.file());
      } else if (!search.serves(file.get(), library.versions())) {
        List<String> versions =
            library.versions().stream()
                .filter(version -> !search.serves(file.get(), List.of(version)))
                .toList();
        lacks.add("the host's " + file.get() + " lacks " + String.join(", ", versions));
      }
    }
    return lacks;
  }

  /** A clause for what this host lacks of the library, if anything. */
  public List<String> unmetBy(HostLibrary library) {
    return unmetBy(
        library,
        search.find(library.name(), List.of()).or(() -> search.find(library.file(), List.of())),
        "this host");
  }

  /** The same for the {@code file} that some {@code owner} has of that name. */
  public static List<String> unmetBy(HostLibrary library, Optional<Path> file, String owner) {
    List<String> defined = file.flatMap(Elf::read).map(Elf::versionsDefined).orElse(null);
    if (defined == null) {
      return List.of("it needs " + library.name() + ", which " + owner + " lacks");
    }
    Map<String, String> newestLacking = new TreeMap<>();
    library.versions().stream()
        .filter(version -> !defined.contains(version))
        .forEach(version -> newestLacking.put(familyOf(version), version));
    List<String> clauses = new ArrayList<>();
    newestLacking.forEach(
        (family, version) -> {
          String newest =
              defined.stream()
                  .filter(each -> familyOf(each).equals(family))
                  .map(each -> each.substring(family.length()))
                  .max(Versions::compare)
                  .orElse("none");
          clauses.add(
              "it needs "
                  + version
                  + " and "
                  + owner
                  + " has "
                  + newest
                  + ", in "
                  + library.name());
        });
    return clauses;
  }

  /** GLIBC_ for GLIBC_2.36. */
  private static String familyOf(String version) {
    return version.replaceFirst("[\\d.]+$", "");
  }

  private static HostLibrary both(HostLibrary one, HostLibrary other) {
    return library(
        one.name(), one.file(), Stream.concat(one.versions().stream(), other.versions().stream()));
  }

  private static HostLibrary library(String name, String file, Stream<String> versions) {
    return new HostLibrary(name, file, versions.distinct().sorted(Versions::compare).toList());
  }

  /** Whether the host has a library for the same -l as this file, such as libz.so or libz.a. */
  public boolean competesWith(String fileName) {
    String stem = fileName.replaceFirst("\\.(so|a)(\\..*)?$", "");
    return search.system().stream()
        .anyMatch(
            folder ->
                folder.resolve(stem + ".so").toFile().exists()
                    || folder.resolve(stem + ".a").toFile().exists());
  }
}
