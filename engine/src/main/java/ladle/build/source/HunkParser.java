package ladle.build.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads hunks in the unified, context and normal formats. */
final class HunkParser {
  private static final String RANGE = "(\\d{1,9})(?:,(\\d{1,9}))?";
  private static final Pattern UNIFIED =
      Pattern.compile("@@ -" + RANGE + " ?\\+" + RANGE + " ?@.*", Pattern.DOTALL);
  private static final Pattern CONTEXT_OLD = Pattern.compile("\\*\\*\\* " + RANGE + " \\*+");
  private static final Pattern CONTEXT_NEW = Pattern.compile("--- " + RANGE + " -+");
  private static final Pattern NORMAL = Pattern.compile(RANGE + "([acd])" + RANGE);

  /** Editors and mailers drop blank lines at the end, so GNU patch assumes up to this many. */
  private static final int MOST_LOST_LINES = 3;

  private final PatchLines in;

  HunkParser(PatchLines in) {
    this.in = in;
  }

  /** Under the header of another format, what looks like a normal hunk is stray text. */
  boolean isAtHunk(boolean mayBeNormal) {
    String line = in.peek(0);
    return line.startsWith("@@ -")
        || (line.startsWith("********") && CONTEXT_OLD.matcher(in.peek(1)).matches())
        || (mayBeNormal && NORMAL.matcher(line).matches() && in.peek(1).matches("(?s)[<>]( .*)?"));
  }

  Hunk hunk() throws Rejected {
    int number = in.number();
    String header = in.takeHeader();
    if (header.startsWith("@")) {
      return unified(header, number);
    }
    return header.startsWith("*") ? context(number) : normal(header, number);
  }

  private Hunk unified(String header, int number) throws Rejected {
    Matcher range = match(UNIFIED, header, number);
    int oldLeft = numberOr(range.group(2), 1);
    int newLeft = numberOr(range.group(4), 1);
    int start = Math.max(0, numberOr(range.group(1), 0) - (oldLeft == 0 ? 0 : 1));
    List<Hunk.Line> lines = new ArrayList<>();
    while (oldLeft > 0 || newLeft > 0) {
      if (in.atEnd() && oldLeft == newLeft && oldLeft <= MOST_LOST_LINES && !lines.isEmpty()) {
        lines.addAll(Collections.nCopies(oldLeft, new Hunk.Line(' ', "\n")));
        break;
      }
      // Editors also drop the space that marks a context line, when it is blank or starts with a
      // tab.
      boolean unmarked = in.peek(0).isEmpty() || in.peek(0).startsWith("\t");
      char mark = unmarked ? ' ' : in.peek(0).charAt(0);
      oldLeft -= mark == '+' ? 0 : 1;
      newLeft -= mark == '-' ? 0 : 1;
      if (in.atEnd() || " +-".indexOf(mark) < 0 || oldLeft < 0 || newLeft < 0) {
        throw new Rejected(
            number, "the hunk does not have the number of lines that its header states");
      }
      lines.add(take(mark, unmarked ? 0 : 1));
    }
    return new Hunk(start, lines, number);
  }

  private Hunk context(int number) throws Rejected {
    Matcher oldRange = match(CONTEXT_OLD, in.takeHeader(), number);
    Deque<Hunk.Line> before = half(oldRange, " -!");
    Matcher newRange = match(CONTEXT_NEW, in.peek(0), in.number());
    in.skip();
    boolean newHalfGiven =
        before.stream().anyMatch(line -> line.mark() == '!')
            || in.peek(0).matches("(?s)[ +] .*|\\+");
    Deque<Hunk.Line> after = newHalfGiven ? half(newRange, " +!") : new ArrayDeque<>();
    List<Hunk.Line> lines = new ArrayList<>();
    while (!before.isEmpty() || !after.isEmpty()) {
      if (!before.isEmpty() && before.getFirst().mark() != ' ') {
        lines.add(new Hunk.Line('-', before.removeFirst().text()));
      } else if (!after.isEmpty() && after.getFirst().mark() != ' ') {
        lines.add(new Hunk.Line('+', after.removeFirst().text()));
      } else {
        // A half with no change of its own is left out, so context may come from either.
        lines.add((before.isEmpty() ? after : before).getFirst());
        before.pollFirst();
        after.pollFirst();
      }
    }
    boolean onlyAdds = lines.stream().allMatch(line -> line.mark() == '+');
    return new Hunk(
        Math.max(0, numberOr(oldRange.group(1), 0) - (onlyAdds ? 0 : 1)), lines, number);
  }

  private Deque<Hunk.Line> half(Matcher range, String marks) {
    Deque<Hunk.Line> lines = new ArrayDeque<>();
    int count = length(range.group(1), range.group(2));
    while (lines.size() < count && !in.atEnd() && !CONTEXT_NEW.matcher(in.peek(0)).matches()) {
      char mark = (in.peek(0) + " ").charAt(0);
      if (marks.indexOf(mark) < 0) {
        break;
      }
      lines.add(take(mark, 2));
    }
    return lines;
  }

  private Hunk normal(String header, int number) throws Rejected {
    Matcher range = match(NORMAL, header, number);
    String command = range.group(3);
    List<Hunk.Line> lines = new ArrayList<>();
    if (!command.equals("a")) {
      takeAll(lines, "<", '-', length(range.group(1), range.group(2)));
    }
    if (command.equals("c")) {
      in.skip();
    }
    if (!command.equals("d")) {
      takeAll(lines, ">", '+', length(range.group(4), range.group(5)));
    }
    return new Hunk(
        Math.max(0, numberOr(range.group(1), 0) - (command.equals("a") ? 0 : 1)), lines, number);
  }

  private void takeAll(List<Hunk.Line> lines, String written, char mark, int count)
      throws Rejected {
    for (int i = 0; i < count; i++) {
      if (!in.peek(0).startsWith(written)) {
        throw new Rejected(in.number(), "a line that starts with " + written + " is missing");
      }
      lines.add(take(mark, 2));
    }
  }

  private Hunk.Line take(char mark, int markWidth) {
    Hunk.Line line = new Hunk.Line(mark, in.takeText(markWidth));
    if (in.peek(0).startsWith("\\")) {
      in.skip();
      return line.withoutLineEnd();
    }
    return line;
  }

  private static Matcher match(Pattern pattern, String line, int number) throws Rejected {
    Matcher matcher = pattern.matcher(line);
    if (!matcher.matches()) {
      throw new Rejected(number, "the hunk's header is malformed");
    }
    return matcher;
  }

  private static int length(String first, @Nullable String last) {
    return numberOr(last, Integer.parseInt(first)) - Integer.parseInt(first) + 1;
  }

  private static int numberOr(@Nullable String digits, int otherwise) {
    return digits == null ? otherwise : Integer.parseInt(digits);
  }
}
