package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import ladle.model.Failure;

/** A build's log. Commands append to the same file by themselves, so it is never held open. */
record BuildLog(Path file) {
  void line(String text) {
    try {
      Files.write(
          file,
          (text + "\n").getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Failure.io("write the log " + file, e);
    }
  }

  long size() throws IOException {
    return Files.size(file);
  }

  /** Whether {@code text} stands anywhere after the first {@code offset} bytes. */
  boolean holds(String text, long offset) throws IOException {
    String wanted = new String(text.getBytes(UTF_8), ISO_8859_1);
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      String window = "";
      while (!window.contains(wanted)) {
        byte[] chunk = in.readNBytes(1 << 16);
        if (chunk.length == 0) {
          return false;
        }
        window =
            window.substring(Math.max(0, window.length() - wanted.length()))
                + new String(chunk, ISO_8859_1);
      }
      return true;
    }
  }

  /** The start of what follows the first {@code offset} bytes. */
  String excerpt(long offset, int bytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      return new String(in.readNBytes(bytes), UTF_8).strip();
    }
  }
}
