package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import ladle.easyconfig.python.Py.Seq;

/** The methods of {@code str}, except {@code format}. */
final class StringMethods {
  private static final String WHITESPACE = " \t\n\r\f\013";

  private final Budget budget;
  private final Operators operators;

  StringMethods(Budget budget, Operators operators) {
    this.budget = budget;
    this.operators = operators;
  }

  Py call(String text, Arguments arguments) {
    // Searching for an argument takes, at worst, the product of the lengths.
    boolean searches = arguments.count() > 0 && arguments.get(0) instanceof Py.Str;
    budget.scan(text.length() * (1L + (searches ? arguments.text(0).length() : 0)));
    return switch (arguments.function()) {
      case "join" -> join(text, arguments);
      case "replace" -> replace(text, arguments);
      case "split" -> list(split(text, arguments.get(0, "sep", Py.none()), arguments));
      case "rsplit" -> list(splitFromRight(text, arguments));
      case "splitlines" -> list(text.lines().toList());
      case "partition" -> partition(text, arguments.text(0), false);
      case "rpartition" -> partition(text, arguments.text(0), true);
      case "startswith", "endswith" -> Py.of(hasAffix(text, arguments));
      case "find", "rfind", "index", "rindex" -> find(text, arguments);
      case "count" -> Py.of(split(text, arguments.text(0), -1).size() - 1);
      case "isdigit", "isnumeric", "isdecimal" -> all(text, Character::isDigit);
      case "isalpha" -> all(text, Character::isLetter);
      case "isalnum" -> all(text, Character::isLetterOrDigit);
      case "isspace" -> all(text, Character::isWhitespace);
      case "islower" -> Py.of(text.equals(lower(text)) && !text.equals(upper(text)));
      case "isupper" -> Py.of(text.equals(upper(text)) && !text.equals(lower(text)));
      default -> budget.text(transform(text, arguments));
    };
  }

  private String transform(String text, Arguments arguments) {
    return switch (arguments.function()) {
      case "lower", "casefold" -> lower(text);
      case "upper" -> upper(text);
      case "capitalize" ->
          text.isEmpty() ? "" : upper(text.substring(0, 1)) + lower(text.substring(1));
      case "title" -> title(text);
      case "strip" -> strip(text, arguments, true, true);
      case "lstrip" -> strip(text, arguments, true, false);
      case "rstrip" -> strip(text, arguments, false, true);
      case "removeprefix" ->
          text.startsWith(arguments.text(0)) ? text.substring(arguments.text(0).length()) : text;
      case "removesuffix" ->
          text.endsWith(arguments.text(0))
              ? text.substring(0, text.length() - arguments.text(0).length())
              : text;
      case "zfill" -> pad(text, arguments, '>', "0");
      case "ljust" -> pad(text, arguments, '<', " ");
      case "rjust" -> pad(text, arguments, '>', " ");
      case "center" -> pad(text, arguments, '^', " ");
      default -> throw arguments.noSuchMethod(Py.of(text));
    };
  }

  private Py join(String separator, Arguments arguments) {
    List<String> parts = new ArrayList<>();
    for (Py item : operators.items(arguments.get(0))) {
      parts.add(arguments.text(item));
      budget.allocateText((long) item.str().length() + separator.length());
    }
    return Py.of(String.join(separator, parts));
  }

  private Py replace(String text, Arguments arguments) {
    List<String> parts = split(text, arguments.text(0), arguments.integer(2, "count", -1));
    budget.allocateText(text.length() + (long) parts.size() * arguments.text(1).length());
    return Py.of(String.join(arguments.text(1), parts));
  }

  private List<String> split(String text, Py separator, Arguments arguments) {
    long limit = arguments.integer(1, "maxsplit", -1);
    if (!(separator instanceof Py.None)) {
      return split(text, arguments.text(separator), limit);
    }
    List<String> words = new ArrayList<>();
    int start = skip(text, 0, true);
    while (start < text.length()) {
      int end = words.size() == limit ? text.length() : skip(text, start, false);
      budget.allocateItems(1);
      words.add(text.substring(start, end));
      start = skip(text, end, true);
    }
    return words;
  }

  private List<String> split(String text, String separator, long limit) {
    if (separator.isEmpty()) {
      throw PythonError.value("the text to look for is empty");
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    for (int at = text.indexOf(separator);
        at >= 0 && parts.size() != limit;
        at = text.indexOf(separator, start)) {
      budget.allocateItems(1);
      parts.add(text.substring(start, at));
      start = at + separator.length();
    }
    parts.add(text.substring(start));
    return parts;
  }

  private static int skip(String text, int from, boolean whitespace) {
    int at = from;
    while (at < text.length() && Character.isWhitespace(text.charAt(at)) == whitespace) {
      at++;
    }
    return at;
  }

  private List<String> splitFromRight(String text, Arguments arguments) {
    Py separator = arguments.get(0, "sep", Py.none());
    Py mirrored = separator instanceof Py.Str ? Py.of(reverse(separator.str())) : separator;
    List<String> parts = split(reverse(text), mirrored, arguments);
    parts.replaceAll(StringMethods::reverse);
    Collections.reverse(parts);
    return parts;
  }

  private Py list(List<String> parts) {
    budget.allocateItems(parts.size());
    return budget.weigh(Py.strings(Seq.Kind.LIST, parts));
  }

  private Py partition(String text, String separator, boolean fromRight) {
    int at = fromRight ? text.lastIndexOf(separator) : text.indexOf(separator);
    budget.allocateText(text.length());
    if (at < 0) {
      return Py.strings(Seq.Kind.TUPLE, fromRight ? List.of("", "", text) : List.of(text, "", ""));
    }
    return Py.strings(
        Seq.Kind.TUPLE,
        List.of(text.substring(0, at), separator, text.substring(at + separator.length())));
  }

  private boolean hasAffix(String text, Arguments arguments) {
    String part = within(text, arguments);
    Py wanted = budget.weigh(arguments.get(0));
    for (Py each : wanted instanceof Seq several ? several.items() : List.of(wanted)) {
      String affix = arguments.text(each);
      if (arguments.function().equals("startswith")
          ? part.startsWith(affix)
          : part.endsWith(affix)) {
        return true;
      }
    }
    return false;
  }

  private static Py find(String text, Arguments arguments) {
    String part = within(text, arguments);
    String wanted = arguments.text(0);
    int at = arguments.function().startsWith("r") ? part.lastIndexOf(wanted) : part.indexOf(wanted);
    if (at < 0 && arguments.function().endsWith("index")) {
      throw PythonError.value("the string does not contain " + Repr.of(arguments.get(0)));
    }
    return Py.of(at < 0 ? -1 : at + bounds(arguments).first(text.length()));
  }

  /** The part of the text that the optional start and end arguments select. */
  private static String within(String text, Arguments arguments) {
    Subscripts.Bounds bounds = bounds(arguments);
    int first = bounds.first(text.length());
    return text.substring(first, Math.max(first, bounds.end(text.length())));
  }

  private static Subscripts.Bounds bounds(Arguments arguments) {
    return new Subscripts.Bounds(
        arguments.get(1, "start", Py.none()), arguments.get(2, "end", Py.none()), Py.none());
  }

  private static String strip(String text, Arguments arguments, boolean left, boolean right) {
    Py given = arguments.get(0, "chars", Py.none());
    String unwanted = given instanceof Py.None ? WHITESPACE : arguments.text(given);
    int start = 0;
    int end = text.length();
    while (left && start < end && unwanted.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    while (right && start < end && unwanted.indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(start, end);
  }

  private String pad(String text, Arguments arguments, char align, String usualFill) {
    String fill = arguments.text(arguments.get(1, "fillchar", Py.of(usualFill)));
    if (fill.length() != 1) {
      throw PythonError.type(arguments.function() + "() pads with exactly one character");
    }
    int width = (int) Math.max(0, Math.min(Numbers.integer(arguments.get(0)), Integer.MAX_VALUE));
    return new FormatSpecification(fill.charAt(0), align, "", width, -1, 's')
        .apply(Py.of(text), budget);
  }

  private static String title(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      boolean inWord = i > 0 && Character.isLetter(chars[i - 1]);
      chars[i] = inWord ? Character.toLowerCase(chars[i]) : Character.toUpperCase(chars[i]);
    }
    return new String(chars);
  }

  private static Py all(String text, IntPredicate test) {
    return Py.of(!text.isEmpty() && text.codePoints().allMatch(test));
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }

  private static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }
}
