package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.List;

/** Finds the fields in braces, for f-strings and for {@code str.format}. */
final class FormatStrings {
  /** Literal text, or a field: {@code {text!conversion:specification}}. */
  record Piece(boolean field, String text, String conversion, String specification, int offset) {}

  private FormatStrings() {}

  static Expr parse(Token token, Budget budget) {
    List<Expr> parts = new ArrayList<>();
    int line = token.line();
    int counted = 0;
    budget.enter();
    for (Piece piece : split(token.text())) {
      for (; counted < piece.offset(); counted++) {
        line += token.text().charAt(counted) == '\n' ? 1 : 0;
      }
      if (!piece.field()) {
        boolean raw = token.kind() == Token.Kind.RAW_FORMAT;
        parts.add(constant(raw ? piece.text() : Literals.unescape(piece.text(), line)));
        continue;
      }
      String code = piece.text().stripTrailing();
      String conversion = piece.conversion();
      if (code.endsWith("=")) {
        parts.add(constant(piece.text()));
        code = code.substring(0, code.length() - 1);
        conversion = conversion.isEmpty() && piece.specification().isEmpty() ? "r" : conversion;
      }
      if (code.isBlank()) {
        throw PythonError.fatal(
                "an f-string has empty braces; write {{}} for the braces themselves")
            .at(line);
      }
      Tokens tokens = new Tokens(Lexer.tokens("(" + code + ")", line));
      Expr value = new ExpressionParser(tokens, budget).expression();
      Expr specification = parse(new Token(token.kind(), piece.specification(), line), budget);
      parts.add(new Expr.Field(value, conversion, specification, line));
    }
    budget.leave();
    return new Expr.Joined(parts);
  }

  private static Expr constant(String text) {
    return new Expr.Constant(Py.of(text));
  }

  static List<Piece> split(String text) {
    List<Piece> pieces = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    int i = 0;
    while (i < text.length()) {
      char c = text.charAt(i++);
      if (c != '{' && c != '}') {
        literal.append(c);
      } else if (i < text.length() && text.charAt(i) == c) {
        literal.append(text.charAt(i++));
      } else if (c == '}') {
        throw PythonError.value("a format string has a single '}'; write }} for the brace itself");
      } else {
        pieces.add(new Piece(false, literal.toString(), "", "", i));
        literal.setLength(0);
        i = field(text, i, pieces);
      }
    }
    if (!literal.isEmpty()) {
      pieces.add(new Piece(false, literal.toString(), "", "", i));
    }
    return pieces;
  }

  /** Adds the field that starts at {@code start}, and returns the position after it. */
  private static int field(String text, int start, List<Piece> pieces) {
    int depth = 0;
    int bang = -1;
    int colon = -1;
    for (int i = start; i < text.length(); i++) {
      char c = text.charAt(i);
      if (colon < 0 && (c == '\'' || c == '"')) {
        i = Math.max(i, text.indexOf(c, i + 1));
      } else if (c == '}' && depth == 0) {
        int conversionEnd = colon < 0 ? i : colon;
        pieces.add(
            new Piece(
                true,
                text.substring(start, bang < 0 ? conversionEnd : bang),
                bang < 0 ? "" : text.substring(bang + 1, conversionEnd),
                colon < 0 ? "" : text.substring(colon + 1, i),
                start));
        return i + 1;
      } else if (c == '(' || c == '[' || c == '{') {
        depth++;
      } else if (c == ')' || c == ']' || c == '}') {
        depth--;
      } else if (depth == 0 && colon < 0) {
        bang = c == '!' && !text.startsWith("!=", i) ? i : bang;
        colon = c == ':' ? i : colon;
      }
    }
    throw PythonError.value("a format string has an unclosed '{'; write {{ for the brace itself");
  }
}
