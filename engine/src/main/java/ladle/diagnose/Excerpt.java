package ladle.diagnose;

import java.util.ArrayList;
import java.util.List;

/** A line that may be the error, with the lines around it, which grow as the log is read on. */
final class Excerpt {
  static final int LINES_BEFORE = 30;
  private static final int LINES_AFTER = 30;

  private final List<LogLine> before;
  private final LogLine line;
  private final List<LogLine> after = new ArrayList<>();

  Excerpt(List<LogLine> before, LogLine line) {
    this.before = before;
    this.line = line;
  }

  void follow(LogLine next) {
    if (after.size() < LINES_AFTER) {
      after.add(next);
    }
  }

  LogLine line() {
    return line;
  }

  List<LogLine> after() {
    return after;
  }

  List<LogLine> all() {
    return around(LINES_BEFORE, LINES_AFTER);
  }

  List<LogLine> around(int linesBefore, int linesAfter) {
    List<LogLine> lines =
        new ArrayList<>(before.subList(Math.max(0, before.size() - linesBefore), before.size()));
    lines.add(line);
    lines.addAll(after.subList(0, Math.min(after.size(), linesAfter)));
    return lines;
  }
}
