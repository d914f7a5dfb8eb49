package ladle.easyconfig.python;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * How to lay out one value, as {@code %} and {@code format} both describe it.
 *
 * @param align one of {@code <>^=}, or a space for the default of the value's type
 * @param sign what stands before a number that is not negative
 * @param precision negative when none is given
 * @param type a conversion letter, or a space for the default of the value's type
 */
record FormatSpecification(
    char fill, char align, String sign, int width, int precision, char type) {
  private static final int DEFAULT_PRECISION = 6;
  private static final int MAX_DIGITS = 400;

  String apply(Py value, Budget budget) {
    budget.weigh(value);
    budget.allocateText(width);
    boolean numeric =
        type == ' ' ? value instanceof Py.Int || value instanceof Py.Real : type != 's';
    String text;
    String prefix = "";
    if (numeric) {
      text = number(value);
      prefix = text.startsWith("-") ? "-" : sign;
      text = text.startsWith("-") ? text.substring(1) : text;
    } else {
      text = value.str();
      text = precision < 0 ? text : text.substring(0, Math.min(precision, text.length()));
    }
    budget.allocateText(text.length());
    String padding =
        String.valueOf(fill).repeat(Math.max(0, width - text.length() - prefix.length()));
    int half = padding.length() / 2;
    return switch (align != ' ' ? align : numeric ? '>' : '<') {
      case '<' -> prefix + text + padding;
      case '=' -> prefix + padding + text;
      case '^' -> padding.substring(0, half) + prefix + text + padding.substring(half);
      default -> padding + prefix + text;
    };
  }

  private String number(Py value) {
    int digits = precision < 0 ? DEFAULT_PRECISION : Math.min(precision, MAX_DIGITS);
    return switch (type) {
      case ' ' -> precision < 0 ? value.str() : general(decimal(value), digits);
      case 'd' -> Long.toString(Numbers.integer(value));
      case 'x' -> Long.toString(Numbers.integer(value), 16);
      case 'X' -> Long.toString(Numbers.integer(value), 16).toUpperCase(Locale.ROOT);
      case 'o' -> Long.toString(Numbers.integer(value), 8);
      case 'b' -> Long.toString(Numbers.integer(value), 2);
      case 'f', 'F' -> decimal(value).setScale(digits, RoundingMode.HALF_EVEN).toPlainString();
      case 'e' -> String.format(Locale.ROOT, "%." + digits + "e", Numbers.real(value));
      case 'g' -> general(decimal(value), digits);
      default -> throw PythonError.unsupported("the format '" + type + "'");
    };
  }

  static BigDecimal decimal(Py value) {
    if (!Double.isFinite(Numbers.real(value))) {
      throw PythonError.value(value.str() + " has no digits");
    }
    return new BigDecimal(Numbers.real(value));
  }

  private static String general(BigDecimal number, int digits) {
    int significant = Math.max(1, digits);
    BigDecimal rounded =
        number.round(new MathContext(significant, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= -4 && exponent < significant) {
      return rounded.toPlainString();
    }
    return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + exponent(exponent);
  }

  static String exponent(int exponent) {
    return String.format(Locale.ROOT, "e%+03d", exponent);
  }
}
