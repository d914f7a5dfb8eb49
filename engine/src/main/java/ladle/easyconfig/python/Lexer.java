package ladle.easyconfig.python;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import ladle.easyconfig.python.Token.Kind;

/** Splits a program into tokens, and its indentation into blocks. Lines end with a bare LF. */
final class Lexer {
  private static final Set<String> KEYWORDS =
      Set.of(
          ("False None True and as assert async await break class continue def del elif else"
                  + " except finally for from global if import in is lambda nonlocal not or pass"
                  + " raise return try while with yield")
              .split(" "));
  private static final Set<String> STRING_PREFIXES =
      Set.of("r", "u", "b", "f", "rb", "br", "rf", "fr");
  private static final List<String> OPERATORS =
      List.of(
          "**= //= >>= <<= == != <= >= += -= *= /= %= |= &= ^= := -> ** // << >> + - * / % | & ^ ~ < > = . : ; @"
              .split(" "));
  private static final int TAB_WIDTH = 8;

  private final String source;
  private final char[] chars;
  private final List<Token> tokens = new ArrayList<>();
  private final Deque<Integer> indents = new ArrayDeque<>();
  private final Deque<Token> brackets = new ArrayDeque<>();
  private int position;
  private int line;

  private Lexer(String text, int firstLine) {
    source = text + "\n";
    chars = source.toCharArray();
    line = firstLine;
    indents.push(0);
  }

  static List<Token> tokens(String text, int firstLine) {
    Lexer lexer = new Lexer(text, firstLine);
    lexer.readAll();
    return lexer.tokens;
  }

  private void readAll() {
    indentation();
    while (position < chars.length) {
      next();
    }
    if (!brackets.isEmpty()) {
      Token open = brackets.getFirst();
      throw PythonError.fatal(open.describe() + " is never closed").at(open.line());
    }
    line = tokens.isEmpty() ? 1 : tokens.get(tokens.size() - 1).line();
    while (indents.pop() > 0) {
      add(Kind.DEDENT, "");
    }
    add(Kind.END, "");
  }

  private void next() {
    char c = chars[position];
    switch (c) {
      case ' ', '\t', '\f' -> position++;
      case '\n' -> endOfLine();
      case '#' -> position = source.indexOf('\n', position);
      case '\'', '"' -> string("");
      case ',' -> symbol(",");
      case '(' -> brackets.push(symbol("("));
      case '[' -> brackets.push(symbol("["));
      case '{' -> brackets.push(symbol("{"));
      case ')' -> close("(", ")");
      case ']' -> close("[", "]");
      case '}' -> close("{", "}");
      case '\\' -> continuation();
      default -> {
        if (isDigit(c) || (c == '.' && isDigit(chars[position + 1]))) {
          number();
        } else if (c == '_' || Character.isLetter(c)) {
          word();
        } else {
          operator();
        }
      }
    }
  }

  private void endOfLine() {
    position++;
    if (!brackets.isEmpty()) {
      line++;
      return;
    }
    if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).kind() != Kind.NEWLINE) {
      add(Kind.NEWLINE, "");
    }
    line++;
    indentation();
  }

  private void continuation() {
    if (chars[position + 1] != '\n') {
      throw error("a backslash outside a string must end its line");
    }
    position += 2;
    line++;
  }

  private void indentation() {
    int width = 0;
    while (position < chars.length && (chars[position] == ' ' || chars[position] == '\t')) {
      width += chars[position++] == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
    }
    if (position == chars.length || chars[position] == '\n' || chars[position] == '#') {
      return;
    }
    if (width > indents.getFirst()) {
      indents.push(width);
      add(Kind.INDENT, "");
    }
    while (width < indents.getFirst()) {
      indents.pop();
      add(Kind.DEDENT, "");
    }
    if (width != indents.getFirst()) {
      throw error("this line's indentation matches no enclosing block");
    }
  }

  private void close(String opening, String closing) {
    Token open = brackets.poll();
    if (open == null) {
      throw error("'" + closing + "' closes nothing");
    }
    if (!open.is(opening)) {
      throw error(
          "'" + closing + "' does not match the " + open.describe() + " of line " + open.line());
    }
    symbol(closing);
  }

  private void operator() {
    for (String operator : OPERATORS) {
      if (operator.charAt(0) == chars[position] && source.startsWith(operator, position)) {
        symbol(operator);
        return;
      }
    }
    int c = source.codePointAt(position);
    throw error(String.format("unexpected character '%c' (U+%04X)", c, c));
  }

  private void number() {
    int start = position;
    boolean hexadecimal = source.regionMatches(true, start, "0x", 0, 2);
    while (isWordPart(chars[position]) || chars[position] == '.') {
      boolean exponent = !hexadecimal && Character.toLowerCase(chars[position]) == 'e';
      position++;
      if (exponent && (chars[position] == '-' || chars[position] == '+')) {
        position++;
      }
    }
    add(Kind.NUMBER, source.substring(start, position));
  }

  private void word() {
    int start = position;
    while (isWordPart(chars[position])) {
      position++;
    }
    String word = source.substring(start, position);
    boolean quoted = chars[position] == '\'' || chars[position] == '"';
    if (quoted && STRING_PREFIXES.contains(word.toLowerCase(Locale.ROOT))) {
      string(word.toLowerCase(Locale.ROOT));
    } else {
      add(KEYWORDS.contains(word) ? Kind.SYMBOL : Kind.NAME, word);
    }
  }

  private void string(String prefix) {
    char quote = chars[position];
    int width = isTriple(quote, position) ? 3 : 1;
    int start = position + width;
    int end = start;
    int newlines = 0;
    for (; ; end++) {
      if (end >= chars.length - 1 || (width == 1 && chars[end] == '\n')) {
        throw error("this string is never closed");
      }
      char c = chars[end];
      if (c == quote && (width == 1 || isTriple(quote, end))) {
        break;
      }
      if (c == '\\') {
        c = chars[++end];
      }
      if (c == '\n') {
        newlines++;
      }
    }
    String content = source.substring(start, end);
    boolean raw = prefix.indexOf('r') >= 0;
    if (prefix.indexOf('f') >= 0) {
      add(raw ? Kind.RAW_FORMAT : Kind.FORMAT, content);
    } else {
      add(Kind.STRING, raw ? content : Literals.unescape(content, line));
    }
    position = end + width;
    line += newlines;
  }

  private boolean isTriple(char quote, int at) {
    return at + 2 < chars.length && chars[at + 1] == quote && chars[at + 2] == quote;
  }

  private Token symbol(String text) {
    position += text.length();
    return add(Kind.SYMBOL, text);
  }

  private Token add(Kind kind, String text) {
    Token token = new Token(kind, text, line);
    tokens.add(token);
    return token;
  }

  private PythonError error(String message) {
    return PythonError.fatal(message).at(line);
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || Character.isLetterOrDigit(c);
  }
}
