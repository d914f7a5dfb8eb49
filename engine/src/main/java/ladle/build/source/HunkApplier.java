package ladle.build.source;

import java.util.List;

/** Applies a file's hunks where GNU patch would: at the nearest offset, with the least fuzz. */
final class HunkApplier {
  private static final int MOST_FUZZ = 2;

  private final String fileName;
  private final List<String> original;

  /** The lines without their ends, which do not count in matching. */
  private final List<String> bare;

  private final List<String> log;
  private final StringBuilder result = new StringBuilder();
  private int copied;
  private int offset;

  HunkApplier(String fileName, String text, List<String> log) {
    this.fileName = fileName;
    this.original = PatchLines.split(text);
    this.bare = original.stream().map(PatchLines::chomp).toList();
    this.log = log;
  }

  String apply(List<Hunk> hunks) throws Rejected {
    for (int i = 0; i < hunks.size(); i++) {
      apply(hunks.get(i), i + 1);
    }
    copyUpTo(original.size());
    return result.toString();
  }

  private void apply(Hunk hunk, int number) throws Rejected {
    int context = Math.max(hunk.leadingContext(), hunk.trailingContext());
    for (int fuzz = 0; fuzz <= Math.min(MOST_FUZZ, context); fuzz++) {
      int at = locate(hunk, fuzz);
      if (at >= 0) {
        offset = at - hunk.oldStart();
        if (offset != 0 || fuzz > 0) {
          log.add(
              "  hunk %d applied at line %d (offset %d, fuzz %d)"
                  .formatted(number, at + 1, offset, fuzz));
        }
        splice(hunk, at);
        return;
      }
      Hunk reversed = hunk.reversed();
      if (number == 1 && !reversed.before().isEmpty() && locate(reversed, fuzz) >= 0) {
        throw new Rejected(
            hunk.patchLine(), "hunk 1 of " + fileName + " is already applied, or reversed");
      }
    }
    throw new Rejected(
        hunk.patchLine(),
        "hunk %d does not match %s near line %d".formatted(number, fileName, hunk.oldStart() + 1));
  }

  /** Where the hunk's first line lies in the file, or -1. */
  private int locate(Hunk hunk, int fuzz) {
    List<String> wanted = hunk.before().stream().map(PatchLines::chomp).toList();
    int guess = hunk.oldStart() + offset;
    if (wanted.isEmpty()) {
      return Math.max(copied, Math.min(guess, original.size()));
    }
    int leading = hunk.leadingContext();
    int trailing = hunk.trailingContext();
    int skipFirst = fuzz + leading - Math.max(leading, trailing);
    int skipLast = fuzz + trailing - Math.max(leading, trailing);
    // Less context on one side means that the hunk was made at that end of the file.
    if (skipFirst < 0 && hunk.oldStart() == 0) {
      return copied <= leading && matches(wanted, 0, 0, skipLast) ? 0 : -1;
    }
    skipFirst = Math.max(0, skipFirst);
    int lowest = Math.max(0, copied - leading);
    int highest = original.size() - wanted.size() + Math.max(0, skipLast);
    if (skipLast < 0) {
      return highest >= lowest && matches(wanted, highest, skipFirst, 0) ? highest : -1;
    }
    guess = Math.max(lowest, Math.min(guess, highest));
    for (int away = 0; guess + away <= highest || guess - away >= lowest; away++) {
      if (guess + away <= highest && matches(wanted, guess + away, skipFirst, skipLast)) {
        return guess + away;
      }
      if (guess - away >= lowest && matches(wanted, guess - away, skipFirst, skipLast)) {
        return guess - away;
      }
    }
    return -1;
  }

  private boolean matches(List<String> wanted, int at, int skipFirst, int skipLast) {
    for (int i = skipFirst; i < wanted.size() - skipLast; i++) {
      if (at + i >= bare.size() || !bare.get(at + i).equals(wanted.get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Context stays as the file has it, and new lines end as the file's do. */
  private void splice(Hunk hunk, int at) {
    List<String> before = hunk.before();
    String fileEnd = at < original.size() && original.get(at).endsWith("\r\n") ? "\r\n" : "\n";
    boolean sameEnds = before.isEmpty() || before.get(0).endsWith("\r\n") == fileEnd.equals("\r\n");
    int position = at;
    for (Hunk.Line line : hunk.lines()) {
      if (line.mark() == ' ') {
        position++;
        continue;
      }
      copyUpTo(position);
      if (line.mark() == '-') {
        copied = ++position;
      } else {
        boolean asWritten = sameEnds || !line.text().endsWith("\n");
        append(asWritten ? line.text() : PatchLines.chomp(line.text()) + fileEnd);
      }
    }
  }

  private void copyUpTo(int end) {
    for (; copied < Math.min(end, original.size()); copied++) {
      append(original.get(copied));
    }
  }

  private void append(String line) {
    if (!result.isEmpty() && result.charAt(result.length() - 1) != '\n') {
      result.append('\n');
    }
    result.append(line);
  }
}
