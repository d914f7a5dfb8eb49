package ladle.easyconfig.python;

import java.math.BigDecimal;
import java.util.Map;
import java.util.StringJoiner;
import ladle.easyconfig.python.Py.Seq;

/** Python's {@code repr}. */
final class Repr {
  private Repr() {}

  static String of(Py value) {
    if (value instanceof Py.Str text) {
      return quote(text.str());
    } else if (value instanceof Py.Int number) {
      return Long.toString(number.value());
    } else if (value instanceof Py.Real number) {
      return real(number.value());
    } else if (value instanceof Py.Bool) {
      return value.truth() ? "True" : "False";
    } else if (value instanceof Seq sequence) {
      return sequence(sequence);
    } else if (value instanceof Py.Dict dict) {
      StringJoiner text = new StringJoiner(", ", "{", "}");
      for (Map.Entry<Py, Py> entry : dict.entries().entrySet()) {
        text.add(of(entry.getKey()) + ": " + of(entry.getValue()));
      }
      return text.toString();
    }
    return value instanceof Py.None ? "None" : "<" + value.type() + ">";
  }

  private static String sequence(Seq sequence) {
    StringJoiner text =
        switch (sequence.kind()) {
          case LIST -> new StringJoiner(", ", "[", "]");
          case TUPLE -> new StringJoiner(", ", "(", sequence.items().size() == 1 ? ",)" : ")");
          case SET -> new StringJoiner(", ", "{", "}").setEmptyValue("set()");
        };
    for (Py item : sequence.items()) {
      text.add(of(item));
    }
    return text.toString();
  }

  private static String quote(String text) {
    String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
    String escaped =
        text.replace("\\", "\\\\")
            .replace(quote, "\\" + quote)
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t");
    return quote + escaped + quote;
  }

  private static String real(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "nan" : number > 0 ? "inf" : "-inf";
    }
    BigDecimal decimal = BigDecimal.valueOf(number).stripTrailingZeros();
    int exponent = decimal.precision() - decimal.scale() - 1;
    if (exponent < -4 || exponent >= 16) {
      return decimal.movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + FormatSpecification.exponent(exponent);
    }
    return decimal.toPlainString() + (decimal.scale() > 0 ? "" : ".0");
  }
}
