package ladle.build.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import ladle.fetch.Fetched;
import ladle.fs.Deletion;
import ladle.host.Supervisor;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Source;
import ladle.model.Units;

/** Puts a source's files in its folder. */
public final class Unpacker {
  private Unpacker() {}

  /** Returns the source's root. */
  public static Path unpack(Fetched fetched, Path buildDir) {
    return unpack(fetched, buildDir, Limits.USUAL);
  }

  static Path unpack(Fetched fetched, Path buildDir, Limits limits) {
    Source source = fetched.source();
    String fileName = Path.of(fetched.download().fileName()).getFileName().toString();
    Path into = buildDir.resolve(source.into()).normalize();
    // The top folder is known only at the end, so all is unpacked aside and then renamed.
    try (Staging staging = new Staging(buildDir)) {
      if (!Folders.staysInside(buildDir, into)) {
        throw new IOException(source.into() + " leads out of the build folder through a link");
      }
      Path file = fetched.file();
      String inner = fetched.download().inner();
      if (inner != null) {
        Path outer = staging.newFolder();
        try (TreeWriter writer = new TreeWriter(outer, limits)) {
          Archives.extract(file, fileName, writer);
        }
        file = find(inner, outer);
        fileName = file.getFileName().toString();
      }
      Path tree = staging.newFolder();
      try (TreeWriter writer = new TreeWriter(tree, limits)) {
        if (source.unpack() == Source.Unpack.COPY) {
          Archives.copy(file, fileName, writer);
        } else {
          Archives.extract(file, fileName, writer);
        }
      }
      Optional<Path> top = Archives.isPackage(fileName) ? Optional.empty() : topFolder(tree);
      if (source.unpack() == Source.Unpack.KEEP_TOP) {
        Folders.merge(tree, into);
        return top.map(folder -> into.resolve(folder.getFileName())).orElse(into);
      }
      Folders.merge(top.orElse(tree), into);
      return into;
    } catch (IOException e) {
      throw Failure.io("unpack " + fileName + " in " + buildDir, e);
    }
  }

  /** For an archive whose size is stated. {@code folder} is empty, with no link in its path. */
  @Internal
  public static void unpackWithin(Path archive, Path folder, long entries, long bytes)
      throws IOException {
    try (TreeWriter writer = new TreeWriter(folder, new Limits(entries, bytes))) {
      Archives.extract(archive, ".tar", writer);
    }
  }

  private static Optional<Path> topFolder(Path tree) throws IOException {
    List<Path> entries = Folders.list(tree).stream().filter(entry -> !isLitter(entry)).toList();
    return entries.size() == 1 && Files.isDirectory(entries.get(0), LinkOption.NOFOLLOW_LINKS)
        ? Optional.of(entries.get(0))
        : Optional.empty();
  }

  /** What macOS and git leave beside an archive's top folder. */
  private static boolean isLitter(Path entry) {
    String name = entry.getFileName().toString();
    return name.startsWith("._")
        || List.of("pax_global_header", "__MACOSX", ".DS_Store").contains(name);
  }

  /** The inner archive, whose path or glob may leave out the outer one's top folder. */
  private static Path find(String inner, Path outer) throws IOException {
    PathMatcher matcher;
    try {
      matcher = outer.getFileSystem().getPathMatcher("glob:{,*/}" + inner);
    } catch (PatternSyntaxException e) {
      throw new IOException("'" + inner + "' is no path or glob: " + e.getDescription(), e);
    }
    try (Stream<Path> files =
        Files.find(outer, Integer.MAX_VALUE, (path, facts) -> facts.isRegularFile())) {
      List<Path> found = files.filter(path -> matcher.matches(outer.relativize(path))).toList();
      if (found.size() != 1) {
        throw new IOException("it holds " + Units.count(found.size(), "file") + " named " + inner);
      }
      return found.get(0);
    }
  }

  private static final class Staging implements AutoCloseable {
    private final Path buildDir;
    private final List<Path> folders = new ArrayList<>();

    Staging(Path buildDir) throws IOException {
      this.buildDir = Files.createDirectories(buildDir).toRealPath();
    }

    Path newFolder() throws IOException {
      folders.add(Files.createDirectory(buildDir.resolve(".unpack-" + Supervisor.newToken())));
      return folders.get(folders.size() - 1);
    }

    @Override
    public void close() throws IOException {
      for (Path folder : folders) {
        Deletion.tree(folder);
      }
    }
  }
}
