package ladle.fs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import ladle.model.Internal;

/** Changes what a name stands for in one step, so that no reader sees half of a file. */
@Internal
public final class Atomic {
  /** Makes the file that will take another's place. */
  @Internal
  public interface Draft {
    void writeTo(Path draft) throws IOException;
  }

  private Atomic() {}

  /** If the draft fails, the file stays as it was and nothing is left beside it. */
  public static void replace(Path file, Draft draft) throws IOException {
    // Module tools pass over a name that starts with a dot or ends in a tilde.
    String token = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    Path next = file.resolveSibling("." + file.getFileName() + "." + token + "~");
    try {
      draft.writeTo(next);
      rename(next, file);
    } finally {
      Files.deleteIfExists(next);
    }
  }

  /** Whether a file of this name is a draft, as a killed writer leaves. */
  public static boolean isDraft(String name) {
    return name.matches("\\..+\\.\\p{XDigit}{16}~");
  }

  /** Both must be on one file system. */
  public static void rename(Path from, Path to) throws IOException {
    Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
  }
}
