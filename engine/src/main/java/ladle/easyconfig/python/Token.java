package ladle.easyconfig.python;

/** A word of a program. The text of a string is its content, with escapes already read. */
record Token(Kind kind, String text, int line) {
  enum Kind {
    NAME,
    /** An operator, a bracket or a keyword. */
    SYMBOL,
    NUMBER,
    STRING,
    /** An f-string, whose text still has its escapes. */
    FORMAT,
    RAW_FORMAT,
    NEWLINE,
    INDENT,
    DEDENT,
    END
  }

  boolean is(String symbol) {
    return kind == Kind.SYMBOL && text.equals(symbol);
  }

  boolean isString() {
    return kind == Kind.STRING || kind == Kind.FORMAT || kind == Kind.RAW_FORMAT;
  }

  String describe() {
    return switch (kind) {
      case NAME, SYMBOL, NUMBER -> "'" + text + "'";
      case STRING, FORMAT, RAW_FORMAT -> "a string";
      case NEWLINE -> "the end of the line";
      case INDENT -> "an indented line";
      case DEDENT -> "the end of the block";
      case END -> "the end of the file";
    };
  }
}
