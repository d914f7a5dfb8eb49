package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import ladle.fs.Deletion;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.Failure;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The actions that change files and need no other program. */
final class FileActions {
  private FileActions() {}

  static void copy(Action.Copy copy, Scope scope) throws IOException {
    List<Path> from = scope.paths(copy.from());
    Path to = scope.path(copy.to());
    boolean into =
        from.size() > 1
            || copy.from().stream().anyMatch(Value.Glob.class::isInstance)
            || scope.text(copy.to()).endsWith("/")
            || Files.isDirectory(to);
    for (Path source : from) {
      Path target = (into ? to.resolve(source.getFileName()) : to).normalize();
      if (target.startsWith(source.normalize())) {
        throw Failure.work("cannot copy " + source + " into itself");
      }
      Files.createDirectories(target.getParent());
      copyTree(source, target, copy.follow(), List.of());
    }
  }

  /** {@code above} holds the folders being read and written, which no link may lead back to. */
  private static void copyTree(
      Path named, Path target, Action.Copy.@Nullable Follow follow, List<Path> above)
      throws IOException {
    Path source = follow == null ? named : followed(named);
    if (!Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
      Files.copy(
          source,
          target,
          LinkOption.NOFOLLOW_LINKS,
          StandardCopyOption.REPLACE_EXISTING,
          StandardCopyOption.COPY_ATTRIBUTES);
      return;
    }
    List<Path> open = new ArrayList<>(above);
    if (above.contains(source.toRealPath())) {
      throw Failure.work("cannot copy " + named + ": its links make a loop");
    }
    Collections.addAll(open, source.toRealPath(), Files.createDirectories(target).toRealPath());
    try (DirectoryStream<Path> children = Files.newDirectoryStream(named)) {
      for (Path child : children) {
        copyTree(
            child,
            target.resolve(child.getFileName()),
            follow == Action.Copy.Follow.ALL ? follow : null,
            open);
      }
    }
  }

  private static Path followed(Path path) throws IOException {
    try {
      return path.toRealPath();
    } catch (NoSuchFileException dangling) {
      return path;
    }
  }

  static void symlink(Action.Symlink symlink, Scope scope) throws IOException {
    Path link = scope.path(symlink.link());
    if (Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS)) {
      throw Failure.work("cannot make the link " + link + ": a folder is there")
          .withFix("name the link itself, or remove the folder first");
    }
    Files.createDirectories(link.getParent());
    Files.deleteIfExists(link);
    Files.createSymbolicLink(link, Path.of(scope.text(symlink.target())));
  }

  static void remove(Action.Remove remove, Scope scope) throws IOException {
    for (Path path : scope.paths(stillThere(remove.paths(), scope))) {
      Path parent = path.getParent();
      if (parent == null || !Files.exists(parent)) {
        continue;
      }
      Path real = parent.toRealPath().resolve(path.getFileName()).normalize();
      if (!isInside(real, scope.context().prefix())
          && !isInside(real, scope.context().folders().root())) {
        throw Failure.work(
            "will not remove " + path + ", which is outside the prefix and the build folder");
      }
      Deletion.tree(real);
    }
  }

  /** Leaves out the globs that match nothing, which is no error when removing. */
  static List<Value> stillThere(List<Value> paths, Bindings bindings) {
    return paths.stream()
        .filter(
            path ->
                !(path instanceof Value.Glob glob
                    && bindings instanceof DiskBindings disk
                    && Globs.matches(disk.directory(), disk.text(glob.pattern())).isEmpty()))
        .toList();
  }

  static boolean isInside(Path real, Path folder) throws IOException {
    return Files.exists(folder) && real.startsWith(folder.toRealPath());
  }

  /** {@code mayBeDone} forgives a file with no match, for an action that has run before. */
  static void substitute(Action.Substitute edit, Scope scope, boolean mayBeDone)
      throws IOException {
    Pattern pattern;
    try {
      pattern =
          Pattern.compile(
              asBytes(scope.text(edit.pattern())),
              edit.regex() ? Pattern.MULTILINE : Pattern.LITERAL);
    } catch (PatternSyntaxException e) {
      throw Failure.work(
          "'" + e.getPattern() + "' is not a regular expression: " + e.getDescription());
    }
    String replacement =
        asBytes(
            edit.regex()
                ? withGroups(edit.replacement(), scope)
                : Matcher.quoteReplacement(scope.text(edit.replacement())));
    for (Path file : scope.paths(edit.files())) {
      Matcher matcher = pattern.matcher(Files.readString(file, ISO_8859_1));
      if (!matcher.find()) {
        if (mayBeDone || edit.isOptional()) {
          continue;
        }
        throw Failure.work(
                "substitute: nothing in " + file + " matches '" + scope.text(edit.pattern()) + "'")
            .withFix(
                "correct the pattern, or drop the substitution if this version no longer needs it");
      }
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(file);
      try {
        String edited = matcher.replaceAll(replacement);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        Files.writeString(file, edited, ISO_8859_1);
      } catch (IndexOutOfBoundsException e) {
        throw Failure.work(
            "substitute: the replacement names a group that the pattern does not have");
      } finally {
        Files.setPosixFilePermissions(file, mode);
      }
    }
  }

  /** A replacement in which only the recipe's own $1 and so on are special. */
  private static String withGroups(Value replacement, Scope scope) {
    if (replacement instanceof Value.Concat concat) {
      return concat.parts().stream()
          .map(part -> withGroups(part, scope))
          .collect(Collectors.joining());
    }
    String quoted = Matcher.quoteReplacement(scope.text(replacement));
    return replacement instanceof Value.Text ? quoted.replaceAll("\\\\(\\$[0-9])", "$1") : quoted;
  }

  /** One character for each UTF-8 byte, so that files in any encoding pass through unharmed. */
  private static String asBytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  static void write(Action.Write write, Scope scope) throws IOException {
    Path file = scope.path(write.file());
    Files.createDirectories(file.getParent());
    Files.writeString(
        file,
        scope.text(write.content()),
        StandardOpenOption.CREATE,
        write.append() ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
  }
}
