package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ladle.host.HostLibraries;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Action;
import ladle.model.EnvChange;
import ladle.model.Language;
import ladle.model.Value;

/**
 * Keeps the host's libraries from winning a link. For a folder on LIBRARY_PATH, GCC searches its
 * sibling ../lib (Debian) or ../lib64 (Red Hat), then the host's folders, and only then the folder.
 */
final class LibraryFolders {
  private static final String LINKABLE = "lib*.{so,a}";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private LibraryFolders() {}

  /** Makes what was installed reachable as both lib and lib64. */
  static void linkTogether(Scope scope) throws IOException {
    Path prefix = scope.context().prefix();
    HostLibraries host = new HostLibraries();
    for (List<String> names : List.of(List.of("lib", "lib64"), List.of("lib64", "lib"))) {
      Path folder = prefix.resolve(names.get(0));
      Path twin = prefix.resolve(names.get(1));
      if (Globs.matches(folder, LINKABLE).isEmpty()) {
        continue;
      }
      if (!Files.exists(twin, LinkOption.NOFOLLOW_LINKS)) {
        linkIfWritable(twin, folder.getFileName());
      } else if (Files.isDirectory(twin, LinkOption.NOFOLLOW_LINKS)
          && scope.context().recipe().compilers() == null) {
        // Only these: a library that is loaded through the other folder misses its neighbours.
        for (String found : Globs.matches(folder, "lib*.{so,so.*,a}")) {
          Path name = Path.of(found).getFileName();
          if (!Files.exists(twin.resolve(name), LinkOption.NOFOLLOW_LINKS)
              && host.competesWith(name.toString())) {
            linkIfWritable(twin.resolve(name), Path.of("..", names.get(0)).resolve(name));
          }
        }
      }
    }
  }

  /** A package may have made its folders read-only; then {@link #putBeforeTheHosts} serves. */
  private static void linkIfWritable(Path link, Path target) throws IOException {
    if (Files.isWritable(link.resolveSibling("."))) {
      Files.createSymbolicLink(link, target);
    }
  }

  /** For dependencies that lack those links, as an older Ladle's and a site's own modules do. */
  static void putBeforeTheHosts(Scope scope) throws IOException {
    String compiler = scope.context().compilers().get(Language.C);
    Path ahead = scope.context().folders().root().resolve("ahead/lib");
    HostLibraries host = new HostLibraries();
    Set<Path> seen = new HashSet<>();
    for (String folder : scope.environment().getOrDefault("LIBRARY_PATH", "").split(":")) {
      for (String found :
          folder.startsWith("/") ? Globs.matches(Path.of(folder), LINKABLE) : List.<String>of()) {
        Path library = Path.of(found);
        Path link = ahead.resolve(library.getFileName());
        if (seen.add(link)
            && compiler != null
            && !Files.isSymbolicLink(link)
            && loses(library, host, compiler, scope)) {
          Files.createDirectories(ahead);
          Files.createSymbolicLink(link, library);
        }
      }
    }
    if (Files.isDirectory(ahead)) {
      Files.deleteIfExists(ahead.resolveSibling("lib64"));
      Files.createSymbolicLink(ahead.resolveSibling("lib64"), ahead.getFileName());
      scope.apply(
          new Action.Env(
              EnvChange.Operation.PREPEND, "LIBRARY_PATH", Value.of(ahead.toString()), ":"));
    }
  }

  private static boolean loses(Path library, HostLibraries host, String compiler, Scope scope)
      throws IOException {
    String name = library.getFileName().toString();
    boolean hasBothNames =
        Files.exists(library.resolveSibling("../lib/" + name))
            && Files.exists(library.resolveSibling("../lib64/" + name));
    if (hasBothNames || !Files.exists(library) || !host.competesWith(name)) {
      return false;
    }
    for (String ending : List.of(".so", ".a")) {
      String flag = "-print-file-name=" + name.substring(0, name.lastIndexOf('.')) + ending;
      Invocation question =
          new Invocation(List.of(compiler, flag), Path.of("/"), scope.environment());
      Path taken = Path.of(Processes.capture(question, PATIENCE).stdout().strip());
      if (taken.isAbsolute()
          && Files.exists(taken)
          && !Files.isSameFile(taken.getParent(), library.getParent())) {
        return true;
      }
    }
    return false;
  }
}
