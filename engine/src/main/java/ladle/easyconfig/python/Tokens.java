package ladle.easyconfig.python;

import java.util.List;
import ladle.easyconfig.python.Token.Kind;

/** A parser's place among the tokens. */
final class Tokens {
  private final Token[] tokens;
  private int position;

  Tokens(List<Token> tokens) {
    this.tokens = tokens.toArray(new Token[0]);
  }

  Token peek() {
    return tokens[position];
  }

  Token afterNext() {
    return tokens[Math.min(position + 1, tokens.length - 1)];
  }

  Token next() {
    Token token = tokens[position];
    if (token.kind() != Kind.END) {
      position++;
    }
    return token;
  }

  boolean accept(String symbol) {
    boolean found = peek().is(symbol);
    if (found) {
      position++;
    }
    return found;
  }

  boolean accept(Kind kind) {
    boolean found = peek().kind() == kind;
    if (found) {
      next();
    }
    return found;
  }

  void expect(String symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  String name() {
    if (peek().kind() != Kind.NAME) {
      throw expected("a name");
    }
    return next().text();
  }

  PythonError expected(String what) {
    return PythonError.fatal("expected " + what + " but found " + peek().describe())
        .at(peek().line());
  }
}
