package ladle.build.source;

import java.util.List;

/**
 * One change to a file. Lines are bytes as ISO-8859-1 and keep their line ends.
 *
 * @param oldStart the first line's index before the change, from 0
 * @param patchLine where it begins in the patch, for messages
 */
record Hunk(int oldStart, List<Line> lines, int patchLine) {
  /** {@code mark} is a space for context, '-' or '+'. */
  record Line(char mark, String text) {
    Line withoutLineEnd() {
      return new Line(mark, text.substring(0, text.length() - (text.endsWith("\n") ? 1 : 0)));
    }
  }

  /** The lines that the file must have. */
  List<String> before() {
    return lines.stream().filter(line -> line.mark() != '+').map(Line::text).toList();
  }

  int leadingContext() {
    return (int) lines.stream().takeWhile(line -> line.mark() == ' ').count();
  }

  int trailingContext() {
    int count = 0;
    while (count < lines.size() && lines.get(lines.size() - 1 - count).mark() == ' ') {
      count++;
    }
    return count;
  }

  Hunk reversed() {
    return new Hunk(
        oldStart,
        lines.stream()
            .map(
                line ->
                    new Line(
                        line.mark() == ' ' ? ' ' : line.mark() == '+' ? '-' : '+', line.text()))
            .toList(),
        patchLine);
  }
}
