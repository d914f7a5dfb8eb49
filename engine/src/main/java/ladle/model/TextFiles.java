package ladle.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads the text files that users type. */
public final class TextFiles {
  private TextFiles() {}

  /** The file's UTF-8 text with plain line ends and no byte order mark. */
  public static String read(Path file, int mostBytes) {
    byte[] bytes;
    // A plan reads thousands of files, and a channel costs a fresh JVM several times as much.
    try (InputStream in = new FileInputStream(file.toFile())) {
      bytes = in.readNBytes(mostBytes + 1);
    } catch (IOException e) {
      throw Failure.request(
          file.toFile().exists() ? "cannot read " + e.getMessage() : file + " does not exist");
    }
    if (bytes.length > mostBytes) {
      throw Failure.request("the file is larger than the limit of " + mostBytes / 1024 + " KiB")
          .at(Location.of(file));
    }
    String text = new String(bytes, UTF_8);
    if (!Arrays.equals(text.getBytes(UTF_8), bytes)) {
      throw Failure.request("the file is not UTF-8 text")
          .at(Location.of(file))
          .withFix("save it as UTF-8");
    }
    return (text.startsWith("\uFEFF") ? text.substring(1) : text)
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }
}
