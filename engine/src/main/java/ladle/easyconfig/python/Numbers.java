package ladle.easyconfig.python;

import ladle.easyconfig.python.Py.Bool;
import ladle.easyconfig.python.Py.Int;
import ladle.easyconfig.python.Py.Real;

/** Arithmetic. As in Python, a bool is an integer and division rounds down. */
final class Numbers {
  private Numbers() {}

  static boolean isInteger(Py value) {
    return value instanceof Int || value instanceof Bool;
  }

  static boolean isNumber(Py value) {
    return isInteger(value) || value instanceof Real;
  }

  static long integer(Py value) {
    if (!isInteger(value)) {
      throw PythonError.type("an int is needed, not " + value.typeInWords());
    }
    return value instanceof Int number ? number.value() : value.truth() ? 1 : 0;
  }

  static double real(Py value) {
    if (!isNumber(value)) {
      throw PythonError.type("a number is needed, not " + value.typeInWords());
    }
    return value instanceof Real number ? number.value() : (double) integer(value);
  }

  static Py unary(String operator, Py operand) {
    if (operator.equals("not")) {
      return Py.of(!operand.truth());
    }
    if (!isNumber(operand)) {
      throw PythonError.type("'" + operator + "' cannot stand before " + operand.typeInWords());
    }
    return operator.equals("~") ? Py.of(~integer(operand)) : binary(operator, Py.of(0), operand);
  }

  static Py binary(String operator, Py left, Py right) {
    if (!right.truth() && (operator.startsWith("/") || operator.equals("%"))) {
      throw PythonError.raised("ZeroDivisionError", "division by zero");
    }
    boolean fraction = operator.equals("/") || (operator.equals("**") && real(right) < 0);
    if (fraction || !isInteger(left) || !isInteger(right)) {
      return new Real(real(operator, real(left), real(right)));
    }
    try {
      return Py.of(integer(operator, integer(left), integer(right)));
    } catch (ArithmeticException e) {
      throw PythonError.unsupported("an integer of more than 64 bits");
    }
  }

  private static long integer(String operator, long a, long b) {
    return switch (operator) {
      case "+" -> Math.addExact(a, b);
      case "-" -> Math.subtractExact(a, b);
      case "*" -> Math.multiplyExact(a, b);
      case "//" -> Math.floorDiv(a, b);
      case "%" -> Math.floorMod(a, b);
      case "**" -> power(a, b);
      case "|" -> a | b;
      case "&" -> a & b;
      case "^" -> a ^ b;
      case "<<" -> Math.multiplyExact(a, power(2, b));
      case ">>" -> a >> Math.min(b, Long.SIZE - 1);
      default -> throw PythonError.unsupported("the operator '" + operator + "'");
    };
  }

  private static long power(long base, long exponent) {
    long result = 1;
    // Past 64 rounds only -1, 0 and 1 have not overflowed, and for them the parity decides.
    for (long i = Math.min(exponent, Long.SIZE + exponent % 2); i > 0; i--) {
      result = Math.multiplyExact(result, base);
    }
    return result;
  }

  private static double real(String operator, double a, double b) {
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "//" -> Math.floor(a / b);
      case "%" -> a - b * Math.floor(a / b);
      case "**" -> Math.pow(a, b);
      default -> throw PythonError.type("'" + operator + "' does not apply to a float");
    };
  }
}
