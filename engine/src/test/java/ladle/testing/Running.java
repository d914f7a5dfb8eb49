package ladle.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Looks for a build's processes from outside. */
public final class Running {
  private Running() {}

  /** The id that a script wrote with {@code echo $$ > FILE}, once it is there. */
  public static long pidIn(Path file) {
    Site.await(file + " is written", () -> Files.exists(file) && Site.read(file).endsWith("\n"));
    return Long.parseLong(Site.read(file).strip());
  }

  /** A container's first process may never collect orphans, so zombies count as ended. */
  public static boolean isAlive(long pid) {
    try {
      return !Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
    } catch (IOException gone) {
      return false;
    }
  }
}
