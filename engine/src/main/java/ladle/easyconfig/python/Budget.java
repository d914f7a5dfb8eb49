package ladle.easyconfig.python;

import java.util.Map;

/**
 * The time and memory that one program may use. Both are counted in units of work, so a file passes
 * or fails alike on every machine.
 */
final class Budget {
  static final int MAX_DEPTH = 200;
  private static final long MAX_STEPS = 5_000_000;
  private static final long MAX_BYTES = 64L << 20;
  private static final int BYTES_PER_ITEM = 32;
  private static final int CHARACTERS_PER_STEP = 32;

  private long steps;
  private long bytes;
  private int depth;

  void spend(long count) {
    steps += count;
    if (steps > MAX_STEPS) {
      throw PythonError.fatal("evaluation takes too long: stopped after " + MAX_STEPS + " steps");
    }
  }

  /** Pays for reading through a text. */
  void scan(long characters) {
    spend(characters / CHARACTERS_PER_STEP);
  }

  /** Pays for a new text. Call it before making one that may be much larger than its inputs. */
  void allocateText(long characters) {
    if (characters > MAX_BYTES - bytes) {
      throw PythonError.fatal(
          "evaluation takes too much memory: stopped at " + (MAX_BYTES >> 20) + " MB");
    }
    bytes += Math.max(0, characters);
  }

  void allocateItems(long count) {
    allocateText(Math.min(count, MAX_BYTES) * BYTES_PER_ITEM);
  }

  Py.Str text(String text) {
    allocateText(text.length());
    return Py.of(text);
  }

  void enter() {
    if (depth == MAX_DEPTH) {
      throw PythonError.fatal("nested more than " + MAX_DEPTH + " levels deep");
    }
    depth++;
  }

  void leave() {
    depth--;
  }

  /**
   * Pays for a walk over all of a value. A list may contain itself, or share parts so that it is
   * exponentially larger than its memory; once this returns, it is safe to print, hash or compare.
   */
  <T extends Py> T weigh(T value) {
    spend(1);
    if (value instanceof Py.Str text) {
      scan(text.str().length() * 4L);
    } else if (value instanceof Py.Seq sequence) {
      enter();
      for (Py item : sequence.items()) {
        weigh(item);
      }
      leave();
    } else if (value instanceof Py.Dict dict) {
      enter();
      for (Map.Entry<Py, Py> entry : dict.entries().entrySet()) {
        weigh(entry.getKey());
        weigh(entry.getValue());
      }
      leave();
    } else if (value instanceof Py.Method method) {
      weigh(method.receiver());
    }
    return value;
  }
}
