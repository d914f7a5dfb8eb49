package ladle.plan;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names what an obstacle has in common with others that the same remedy would remove. */
final class Causes {
  private record Wording(Pattern pattern, String cause) {
    Wording(String pattern, String cause) {
      this(Pattern.compile(pattern), cause);
    }
  }

  private static final Pattern PLACE = Pattern.compile("^\\S+\\.(eb|groovy)(:\\d+)*: ");
  private static final List<Wording> WORDINGS =
      List.of(
          new Wording(".* needs the easyblock ([^ ,]+),.*", "there is no kind $1"),
          new Wording(
              "(the kind \\S+) is for the versions (.*), and not for .*",
              "$1 is only for the versions $2"),
          new Wording("(the kind \\S+ does not act on the parameter \\w+).*", "$1"),
          new Wording("(.* the compilers of the toolchain [^;]+);.*", "$1"),
          new Wording(".* has no SHA-256 checksum.*", "a source has no SHA-256 checksum"),
          new Wording("there is no (patch|file) named .*", "a $1 is missing"),
          new Wording("the patch .* (has no checksum|does not match its checksum)", "a patch $1"),
          new Wording("(installing it accepts the licence of [^,;]+).*", "$1"),
          new Wording(
              ".* needs two versions of (\\S+) at once", "two versions of $1 are needed at once"));

  private Causes() {}

  static String of(String obstacle) {
    String text = PLACE.matcher(obstacle.lines().findFirst().orElse("")).replaceFirst("");
    for (Wording wording : WORDINGS) {
      Matcher matcher = wording.pattern.matcher(text);
      if (matcher.matches()) {
        return matcher.replaceFirst(wording.cause);
      }
    }
    return text;
  }
}
