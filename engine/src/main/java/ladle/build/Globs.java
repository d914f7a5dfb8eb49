package ladle.build;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Value;

/** Wildcards as a shell expands them, and ** for any depth of folders. */
final class Globs {
  private Globs() {}

  static boolean isPattern(String text) {
    return text.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  /** The text of a path that may hold wildcards, whether or not the recipe wrote glob(…). */
  static String patternOf(Value path, Bindings bindings) {
    return bindings.text(path instanceof Value.Glob glob ? glob.pattern() : path);
  }

  /** The absolute paths that match, sorted; a relative pattern starts in {@code base}. */
  static List<String> matches(Path base, String pattern) {
    return paths(base, pattern).stream().map(Path::toString).toList();
  }

  /** The same as paths, since text cannot hold a name that is not UTF-8. */
  static List<Path> paths(Path base, String pattern) {
    Set<Path> found = new TreeSet<>();
    List<String> parts = Stream.of(pattern.split("/")).filter(part -> !part.isEmpty()).toList();
    try {
      expand(pattern.startsWith("/") ? base.resolve("/") : base, parts, found);
    } catch (PatternSyntaxException e) {
      throw Failure.work(
          "'" + pattern + "' is not a valid wildcard pattern: " + e.getDescription());
    } catch (IOException e) {
      throw Failure.io("expand " + pattern, e);
    }
    return List.copyOf(found);
  }

  private static void expand(Path at, List<String> parts, Set<Path> found) throws IOException {
    if (parts.isEmpty()) {
      if (Files.exists(at, LinkOption.NOFOLLOW_LINKS)) {
        found.add(at);
      }
      return;
    }
    String part = parts.get(0);
    List<String> rest = parts.subList(1, parts.size());
    if (!isPattern(part) || Files.exists(at.resolve(part), LinkOption.NOFOLLOW_LINKS)) {
      expand(at.resolve(part), rest, found);
    } else if (Files.isDirectory(at)) {
      boolean anyDepth = part.equals("**") && !rest.isEmpty();
      if (anyDepth) {
        expand(at, rest, found);
      }
      try (DirectoryStream<Path> children = Files.newDirectoryStream(at, part)) {
        for (Path child : children) {
          boolean hidden = child.getFileName().toString().startsWith(".") && !part.startsWith(".");
          if (!hidden && (!anyDepth || Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))) {
            expand(child, anyDepth ? parts : rest, found);
          }
        }
      }
    }
  }
}
