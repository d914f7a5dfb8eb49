package ladle.diagnose;

/**
 * A line of a log, or a piece of an overlong one.
 *
 * @param focus where in the text the telling part begins
 */
record LogLine(long number, String text, int focus) {
  private static final int LONGEST_SHOWN = 400;

  /** At most a few terminal lines of it. */
  String shown() {
    if (text.length() <= LONGEST_SHOWN) {
      return text.stripTrailing();
    }
    int start = Math.max(0, focus - LONGEST_SHOWN / 3);
    int end = Math.min(text.length(), start + LONGEST_SHOWN);
    return (start > 0 ? "…" : "") + text.substring(start, end) + (end < text.length() ? "…" : "");
  }
}
