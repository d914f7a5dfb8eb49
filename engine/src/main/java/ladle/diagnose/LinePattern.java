package ladle.diagnose;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A regular expression, compiled when it is first tried, since most never are. */
final class LinePattern {
  private static final Pattern GROUP_NAME = Pattern.compile("\\(\\?<([a-zA-Z][a-zA-Z0-9]*)>");

  private final String regex;
  private final String cue;
  private final boolean cueIsCaseless;
  private @Nullable Pattern compiled;

  LinePattern(String regex) {
    this.regex = regex;
    this.cue = findCue();
    this.cueIsCaseless = cue.toLowerCase(Locale.ROOT).equals(cue.toUpperCase(Locale.ROOT));
  }

  Matcher matcher(String text) {
    if (compiled == null) {
      compiled = Pattern.compile(regex);
    }
    return compiled.matcher(text);
  }

  List<String> groupNames() {
    return GROUP_NAME.matcher(regex).results().map(name -> name.group(1)).toList();
  }

  /** The named groups of the first match. */
  Optional<Map<String, String>> groupsIn(String text) {
    Matcher matcher = matcher(text);
    if (!matcher.find()) {
      return Optional.empty();
    }
    Map<String, String> groups = new HashMap<>();
    for (String name : groupNames()) {
      groups.put(name, Objects.requireNonNullElse(matcher.group(name), ""));
    }
    return Optional.of(groups);
  }

  /** The longest plain text that every match contains, in some letter case; may be empty. */
  String cue() {
    return cue;
  }

  /** A quick test for cues such as "$", which are too short for the {@link Sieve}. */
  boolean isRuledOutFor(String line) {
    return cueIsCaseless && !line.contains(cue);
  }

  private String findCue() {
    if (regex.contains("\\Q")
        || regex.contains("(?x")
        || regex.contains("[]")
        || regex.contains("[^]")) {
      return "";
    }
    String longest = "";
    StringBuilder run = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < regex.length(); at++) {
      char c = regex.charAt(at);
      boolean plain = ".^$*+?{}()[]|\\".indexOf(c) < 0;
      if (c == '\\' && at + 1 < regex.length()) {
        c = regex.charAt(++at);
        plain = !Character.isLetterOrDigit(c);
        if (!plain && "sSdDwWbB".indexOf(c) < 0) {
          return longest.length() > 0 && regex.indexOf('|', at) < 0 ? longest : "";
        }
      } else if (c == '[' || c == '{') {
        at = endOfBracket(at, c, c == '[' ? ']' : '}');
      } else if (c == '(' || c == ')') {
        depth += c == '(' ? 1 : -1;
      } else if (c == '|' && depth == 0) {
        return "";
      }
      boolean optional = at + 1 < regex.length() && "?*{".indexOf(regex.charAt(at + 1)) >= 0;
      // Quotes are left out because a log may have any of several kinds where a rule has '.
      if (plain && depth == 0 && !optional && c < 128 && c != '\'') {
        run.append(c);
        longest = run.length() > longest.length() ? run.toString() : longest;
      } else {
        run.setLength(0);
      }
    }
    return longest;
  }

  private int endOfBracket(int start, char opening, char closing) {
    int depth = 0;
    for (int at = start; at < regex.length(); at++) {
      char c = regex.charAt(at);
      if (c == '\\') {
        at++;
      } else if (c == opening) {
        depth++;
      } else if (c == closing && --depth == 0) {
        return at;
      }
    }
    return regex.length();
  }
}
