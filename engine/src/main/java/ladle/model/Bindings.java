package ladle.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Gives late values their text: in a build, from a receipt, or as placeholders in a dry run. */
public interface Bindings {
  /** Throws a {@link Failure} that says why, if the value is not known here. */
  String lookUp(Value.Ref ref);

  /** The sorted matches of a pattern; throws a {@link Failure} if there are none. */
  List<String> glob(String pattern);

  String realPath(String path);

  String libDir(String root);

  /** What {@link Value.Match} stands for. */
  @Internal
  default String match(String text, String pattern) {
    Matcher found = Pattern.compile(pattern, Pattern.MULTILINE).matcher(text);
    if (!found.find()) {
      throw Failure.work(
          "nothing matches ~/" + pattern + "/ in '" + text.lines().findFirst().orElse("") + "'");
    }
    return Objects.requireNonNullElse(found.group(Math.min(1, found.groupCount())), "");
  }

  /** The arguments that the values stand for: one each, but for globs. */
  default List<String> words(List<Value> values) {
    List<String> words = new ArrayList<>();
    for (Value value : values) {
      if (value instanceof Value.Glob glob) {
        words.addAll(glob(text(glob.pattern())));
      } else if (value instanceof Value.OnlyIf optional) {
        words.addAll(
            Pattern.compile(optional.pattern()).matcher(text(optional.text())).find()
                ? words(optional.words())
                : List.of());
      } else {
        words.add(text(value));
      }
    }
    return words;
  }

  /** The one word that a value stands for. */
  default String text(Value value) {
    if (value instanceof Value.Text text) {
      return text.text();
    } else if (value instanceof Value.Ref ref) {
      return lookUp(ref);
    } else if (value instanceof Value.Concat concat) {
      return concat.parts().stream().map(this::text).collect(Collectors.joining());
    } else if (value instanceof Value.Join join) {
      return String.join(join.separator(), words(join.parts()));
    } else if (value instanceof Value.RealPath real) {
      return realPath(text(real.path()));
    } else if (value instanceof Value.LibDir lib) {
      return libDir(text(lib.root()));
    } else if (value instanceof Value.OnlyIf) {
      return String.join(" ", words(List.of(value)));
    } else if (value instanceof Value.Quoted quoted) {
      return ShellWords.quote(text(quoted.text()));
    } else if (value instanceof Value.Match match) {
      return match(text(match.text()), match.pattern());
    }
    String pattern = text(((Value.Glob) value).pattern());
    List<String> matches = glob(pattern);
    if (matches.size() > 1) {
      throw Failure.work(
              "glob('" + pattern + "') matches " + matches.size() + " paths where one is needed")
          .withFix("narrow the pattern, or combine the matches with join(' ', glob(…))");
    }
    return matches.get(0);
  }
}
