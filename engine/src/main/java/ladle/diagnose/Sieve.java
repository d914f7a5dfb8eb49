package ladle.diagnose;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells in one pass over a line which of many patterns can match it, by the plain text that each
 * must contain. Nearly every line of a log then costs no regular expression at all.
 */
final class Sieve {
  /** A cue is looked up by its last bytes; a pattern with a shorter one is always tried. */
  private static final int KEY_LENGTH = 4;

  private static final int TABLE_BITS = 16;
  private static final int CASE_BIT = 0x20;

  private record Cue(String text, int pattern, @Nullable Cue next) {}

  private final @Nullable Cue[] table = new Cue[1 << TABLE_BITS];
  private final BitSet always = new BitSet();
  private final BitSet candidates = new BitSet();

  Sieve(List<LinePattern> patterns) {
    for (int index = 0; index < patterns.size(); index++) {
      String text = patterns.get(index).cue();
      int key = 0;
      for (byte next : text.getBytes(ISO_8859_1)) {
        key = (key << Byte.SIZE) | ((next | CASE_BIT) & 0xff);
      }
      if (text.length() < KEY_LENGTH) {
        always.set(index);
      } else {
        table[slot(key)] = new Cue(text, index, table[slot(key)]);
      }
    }
  }

  /** The indexes of the patterns that are worth trying; valid until the next call. */
  BitSet candidates(byte[] line, int length) {
    candidates.clear();
    candidates.or(always);
    @Nullable Cue[] cues = table;
    int key = 0;
    for (int at = 0; at < length; at++) {
      key = (key << Byte.SIZE) | ((line[at] | CASE_BIT) & 0xff);
      for (Cue cue = cues[slot(key)]; cue != null; cue = cue.next()) {
        if (endsWith(line, at + 1, cue.text())) {
          candidates.set(cue.pattern());
        }
      }
    }
    return candidates;
  }

  private static int slot(int key) {
    return (key * 0x9E3779B1) >>> (Integer.SIZE - TABLE_BITS);
  }

  private static boolean endsWith(byte[] line, int end, String text) {
    int start = end - text.length();
    boolean same = start >= 0;
    for (int at = 0; same && at < text.length(); at++) {
      same = (line[start + at] | CASE_BIT) == (text.charAt(at) | CASE_BIT);
    }
    return same;
  }
}
