package ladle.easyconfig.python;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.easyconfig.python.FormatStrings.Piece;

/** One use of {@code str.format}, or one field of an f-string. */
final class BraceFormat {
  /** Apart, so that it is compiled only for the rare field that has a specification. */
  private static final class Syntax {
    static final Pattern SPECIFICATION =
        Pattern.compile("(?:(.)?([<>^=]))?([-+ ]?)(0?)(\\d{0,9})(?:\\.(\\d{1,9}))?([a-zA-Z]?)");
  }

  private final Budget budget;
  private final Subscripts subscripts;
  private int nextAutomatic;

  BraceFormat(Budget budget, Subscripts subscripts) {
    this.budget = budget;
    this.subscripts = subscripts;
  }

  String format(String text, Arguments arguments) {
    budget.allocateText(text.length());
    StringBuilder out = new StringBuilder();
    for (Piece piece : FormatStrings.split(text)) {
      if (piece.field()) {
        Py value = argument(piece.text(), arguments);
        budget.enter();
        try {
          out.append(field(value, piece.conversion(), format(piece.specification(), arguments)));
        } finally {
          budget.leave();
        }
      } else {
        out.append(piece.text());
      }
    }
    return out.toString();
  }

  /** Resolves {@code name}, {@code 0}, nothing, and any {@code [index]} after them. */
  private Py argument(String field, Arguments arguments) {
    String[] path = field.replace("]", "").split("\\[", -1);
    Py first = path[0].isEmpty() ? Py.of(nextAutomatic++) : key(path[0]);
    Py value =
        first instanceof Py.Int index
            ? arguments.get((int) index.value())
            : arguments.keywords().get(first);
    if (value == null) {
      throw PythonError.raised("KeyError", "format() was given no value for {" + field + "}");
    }
    for (int i = 1; i < path.length; i++) {
      value = subscripts.get(value, key(path[i]));
    }
    return value;
  }

  private static Py key(String text) {
    boolean number = !text.isEmpty() && text.length() < 10;
    for (int i = 0; i < text.length(); i++) {
      number &= Character.isDigit(text.charAt(i));
    }
    return number ? Py.of(Integer.parseInt(text)) : Py.of(text);
  }

  String field(Py original, String conversion, String specification) {
    budget.weigh(original);
    Py value =
        switch (conversion) {
          case "" -> original;
          case "s" -> Py.of(original.str());
          case "r", "a" -> Py.of(Repr.of(original));
          default -> throw PythonError.value("'!" + conversion + "' is not a conversion");
        };
    if (specification.isEmpty()) {
      return budget.text(value.str()).str();
    }
    Matcher parts = Syntax.SPECIFICATION.matcher(specification);
    if (!parts.matches()) {
      throw PythonError.unsupported("the format ':" + specification + "'");
    }
    boolean zeros = !parts.group(4).isEmpty();
    char fill = parts.group(1) != null ? parts.group(1).charAt(0) : zeros ? '0' : ' ';
    char align =
        parts.group(2) != null
            ? parts.group(2).charAt(0)
            : zeros && Numbers.isNumber(value) ? '=' : ' ';
    return new FormatSpecification(
            fill,
            align,
            parts.group(3).replace("-", ""),
            parts.group(5).isEmpty() ? 0 : Integer.parseInt(parts.group(5)),
            parts.group(6) == null ? -1 : Integer.parseInt(parts.group(6)),
            parts.group(7).isEmpty() ? ' ' : parts.group(7).charAt(0))
        .apply(value, budget);
  }
}
