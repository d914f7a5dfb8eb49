package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The processes of this host, as /proc shows them. */
final class ProcessTable {
  /** {@code startTicks} tells a process from a later one with the same id. */
  record Entry(long pid, long parent, long session, long startTicks) {}

  private ProcessTable() {}

  static Set<String> pids() {
    Set<String> pids = new HashSet<>();
    for (String name : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      if (Character.isDigit(name.charAt(0))) {
        pids.add(name);
      }
    }
    return pids;
  }

  /** Empty for a process that has ended, whether or not its parent has collected it. */
  static Optional<Entry> entry(String pid) {
    String stat = read(pid + "/stat");
    // The program's name comes before the last parenthesis, and may hold any character.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", 21);
    if (fields.length < 21 || (fields[0].equals("Z") && fields[17].equals("1"))) {
      return Optional.empty();
    }
    return Optional.of(
        new Entry(
            Long.parseLong(stat.substring(0, stat.indexOf(' '))),
            Long.parseLong(fields[1]),
            Long.parseLong(fields[3]),
            Long.parseLong(fields[19])));
  }

  static boolean hasInEnvironment(long pid, String assignment) {
    return ("\0" + read(pid + "/environ")).contains("\0" + assignment + "\0");
  }

  static long residentBytes(long pid) {
    String status = read(pid + "/status");
    int at = status.indexOf("VmRSS:");
    return at < 0
        ? 0
        : 1024 * Long.parseLong(status.substring(at + 6, status.indexOf("kB", at)).strip());
  }

  /** A file under /proc; empty if it is gone or belongs to someone else. */
  static String read(String file) {
    try (InputStream in = new FileInputStream("/proc/" + file)) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      in.transferTo(bytes);
      return bytes.toString(ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
