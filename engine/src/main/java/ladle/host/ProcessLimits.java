package ladle.host;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The CPUs and memory that this process may use. Java 17 reads only a process's own cgroup, whereas
 * Slurm and systemd put their limits on its ancestors.
 */
final class ProcessLimits {
  private static final long UNLIMITED = Long.MAX_VALUE;

  private final KernelFiles files;

  ProcessLimits(KernelFiles files) {
    this.files = files;
  }

  int cpus() {
    BitSet allowed =
        cpuList(files.fields("/proc/self/status", ':').getOrDefault("Cpus_allowed_list", ""));
    BitSet online = cpuList(files.text("/sys/devices/system/cpu/online"));
    if (allowed.intersects(online)) {
      allowed.and(online);
    }
    long cpus =
        allowed.isEmpty() ? Runtime.getRuntime().availableProcessors() : allowed.cardinality();
    for (String group : groups("cpu")) {
      String[] max = files.text(group + "/cpu.max").split(" ");
      cpus =
          Math.min(
              cpus,
              max.length == 2
                  ? quota(max[0], max[1])
                  : quota(
                      files.text(group + "/cpu.cfs_quota_us"),
                      files.text(group + "/cpu.cfs_period_us")));
    }
    return (int) cpus;
  }

  long memoryBytes() {
    String total = files.fields("/proc/meminfo", ':').getOrDefault("MemTotal", "");
    long kibibytes = KernelFiles.number(total.split(" ")[0], 0);
    long bytes = kibibytes > 0 ? kibibytes * 1024 : UNLIMITED;
    for (String group : groups("memory")) {
      for (String file : List.of("/memory.max", "/memory.high", "/memory.limit_in_bytes")) {
        long limit = KernelFiles.number(files.text(group + file), UNLIMITED);
        bytes = limit > 0 ? Math.min(bytes, limit) : bytes;
      }
    }
    return bytes;
  }

  private static long quota(String timeText, String periodText) {
    long time = KernelFiles.number(timeText, 0);
    long period = KernelFiles.number(periodText, 0);
    return time > 0 && period > 0 ? (time + period - 1) / period : UNLIMITED;
  }

  /** Reads a list such as 0-3,8. */
  private static BitSet cpuList(String list) {
    BitSet cpus = new BitSet();
    for (String range : list.split(",")) {
      String[] ends = range.split("-", -1);
      int first = (int) KernelFiles.number(ends[0], -1);
      int last = (int) KernelFiles.number(ends[ends.length - 1], -1);
      if (first >= 0 && last >= first) {
        cpus.set(first, last + 1);
      }
    }
    return cpus;
  }

  /** The folders of this process's cgroups and their ancestors, in versions 1 and 2. */
  private List<String> groups(String controller) {
    List<String> folders = new ArrayList<>();
    String[] mounts = files.text("/proc/self/mountinfo").split("\n");
    for (String line : files.text("/proc/self/cgroup").split("\n")) {
      String[] membership = line.split(":", 3);
      if (membership.length < 3) {
        continue;
      }
      boolean unified = membership[1].isEmpty();
      if (!unified && !lists(membership[1], controller)) {
        continue;
      }
      for (String mount : mounts) {
        if (mount.contains(unified ? " - cgroup2 " : " - cgroup ")) {
          String[] words = mount.split(" ");
          if (unified || lists(words[words.length - 1], controller)) {
            addAncestry(folders, words[4], words[3], membership[2]);
          }
        }
      }
    }
    return folders;
  }

  /** A container mounts only its own part of the hierarchy, which begins at {@code top}. */
  private static void addAncestry(
      List<String> folders, String mountPoint, String top, String group) {
    String folder = mountPoint;
    folders.add(folder);
    if (Path.of(group).startsWith(top) && !group.contains("/..")) {
      for (String name : group.substring(top.length()).split("/")) {
        if (!name.isEmpty()) {
          folder = folder + "/" + name;
          folders.add(folder);
        }
      }
    }
  }

  private static boolean lists(String commaSeparated, String word) {
    return List.of(commaSeparated.split(",")).contains(word);
  }
}
