package ladle.diagnose;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import ladle.fs.Compression;
import ladle.model.Failure;

/**
 * Cuts a log into lines of bounded length, free of colour codes and control characters. A carriage
 * return or an overlong line starts a new piece with the same line number.
 */
final class LogLines {
  /** Hears each piece that is not empty; the bytes are valid only during the call. */
  interface Listener {
    void line(long number, byte[] bytes, int length);
  }

  /** How far into a terminal's escape sequence the reader is. */
  private enum Escape {
    NONE,
    BEGUN,
    UNTIL_LETTER,
    UNTIL_TERMINATOR
  }

  private static final int LONGEST_PIECE = 2048;

  /** Pieces of one line overlap, so that a message that is cut in one is whole in the next. */
  private static final int OVERLAP = 256;

  private static final int BLOCK = 1 << 16;
  private static final byte ESCAPE = 27;
  private static final byte BELL = 7;

  private final Listener listener;
  private final byte[] piece = new byte[LONGEST_PIECE];
  private int length;
  private long number = 1;
  private Escape escape = Escape.NONE;

  private LogLines(Listener listener) {
    this.listener = listener;
  }

  /**
   * Passes on what follows the first {@code fromByte} bytes; returns false if the log is cut off.
   */
  static boolean read(InputStream log, long fromByte, Listener listener) throws IOException {
    LogLines lines = new LogLines(listener);
    byte[] block = new byte[BLOCK];
    long toSkip = fromByte;
    try (InputStream in = Compression.decodeAny(log)) {
      for (int count = in.read(block); count >= 0; count = in.read(block)) {
        int skipped = (int) Math.min(toSkip, count);
        toSkip -= skipped;
        lines.count(block, skipped);
        lines.take(block, skipped, count);
        if (Thread.currentThread().isInterrupted()) {
          throw Failure.work("interrupted while reading the log");
        }
      }
      return true;
    } catch (EOFException cutOff) {
      return false;
    } finally {
      lines.flush();
    }
  }

  /** Whether text that begins this far from a piece's end may be cut short, and will come again. */
  static boolean recursInNextPiece(int pieceLength, int distanceToEnd) {
    return pieceLength == LONGEST_PIECE && distanceToEnd < OVERLAP * 3 / 4;
  }

  private void count(byte[] block, int end) {
    for (int at = 0; at < end; at++) {
      if (block[at] == '\n') {
        number++;
      }
    }
  }

  private void take(byte[] block, int start, int end) {
    int at = start;
    while (at < end) {
      if (escape == Escape.NONE) {
        int from = at;
        int limit = Math.min(end, at + LONGEST_PIECE - length);
        while (at < limit && (block[at] & 0xe0) != 0) {
          at++;
        }
        System.arraycopy(block, from, piece, length, at - from);
        length += at - from;
        if (length == LONGEST_PIECE) {
          carryOver();
          continue;
        }
      }
      if (at < end) {
        takeControl(block[at++]);
      }
    }
  }

  private void takeControl(byte next) {
    if (next == '\n' || next == '\r') {
      flush();
      escape = Escape.NONE;
      number += next == '\n' ? 1 : 0;
    } else if (next == ESCAPE) {
      escape = Escape.BEGUN;
    } else if (escape == Escape.BEGUN) {
      escape =
          switch (next) {
            case '[', '(' -> Escape.UNTIL_LETTER;
            case ']' -> Escape.UNTIL_TERMINATOR;
            default -> Escape.NONE;
          };
    } else if (escape == Escape.UNTIL_LETTER ? next >= '@' : next == BELL) {
      escape = Escape.NONE;
    } else if (escape == Escape.NONE && next == '\t') {
      piece[length++] = ' ';
    }
  }

  private void carryOver() {
    listener.line(number, piece, length);
    System.arraycopy(piece, length - OVERLAP, piece, 0, OVERLAP);
    Arrays.fill(piece, 0, 3, (byte) '.');
    length = OVERLAP;
  }

  private void flush() {
    if (length > 0) {
      listener.line(number, piece, length);
      length = 0;
    }
  }
}
