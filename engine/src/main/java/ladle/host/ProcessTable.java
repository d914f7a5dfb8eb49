package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The processes of this host, as /proc shows them. */
final class ProcessTable {
  /** {@code startTicks} tells a process from a later one with the same id. */
  record Entry(long pid, long parent, long session, long startTicks) {}

  private static final String SCHED_IDLE = "5";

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
    String[] fields = statFields(stat);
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

  /**
   * Makes a new session as polite as Ladle is, and returns false if that must be tried again. Where
   * the kernel shares the CPU among sessions, as Debian's does, nice counts only within one.
   */
  static boolean passOnNiceness(long leader) {
    String[] own = statFields(read("self/stat"));
    int nice = own[38].equals(SCHED_IDLE) ? 19 : Integer.parseInt(own[16]);
    File group = new File("/proc/" + leader + "/autogroup");
    if (nice <= 0 || !group.exists()) {
      return true;
    }
    // Until it has left it, the process is in the session of the user's shell.
    if (entry(Long.toString(leader)).filter(entry -> entry.session() == leader).isEmpty()) {
      return false;
    }
    try (OutputStream out = new FileOutputStream(group)) {
      out.write(Integer.toString(nice).getBytes(ISO_8859_1));
      return true;
    } catch (IOException tooOften) {
      return false;
    }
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

  /** Those after the program's name, which may hold any character. */
  private static String[] statFields(String stat) {
    return stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ");
  }
}
