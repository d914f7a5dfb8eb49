package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import ladle.model.Failure;

/** A build's log. Commands append to the same file by themselves, so it is never held open. */
record BuildLog(Path file, Secrets secrets) {
  void line(String text) {
    try {
      Files.write(
          file,
          (secrets.mask(text) + "\n").getBytes(UTF_8),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw Failure.io("write the log " + file, e);
    }
  }

  /** Moves the other's text to its end. */
  void absorb(BuildLog other) throws IOException {
    try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
      Files.copy(other.file, out);
    }
    Files.delete(other.file);
  }

  long size() throws IOException {
    return Files.size(file);
  }
}
