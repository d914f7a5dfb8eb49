package ladle.easyconfig.python;

import java.util.Iterator;
import java.util.List;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;

/** One use of {@code text % values}. */
final class PercentFormat {
  private final Budget budget;
  private final String format;
  private final Py operand;
  private final Iterator<Py> values;
  private int position;

  PercentFormat(Budget budget, String format, Py operand) {
    this.budget = budget;
    this.format = format;
    this.operand = operand;
    this.values =
        (operand instanceof Seq tuple && tuple.kind() == Seq.Kind.TUPLE
                ? tuple.items()
                : List.of(operand))
            .iterator();
  }

  String apply() {
    budget.allocateText(format.length());
    StringBuilder out = new StringBuilder();
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', position)) {
      out.append(format, position, at);
      position = at + 1;
      out.append(accept('%') ? "%" : conversion());
    }
    // Python lets anything that can be indexed by key go unused, and a list is such a thing.
    boolean optional = operand instanceof Dict || operand.type().equals("list");
    if (values.hasNext() && !optional) {
      throw PythonError.type("'%' was given more values than the string has places for");
    }
    return out.append(format, position, format.length()).toString();
  }

  private String conversion() {
    Py named = accept('(') ? named() : null;
    int start = position;
    while ("-+ 0#".indexOf(peek()) >= 0) {
      position++;
    }
    String flags = format.substring(start, position);
    int width = number();
    int precision = accept('.') ? number() : -1;
    char type = peek();
    position++;
    if ("srdiuxXofFegc".indexOf(type) < 0) {
      throw PythonError.value(
          "'%"
              + format.substring(start, position)
              + "' is not a format; write %% for a percent sign");
    }
    Py value = budget.weigh(named != null ? named : next());
    if (type == 'r' || type == 'c') {
      value =
          type == 'r'
              ? Py.of(Repr.of(value))
              : value instanceof Py.Int ? Builtins.character(value) : value;
      type = 's';
    } else if ("diu".indexOf(type) >= 0) {
      value = value instanceof Py.Real real ? Py.of((long) real.value()) : value;
      type = 'd';
    }
    boolean zeros = flags.contains("0") && !flags.contains("-") && type != 's';
    char align = flags.contains("-") ? '<' : zeros ? '=' : '>';
    String sign = flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
    return new FormatSpecification(zeros ? '0' : ' ', align, sign, width, precision, type)
        .apply(value, budget);
  }

  private Py named() {
    int end = format.indexOf(')', position);
    if (end < 0) {
      throw PythonError.value("'%(' is never closed");
    }
    String key = format.substring(position, end);
    position = end + 1;
    Py value = operand instanceof Dict dict ? dict.entries().get(Py.of(key)) : null;
    if (value == null) {
      throw PythonError.raised(
          operand instanceof Dict ? "KeyError" : "TypeError",
          "'%' was given no value for %(" + key + ")s; write %%(" + key + ")s to keep a template");
    }
    return value;
  }

  private Py next() {
    if (!values.hasNext()) {
      throw PythonError.type("'%' was given fewer values than the string has places for");
    }
    return values.next();
  }

  private int number() {
    long number = accept('*') ? Math.max(0, Numbers.integer(next())) : 0;
    while (peek() >= '0' && peek() <= '9' && number < Integer.MAX_VALUE) {
      number = number * 10 + (format.charAt(position++) - '0');
    }
    return (int) Math.min(number, Integer.MAX_VALUE);
  }

  private boolean accept(char c) {
    boolean found = peek() == c;
    position += found ? 1 : 0;
    return found;
  }

  private char peek() {
    if (position >= format.length()) {
      throw PythonError.value(
          "the string ends in an incomplete format; write %% for a percent sign");
    }
    return format.charAt(position);
  }
}
