package ladle.diagnose;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A known cause of failure. Its texts may hold ${name} for a named group of its patterns.
 *
 * @param errors one of them matches the error's line
 * @param near if there are any, one of them matches the lines around it
 * @param weak whether such a line is often harmless
 * @param fixWithPackage replaces the fix when a known ${package} provides the group "missing"
 */
record Rule(
    String id,
    List<LinePattern> errors,
    List<LinePattern> near,
    boolean weak,
    String cause,
    String fix,
    @Nullable String fixWithPackage) {
  static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

  /** The values of its named groups, if it applies. */
  Optional<Map<String, String>> match(String error, String surroundings) {
    Optional<Map<String, String>> groups = firstMatch(errors, error);
    if (groups.isEmpty() || near.isEmpty()) {
      return groups;
    }
    Optional<Map<String, String>> nearby = firstMatch(near, surroundings);
    nearby.ifPresent(more -> more.putAll(groups.get()));
    return nearby;
  }

  /** A rule that depends on other lines cannot say by itself that a line is an error. */
  LineKind kind() {
    return weak || !near.isEmpty() ? LineKind.SUSPECT : LineKind.ERROR;
  }

  static String fill(String text, Map<String, String> groups) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(name -> Matcher.quoteReplacement(groups.getOrDefault(name.group(1), "")));
  }

  private static Optional<Map<String, String>> firstMatch(List<LinePattern> patterns, String text) {
    return patterns.stream().flatMap(pattern -> pattern.groupsIn(text).stream()).findFirst();
  }
}
