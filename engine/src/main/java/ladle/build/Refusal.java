package ladle.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ladle.host.sandbox.View;
import org.jspecify.annotations.Nullable;

/**
 * Something that the sandbox stopped on purpose.
 *
 * @param line what the program said
 * @param path what it wanted to write, if that is known
 */
record Refusal(String line, String cause, String fix, @Nullable Path path) {
  private static final int LONGEST_LINE = 400;
  private static final String QUOTES = "'\"`‘’";
  private static final String PATH = "[^\\s\\x00:" + QUOTES + "]{1,1000}";

  /** Most programs name the path before the reason, and Python and Node.js after it. */
  private static final Pattern WRITE =
      Pattern.compile(
          "(?i)(?:(?<![^\\s%2$s])(%1$s)[%2$s]?[:,]?\\s+\\(?)?read-only\\s+file\\s+system(?:[:,] (?:\\w+ )?[%2$s](%1$s))?"
              .formatted(PATH, QUOTES));

  private static final Pattern RENAME = Pattern.compile("ross-device link");
  private static final String ARROW = "' -> '";
  private static final Pattern ABSOLUTE = Pattern.compile("(?<=[\\s" + QUOTES + "])/" + PATH);

  private static final Pattern MISSING =
      Pattern.compile("No such file or directory|Directory nonexistent|: not found|does not exist");

  private static final Pattern CONNECTION =
      Pattern.compile(
          "(?i)connection refused|network is unreachable|(could not|couldn't|unable to) (resolve"
              + " (host|proxy)|connect)|failed to connect|failure in name resolution|name or service"
              + " not known|UnknownHostException|ECONNREFUSED|ENETUNREACH|EAI_AGAIN");

  /** {@code text} is the end of what a failed build printed. */
  static Optional<Refusal> in(String text, Walls walls, Scope.Context build, View view)
      throws IOException {
    Optional<MatchResult> write = last(WRITE, text);
    String path = write.map(Refusal::pathIn).orElse("");
    // The host has read-only file systems too.
    if (write.isPresent() && (!path.startsWith("/") || view.refusesWritesTo(view.getPath(path)))) {
      return Optional.of(ofWrite(lineAt(text, write.get().end() - 1), path, build, view));
    }
    // The kernel answers a rename that it crosses mounts before it finds the place read-only.
    Optional<MatchResult> rename = last(RENAME, text);
    if (rename.isPresent()) {
      String line = lineAt(text, rename.get().start());
      // After an arrow stands the destination. Without one, ln names its source last.
      String end =
          line.contains(ARROW)
              ? line.substring(line.lastIndexOf(ARROW))
              : Obstacle.isRename(text) ? line : "";
      String target = last(ABSOLUTE, end).map(MatchResult::group).orElse("");
      if (!target.isEmpty() && view.refusesWritesTo(view.getPath(target))) {
        return Optional.of(ofWrite(line, target, build, view));
      }
    }
    return (walls.network() ? Optional.<Refusal>empty() : ofConnection(text, build))
        .or(() -> walls.strict() ? ofHome(text, walls, build) : Optional.empty());
  }

  static String lineAt(String text, int at) {
    int end = text.indexOf('\n', at);
    return text.substring(
            Math.max(at - LONGEST_LINE, text.lastIndexOf('\n', at) + 1),
            Math.min(at + LONGEST_LINE, end < 0 ? text.length() : end))
        .replaceAll("\\e\\[[0-9;?]*[@-~]|\\p{Cc}", "")
        .strip();
  }

  private static String pathIn(MatchResult write) {
    return write.group(2) != null ? write.group(2) : write.group(1) != null ? write.group(1) : "";
  }

  private static Refusal ofWrite(String line, String named, Scope.Context build, View view)
      throws IOException {
    if (!named.startsWith("/")) {
      return new Refusal(
          line,
          "the sandbox refused a write outside the prefix and the build folder",
          allowing("writes: FOLDER", build),
          null);
    }
    Path path = view.real(view.getPath(named));
    String cause = "the sandbox refused a write to " + path;
    for (Provided.Provider provider : build.provided().all()) {
      if (provider.root().matches("/.+")
          && path.startsWith(view.real(view.getPath(provider.root())))) {
        boolean isDirect =
            build.used().stream().anyMatch(used -> used.name().equals(provider.name()));
        boolean isToolchain = provider.name().equals(build.recipe().toolchain().name());
        String place =
            isToolchain
                ? "toolchain.root"
                : isDirect ? "deps['" + provider.name() + "']" : "'" + provider.root() + "'";
        return new Refusal(
            line,
            cause + ", which is part of the dependency " + provider.name(),
            allowing("writes: " + place, build),
            path);
      }
    }
    return new Refusal(line, cause, allowing(folderOf(path.toString()), build), path);
  }

  private static Optional<Refusal> ofConnection(String text, Scope.Context build) {
    return last(CONNECTION, text)
        .map(
            found ->
                new Refusal(
                    lineAt(text, found.start()),
                    "under --sandbox strict a build has no network but a loopback of its own",
                    "declare what it downloads as a source, or " + adding("network: true", build),
                    null));
  }

  private static Optional<Refusal> ofHome(String text, Walls walls, Scope.Context build) {
    String line = last(MISSING, text).map(found -> lineAt(text, found.start())).orElse("");
    return walls.homes().stream()
        .flatMap(home -> Pattern.compile(Pattern.quote(home + "/") + PATH).matcher(line).results())
        .map(MatchResult::group)
        .filter(
            path ->
                List.of(walls.readOnly(), walls.writable(), walls.needed()).stream()
                    .flatMap(List::stream)
                    .filter(shown -> walls.homes().stream().noneMatch(shown::equals))
                    .noneMatch(path::startsWith))
        .findFirst()
        .map(
            path ->
                new Refusal(
                    line,
                    "under --sandbox strict the home folder is hidden, and with it " + path,
                    "declare it as a source or a dependency, or " + adding(folderOf(path), build),
                    null));
  }

  private static String folderOf(String path) {
    return "writes: '" + Path.of(path).normalize().getParent() + "'";
  }

  private static String allowing(String leave, Scope.Context build) {
    return "make it write in its own prefix, or " + adding(leave, build);
  }

  private static String adding(String leave, Scope.Context build) {
    return "allow it with  sandbox "
        + leave
        + (build.recipe().file().endsWith(".eb")
            ? "  in a policy's amend('" + build.recipe().name() + "')"
            : "  in the recipe");
  }

  /** The log also has each command's own text. */
  private static Optional<MatchResult> last(Pattern pattern, String text) {
    return pattern
        .matcher(text)
        .results()
        .filter(found -> !lineAt(text, found.end() - 1).startsWith("$ "))
        .reduce((earlier, later) -> later);
  }
}
