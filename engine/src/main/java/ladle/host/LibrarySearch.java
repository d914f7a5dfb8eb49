package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for libraries where ld.so does. Unlike ldd, it starts no process and runs no code. */
final class LibrarySearch {
  static final int HOST_MACHINE = Elf.read(Path.of("/proc/self/exe")).map(Elf::machine).orElse(-1);

  private static final Path CACHE = Path.of("/etc/ld.so.cache");

  /** Most libraries lie here, which spares reading the cache. */
  private static final List<Path> BUILT_IN =
      Stream.of("/lib", "/usr/lib")
          .flatMap(
              top ->
                  Stream.of(top + "/" + multiarch(new HostFacts(Map.of()).arch()), top + "64", top))
          .map(Path::of)
          .toList();

  private final Path root;
  private final Map<Path, Optional<Elf>> libraries = new HashMap<>();
  private final Map<Path, Boolean> ofSystem = new HashMap<>();
  private @Nullable List<Path> systemFolders;

  LibrarySearch() {
    this(Path.of("/"));
  }

  /** {@code root} may be a sandbox's. */
  LibrarySearch(Path root) {
    this.root = root;
  }

  /** The file that {@code name} stands for, when these folders come before the system's. */
  Optional<Path> find(String name, List<Path> folders) {
    return name.contains("/")
        ? in(List.of(root), name)
        : in(folders, name).or(() -> in(BUILT_IN, name)).or(() -> in(system(), name));
  }

  /** Whether the file is a library with all these symbol versions. */
  boolean serves(Path file, List<String> versions) {
    return library(file).filter(elf -> elf.versionsDefined().containsAll(versions)).isPresent();
  }

  boolean isOfSystem(Path file) {
    return file.getParent() != null && isSystemFolder(file.getParent());
  }

  boolean isSystemFolder(Path folder) {
    return ofSystem.computeIfAbsent(
        folder,
        unknown ->
            Stream.of(folder, InstalledFiles.real(folder))
                .map(name -> Path.of(name.toString()))
                .anyMatch(name -> BUILT_IN.contains(name) || system().contains(name)));
  }

  List<Path> system() {
    if (systemFolders == null) {
      systemFolders = systemFolders();
    }
    return systemFolders;
  }

  /** The folders of an object's run path. Relative ones depend on where it is run, so are none. */
  static List<Path> runPathOf(Elf elf) {
    List<Path> folders = new ArrayList<>();
    String arch = new HostFacts(Map.of()).arch();
    for (String entry : elf.runPath()) {
      String folder =
          expand(expand(entry, "ORIGIN", String.valueOf(elf.file().getParent())), "PLATFORM", arch);
      // The meaning of $LIB is compiled into the loader, and differs between distributions.
      List<String> libs =
          folder.contains("$") ? List.of("lib64", "lib", "lib/" + multiarch(arch)) : List.of("");
      for (String lib : libs) {
        folders.addAll(Requirements.folders(expand(folder, "LIB", lib), elf.file()));
      }
    }
    return folders;
  }

  /** The loader's built-in folders, and those from which ldconfig filled its cache. */
  static List<Path> systemFolders() {
    Set<String> folders = new LinkedHashSet<>();
    BUILT_IN.forEach(folder -> folders.add(folder.toString()));
    try {
      // All of the cache's formats end in a table of strings that holds each library's path.
      String cache = new String(Files.readAllBytes(CACHE), ISO_8859_1);
      String last = "/lib/";
      for (int at = cache.indexOf("\0/"); at >= 0; at = cache.indexOf("\0/", at + 1)) {
        int end = Math.max(at + 1, cache.indexOf('\0', at + 1));
        // Nearly all lie in the same folder as the one before.
        if (cache.lastIndexOf('/', end) == at + last.length() && cache.startsWith(last, at + 1)) {
          continue;
        }
        String path = cache.substring(at + 1, end);
        if (path.contains(".so")) {
          last = path.substring(0, path.lastIndexOf('/') + 1);
          folders.add(last);
        }
      }
    } catch (IOException noCache) {
      folders.add("/usr/local/lib");
    }
    return Requirements.folders(String.join(":", folders));
  }

  /** Like the loader, passes over a file of the right name for another machine. */
  Optional<Path> in(List<Path> folders, String name) {
    for (Path folder : folders) {
      Path file = folder.resolve(name);
      if (library(file).isPresent()) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  Optional<Elf> library(Path file) {
    return libraries.computeIfAbsent(
        file,
        unread ->
            file.toFile().isFile()
                ? Elf.read(file).filter(elf -> elf.machine() == HOST_MACHINE)
                : Optional.empty());
  }

  private static String expand(String entry, String token, String value) {
    return entry.replace("${" + token + "}", value).replace("$" + token, value);
  }

  private static String multiarch(String arch) {
    return (arch.equals("ppc64le") ? "powerpc64le" : arch) + "-linux-gnu";
  }
}
