package ladle.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The comment at the top of a module file by which Ladle tells its own from everyone else's. */
public final class ModuleMark {
  private static final String OPENING = "Written by Ladle for ";
  private static final String CLOSING = ". Edits are lost when it is regenerated.";
  private static final int HEAD_BYTES = 64;
  private static final int MARK_BYTES = 512;

  private ModuleMark() {}

  /** The comment's text, which must be the first thing after a Tcl module's magic line. */
  public static String of(ModuleName module) {
    return OPENING + module + CLOSING;
  }

  /** False also for a file that is missing or cannot be read. */
  public static boolean isOn(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return isOn(new String(in.readNBytes(HEAD_BYTES), ISO_8859_1));
    } catch (IOException e) {
      return false;
    }
  }

  public static boolean isOn(String content) {
    return content.startsWith("-- " + OPENING) || content.startsWith("#%Module\n# " + OPENING);
  }

  /** The installation for which Ladle wrote the file, if it did. */
  @Internal
  public static Optional<String> ownerOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(MARK_BYTES), ISO_8859_1);
      int end = head.indexOf(CLOSING);
      return isOn(head) && end > 0
          ? Optional.of(head.substring(head.indexOf(OPENING) + OPENING.length(), end))
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
