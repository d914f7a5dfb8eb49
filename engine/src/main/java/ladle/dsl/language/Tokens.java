package ladle.dsl.language;

import java.util.List;
import ladle.dsl.language.Node.Position;

/** The tokens of a script, and how far {@link QuickParser} has read them. */
final class Tokens {
  static final String NAME = "a name";
  static final String NUMBER = "a number";
  static final String TEXT = "a text";

  /** The part of a text before an interpolated value. The last part is a {@link #TEXT}. */
  static final String TEXT_BEFORE_VALUE = "a text's part";

  static final String NEWLINE = "\n";
  static final String END = "the end";

  /** A keyword or a symbol is its own kind. */
  record Token(String kind, String text, Position at, boolean isWord) {}

  /** Gives the script up to Groovy's parser. */
  static final class Unsure extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsure() {
      super(null, null, false, false);
    }
  }

  private final Token[] all;
  private int next;

  Tokens(List<Token> all) {
    this.all = all.toArray(new Token[0]);
  }

  static void require(boolean sure) {
    if (!sure) {
      throw new Unsure();
    }
  }

  Token peek(int ahead) {
    return next + ahead < all.length ? all[next + ahead] : all[all.length - 1];
  }

  String kind(int ahead) {
    return peek(ahead).kind();
  }

  Position at() {
    return all[next].at();
  }

  boolean is(String kind) {
    return all[next].kind().equals(kind);
  }

  Token take() {
    require(next < all.length - 1);
    return all[next++];
  }

  Token take(String kind) {
    require(is(kind));
    return take();
  }

  boolean skip(String kind) {
    boolean found = is(kind);
    next += found ? 1 : 0;
    return found;
  }

  /** Several line ends are one token. */
  void skipNewline() {
    skip(NEWLINE);
  }

  /** The next token that is not a line's end. */
  String kindAfterNewline() {
    return is(NEWLINE) ? kind(1) : all[next].kind();
  }

  boolean skipSeparators() {
    int before = next;
    while (is(NEWLINE) || is(";")) {
      next++;
    }
    return next > before;
  }
}
