package ladle.dsl.language;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import ladle.model.Location;
import org.codehaus.groovy.syntax.SyntaxException;

/** Words the parser's complaints, which often point at a block's start and not at the slip. */
final class SyntaxMistakes {
  private static final String OPENERS = "([{";
  private static final String CLOSERS = ")]}";
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)//[^\\n]*+|/\\*.*?\\*/|'''.*?'''|\"\"\".*?\"\"\"|'(?:[^'\\\\\\n]++|\\\\.)*+'"
              + "|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|(?<=[~(,])\\s*+/(?:[^/\\\\\\n]++|\\\\.)++/"
              + "|[\\[\\](){}'\"\u2018\u2019\u201c\u201d\u00a0]");

  private SyntaxMistakes() {}

  static Failure explain(Path file, String text, SyntaxException error) {
    Optional<Failure> unbalanced = unbalanced(file, text);
    if (unbalanced.isPresent()) {
      return unbalanced.get();
    }
    String message =
        error
            .getOriginalMessage()
            .replaceAll("(?s) @ line \\d+, column \\d+.*", "")
            .replaceAll("(?s)^Unexpected input: .*", "unexpected text")
            .lines()
            .findFirst()
            .orElse("");
    Location where = Location.in(file, text, error.getLine(), error.getStartColumn());
    String fix =
        message.startsWith("unexpected") ? "look for a missing comma, colon or bracket" : null;
    if (where.lineText().strip().startsWith("#")) {
      fix = "comments start with //";
    } else if (where.lineText().contains("\\") || where.lineText().matches(".*\".*\\$[^{\\w].*")) {
      fix = "inside quotes write \\\\ for a backslash, and inside \"…\" write \\$ for a dollar";
    }
    return Failure.request("syntax error: " + message).at(where).withFix(fix);
  }

  /** The first quote or bracket that has no partner. */
  private static Optional<Failure> unbalanced(Path file, String text) {
    Deque<Integer> open = new ArrayDeque<>();
    Matcher token = TOKEN.matcher(text);
    while (token.find()) {
      char c = text.charAt(token.start());
      if (token.end() - token.start() > 1) {
        continue;
      }
      if (OPENERS.indexOf(c) >= 0) {
        open.push(token.start());
      } else if (c == '\'' || c == '"') {
        return mistake(
            file, text, token.start(), "this text is never closed", "add " + c + " at its end");
      } else if (CLOSERS.indexOf(c) < 0) {
        return mistake(
            file, text, token.start(), "this is a typographic quote or space", "type a plain one");
      } else if (open.isEmpty()) {
        return mistake(file, text, token.start(), "this " + c + " closes nothing", "remove it");
      } else if (closerOf(text.charAt(open.getFirst())) == c) {
        open.pop();
      } else {
        break;
      }
    }
    if (open.isEmpty()) {
      return Optional.empty();
    }
    char opener = text.charAt(open.getFirst());
    return mistake(
        file,
        text,
        open.getFirst(),
        "this " + opener + " is never closed",
        "add the matching " + closerOf(opener));
  }

  private static char closerOf(char opener) {
    return CLOSERS.charAt(OPENERS.indexOf(opener));
  }

  private static Optional<Failure> mistake(
      Path file, String text, int offset, String what, String fix) {
    int line = (int) text.substring(0, offset + 1).lines().count();
    int column = offset - text.lastIndexOf('\n', offset);
    return Optional.of(
        Failure.request("syntax error: " + what)
            .at(Location.in(file, text, line, column))
            .withFix(fix));
  }
}
