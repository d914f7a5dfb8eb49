package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import ladle.easyconfig.python.Py.Seq;

/** The part of the module {@code re} on which Python and Java agree. */
final class Regexes {
  /** A text that charges for every look at it, which bounds backtracking. */
  private record Metered(String text, Budget budget) implements CharSequence {
    @Override
    public int length() {
      budget.spend(1);
      return text.length();
    }

    @Override
    public char charAt(int index) {
      budget.spend(1);
      return text.charAt(index);
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return budget.text(text.substring(start, end)).str();
    }

    @Override
    public String toString() {
      return text;
    }
  }

  private final Budget budget;

  Regexes(Budget budget) {
    this.budget = budget;
  }

  Py call(Arguments arguments) {
    int subject = arguments.function().equals("re.sub") ? 2 : 1;
    if (arguments.count() > subject + 1 || !arguments.keywords().isEmpty()) {
      throw PythonError.unsupported(arguments.function() + "() with flags or a count");
    }
    String text = arguments.text(subject);
    try {
      budget.spend(arguments.text(0).length());
      Matcher matcher =
          Pattern.compile(arguments.text(0).replace("(?P<", "(?<"))
              .matcher(new Metered(text, budget));
      // With transparent bounds the matcher asks for the length often, so that even a pattern
      // that backtracks over empty matches is charged.
      matcher.useTransparentBounds(true).useAnchoringBounds(false);
      return switch (arguments.function()) {
        case "re.search" -> match(matcher.find(), matcher);
        case "re.match" -> match(matcher.lookingAt(), matcher);
        case "re.fullmatch" -> match(matcher.matches(), matcher);
        case "re.sub" -> substitute(matcher, arguments.text(1), text);
        case "re.split" -> split(matcher, text);
        default -> findAll(matcher);
      };
    } catch (PatternSyntaxException e) {
      throw PythonError.fatal("the regular expression cannot be read: " + e.getDescription());
    } catch (StackOverflowError e) {
      throw PythonError.fatal("the regular expression recurses too deeply");
    }
  }

  private static Py match(boolean found, Matcher matcher) {
    return found ? new Py.Match(matcher.toMatchResult()) : Py.none();
  }

  private Py substitute(Matcher matcher, String replacement, String text) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    while (matcher.find()) {
      out.append(text, done, matcher.start());
      budget.allocateText(replacement.length());
      for (int i = 0; i < replacement.length(); i++) {
        if (replacement.charAt(i) != '\\' || i + 1 == replacement.length()) {
          out.append(replacement.charAt(i));
        } else if (Character.isDigit(replacement.charAt(++i))) {
          Py group = group(matcher, Character.digit(replacement.charAt(i), 10));
          out.append(group.truth() ? group.str() : "");
        } else if (replacement.charAt(i) == 'g') {
          throw PythonError.unsupported("\\g in a replacement");
        } else {
          out.append(Literals.unescape(replacement.substring(i - 1, i + 1), 0));
        }
      }
      done = matcher.end();
    }
    return budget.text(out.append(text, done, text.length()).toString());
  }

  private Py split(Matcher matcher, String text) {
    List<Py> parts = new ArrayList<>();
    int done = 0;
    while (matcher.find()) {
      parts.add(budget.text(text.substring(done, matcher.start())));
      parts.addAll(groups(matcher).items());
      done = matcher.end();
    }
    parts.add(budget.text(text.substring(done)));
    return Py.list(parts);
  }

  private Py findAll(Matcher matcher) {
    List<Py> found = new ArrayList<>();
    while (matcher.find()) {
      found.add(matcher.groupCount() > 1 ? groups(matcher) : group(matcher, matcher.groupCount()));
    }
    return Py.list(found);
  }

  Py method(Py.Match match, Arguments arguments) {
    return switch (arguments.function()) {
      case "group" -> group(match, arguments.get(0, "", Py.of(0)));
      case "groups" -> groups(match.result());
      case "start" -> Py.of(match.result().start());
      case "end" -> Py.of(match.result().end());
      default -> throw arguments.noSuchMethod(match);
    };
  }

  Py group(Py.Match match, Py index) {
    return group(match.result(), Numbers.integer(index));
  }

  private Py group(MatchResult result, long index) {
    if (index < 0 || index > result.groupCount()) {
      throw PythonError.raised("IndexError", "the regular expression has no group " + index);
    }
    budget.allocateItems(1);
    String text = result.group((int) index);
    return text == null ? Py.none() : budget.text(text);
  }

  private Seq groups(MatchResult result) {
    List<Py> groups = new ArrayList<>();
    for (int i = 1; i <= result.groupCount(); i++) {
      groups.add(group(result, i));
    }
    return new Seq(Seq.Kind.TUPLE, groups);
  }
}
