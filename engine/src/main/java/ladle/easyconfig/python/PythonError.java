package ladle.easyconfig.python;

import org.jspecify.annotations.Nullable;

/** Why a program stopped. The innermost construct that knows its line adds it on the way out. */
final class PythonError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable String exception;
  private int line;

  private PythonError(@Nullable String exception, String message) {
    super(message, null, false, false);
    this.exception = exception;
  }

  /** An error that Python has too, and that {@code except} can catch by this name. */
  static PythonError raised(String exception, String message) {
    return new PythonError(exception, message);
  }

  static PythonError type(String message) {
    return raised("TypeError", message);
  }

  static PythonError value(String message) {
    return raised("ValueError", message);
  }

  /** An error that no {@code except} may hide: bad syntax, a spent budget, a missing feature. */
  static PythonError fatal(String message) {
    return new PythonError(null, message);
  }

  static PythonError unsupported(String what) {
    return fatal(what + " is outside the Python that Ladle reads");
  }

  PythonError at(int where) {
    if (line == 0) {
      line = where;
    }
    return this;
  }

  int line() {
    return line;
  }

  String reason() {
    return String.valueOf(getMessage());
  }

  boolean isCaughtBy(String name) {
    if (exception == null) {
      return false;
    }
    return switch (name) {
      case "Exception", "BaseException" -> true;
      case "LookupError" -> exception.equals("KeyError") || exception.equals("IndexError");
      default -> exception.equals(name);
    };
  }
}
