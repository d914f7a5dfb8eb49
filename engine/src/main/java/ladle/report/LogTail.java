package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import ladle.model.Failure;

/** Reads the end of a log of any size. */
final class LogTail {
  static final int MOST_LINES = 200;
  private static final int MOST_BYTES = 48 * 1024;

  private LogTail() {}

  static List<String> of(Path log) {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      long start = Math.max(0, file.length() - MOST_BYTES);
      byte[] bytes = new byte[(int) Math.min(MOST_BYTES, file.length() - start)];
      file.seek(start);
      file.readFully(bytes);
      // A line that was cut could start with the rest of a secret, which masking would not know.
      List<String> lines = new String(bytes, UTF_8).lines().skip(start > 0 ? 1 : 0).toList();
      return last(lines, MOST_LINES);
    } catch (IOException e) {
      return List.of("(the log cannot be read: " + Failure.reason(e) + ")");
    }
  }

  static List<String> last(List<String> lines, int count) {
    return lines.subList(Math.max(0, lines.size() - count), lines.size());
  }
}
