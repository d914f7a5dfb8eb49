package ladle.easyconfig.python;

import java.util.Locale;

/** The values that number and string literals spell. */
final class Literals {
  private static final String ESCAPES = "\\'\"abfnrtv";
  private static final String ESCAPED = "\\'\"\007\b\f\n\r\t\013";

  private Literals() {}

  static Py number(Token token) {
    String text = token.text().replace("_", "").toLowerCase(Locale.ROOT);
    int radix =
        text.startsWith("0x") ? 16 : text.startsWith("0o") ? 8 : text.startsWith("0b") ? 2 : 10;
    try {
      if (radix != 10) {
        return Py.of(Long.parseLong(text.substring(2), radix));
      }
      boolean real = text.contains(".") || text.contains("e");
      if (real && !Character.isLetter(text.charAt(text.length() - 1))) {
        return new Py.Real(Double.parseDouble(text));
      }
      long number = Long.parseLong(text);
      if (number != 0 && text.startsWith("0")) {
        throw PythonError.fatal("write the octal number " + text + " as 0o" + text.substring(1))
            .at(token.line());
      }
      return Py.of(number);
    } catch (NumberFormatException e) {
      throw PythonError.fatal(token.text() + " is not a number; put it in quotes").at(token.line());
    }
  }

  /** Reads backslash escapes. As in Python, an unknown one keeps its backslash. */
  static String unescape(String text, int line) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (c == '\\' && i < text.length()) {
        i = escape(text, i, out, line);
      } else {
        out.append(c);
      }
    }
    return out.toString();
  }

  private static int escape(String text, int at, StringBuilder out, int line) {
    char c = text.charAt(at);
    if (c >= '0' && c <= '7') {
      int end = at;
      while (end < Math.min(at + 3, text.length()) && Character.digit(text.charAt(end), 8) >= 0) {
        end++;
      }
      out.append((char) Integer.parseInt(text, at, end, 8));
      return end;
    }
    int digits = c == 'x' ? 2 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    if (digits > 0) {
      try {
        out.appendCodePoint(Integer.parseUnsignedInt(text, at + 1, at + 1 + digits, 16));
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw PythonError.fatal("\\" + c + " must be followed by " + digits + " hexadecimal digits")
            .at(line);
      }
    } else if (ESCAPES.indexOf(c) >= 0) {
      out.append(ESCAPED.charAt(ESCAPES.indexOf(c)));
    } else if (c != '\n') {
      out.append('\\').append(c);
    }
    return at + 1 + digits;
  }
}
