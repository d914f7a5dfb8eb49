package ladle.dsl.language;

import static ladle.dsl.language.Tokens.require;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ladle.dsl.language.Node.Position;
import ladle.dsl.language.Tokens.Token;

/** Cuts everyday Groovy into tokens, as Groovy does, and gives up on anything else. */
final class QuickLexer {
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          abstract as assert boolean break byte case catch char class const continue def default \
          do double else enum extends false final finally float for goto if implements import in \
          instanceof int interface long native new null package permits private protected public \
          record return sealed short static strictfp super switch synchronized this threadsafe \
          throw throws trait transient true try var void volatile while yield"""
              .split(" "));

  /** The longer ones come first. */
  private static final String[] SYMBOLS =
      ("==~ <=> ..< ... == != <= >= =~ && || << .. ?. *. ?: ?= += -= *= ++ -- -> "
              + ". , : ; = + - * / % < > ! ~ ? & | ^")
          .split(" ");

  private final String source;
  private final char[] chars;
  private final List<Token> tokens = new ArrayList<>();
  private int next;
  private int line = 1;
  private int lineStart;
  private String lastKind = Tokens.NEWLINE;

  private QuickLexer(String source) {
    this.source = source;
    // The zeros let every step look ahead; a zero in the text ends it too early, and is noticed.
    this.chars = new char[source.length() + 4];
    source.getChars(0, source.length(), chars, 0);
  }

  static Tokens read(String source) {
    QuickLexer lexer = new QuickLexer(source);
    lexer.code('\0');
    require(lexer.next == source.length());
    lexer.add(Tokens.END, "", lexer.here());
    return new Tokens(lexer.tokens);
  }

  private Position here() {
    return new Position(line, next - lineStart + 1);
  }

  private void add(String kind, String text, Position at) {
    tokens.add(new Token(kind, text, at, false));
    lastKind = kind;
  }

  private void symbol(String symbol) {
    add(symbol, symbol, here());
    next += symbol.length();
  }

  /** Takes any character. Groovy would count a surrogate pair as one column. */
  private char take() {
    char c = chars[next++];
    if (c == '\r') {
      c = chars[next++];
      require(c == '\n');
    }
    if (c == '\n') {
      line++;
      lineStart = next;
    } else if (c == 0 || c >= Character.MIN_SURROGATE) {
      throw new Tokens.Unsure();
    }
    return c;
  }

  private void code(char closer) {
    boolean linesCount = closer != ')' && closer != ']';
    for (char c = chars[next]; c != closer; c = chars[next]) {
      if (c == ' ' || c == '\t') {
        next++;
      } else if (isLetter(c)) {
        word();
      } else if (isLineEnd(c) || (c == '/' && (chars[next + 1] == '/' || chars[next + 1] == '*'))) {
        Position at = here();
        if (commentOrLineEnd() && linesCount && !lastKind.equals(Tokens.NEWLINE)) {
          add(Tokens.NEWLINE, "", at);
        }
      } else if (c >= '0' && c <= '9') {
        number();
      } else {
        punctuation(c);
      }
    }
  }

  private void punctuation(char c) {
    char second = chars[next + 1];
    if (c == '\'' || c == '"') {
      String quote = second == c && chars[next + 2] == c ? (c == '"' ? "\"\"\"" : "'''") : "" + c;
      text(quote, quote);
    } else if (c == '(') {
      brackets("(", ")");
    } else if (c == '{') {
      brackets("{", "}");
    } else if (c == '[' || (c == '?' && second == '[')) {
      brackets(c == '[' ? "[" : "?[", "]");
    } else if (c == '/' && !endsOperand(lastKind)) {
      text("/", "/");
    } else if (c == '$' && second == '/') {
      text("$/", "/$");
    } else if (c == '\\' && isLineEnd(second)) {
      next++;
      take();
    } else if (c == '!' && isFollowed("!in", " \t\r\n[({")) {
      symbol("!in");
    } else if (c == '!' && isFollowed("!instanceof", " \t\r\n")) {
      symbol("!instanceof");
    } else {
      for (String symbol : SYMBOLS) {
        if (symbol.charAt(0) == c && source.startsWith(symbol, next)) {
          symbol(symbol);
          return;
        }
      }
      throw new Tokens.Unsure();
    }
  }

  private boolean isFollowed(String word, String followers) {
    return source.startsWith(word, next) && followers.indexOf(chars[next + word.length()]) >= 0;
  }

  private static boolean endsOperand(String kind) {
    return switch (kind) {
      case Tokens.NAME, Tokens.NUMBER, Tokens.TEXT, ")", "]", "}", "++", "--" -> true;
      case "null", "true", "false", "this" -> true;
      default -> false;
    };
  }

  private void brackets(String opener, String closer) {
    symbol(opener);
    code(closer.charAt(0));
    symbol(closer);
  }

  /** Whether what it skipped ends a line. */
  private boolean commentOrLineEnd() {
    if (take() != '/') {
      return true;
    } else if (take() == '/') {
      while (!isLineEnd(chars[next]) && chars[next] != 0) {
        take();
      }
      return true;
    }
    while (chars[next] != '*' || chars[next + 1] != '/') {
      take();
    }
    next += 2;
    while (chars[next] == ' ' || chars[next] == '\t') {
      next++;
    }
    return isLineEnd(chars[next]);
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }

  private static boolean isLetter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private String letters() {
    int start = next;
    while (isLetter(chars[next]) || isDigit(chars[next])) {
      next++;
    }
    require(chars[next] < 127);
    return source.substring(start, next);
  }

  private void word() {
    Position at = here();
    String word = letters();
    require(chars[next] != '$' && !(word.equals("non") && chars[next] == '-'));
    lastKind = KEYWORDS.contains(word) ? word : Tokens.NAME;
    tokens.add(new Token(lastKind, word, at, true));
  }

  private void number() {
    Position at = here();
    String number = letters();
    require(number.length() < 10 && (number.length() == 1 || number.charAt(0) != '0'));
    if (chars[next] == '.' && isDigit(chars[next + 1])) {
      next++;
      number += "." + letters();
    }
    for (int i = 0; i < number.length(); i++) {
      require(!isLetter(number.charAt(i)));
    }
    add(Tokens.NUMBER, number, at);
  }

  private void text(String opener, String closer) {
    Position at = here();
    next += opener.length();
    char last = closer.charAt(0);
    boolean slashy = last == '/';
    require(!slashy || chars[next] != '/');
    StringBuilder text = new StringBuilder();
    while (chars[next] != last || !source.startsWith(closer, next)) {
      char c = take();
      if (c == '\\') {
        text.append(slashy ? slashyEscape(closer) : escape());
      } else if (c == '$' && last != '\'' && (isLetter(chars[next]) || chars[next] == '{')) {
        add(Tokens.TEXT_BEFORE_VALUE, text.toString(), at);
        text.setLength(0);
        interpolated();
      } else {
        require(c != '\n' || closer.length() > 1);
        if (c == '$' && last != '\'') {
          boolean escapes = opener.equals("$/") && (chars[next] == '$' || chars[next] == '/');
          require(slashy && !escapes && chars[next] < 127);
        }
        text.append(c);
      }
    }
    next += closer.length();
    require(closer.length() < 3 || chars[next] != last);
    add(Tokens.TEXT, text.toString(), at);
  }

  private String escape() {
    char c = take();
    int known = "btnfrs\"'\\$".indexOf(c);
    require(known >= 0 || c == '\n');
    return known < 0 ? "" : "\b\t\n\f\r \"'\\$".substring(known, known + 1);
  }

  private String slashyEscape(String closer) {
    require(chars[next] != 'u' && !isLineEnd(chars[next]));
    if (chars[next] == '/' && closer.length() == 1) {
      next++;
      return "/";
    }
    return "\\";
  }

  private void interpolated() {
    if (chars[next] == '{') {
      brackets("{", "}");
      return;
    }
    Position at = here();
    add(Tokens.NAME, letters(), at);
    while (chars[next] == '.' && isLetter(chars[next + 1])) {
      at = here();
      next++;
      add(Tokens.NAME, letters(), at);
    }
    require(chars[next] != '.' || chars[next + 1] < 127);
  }
}
