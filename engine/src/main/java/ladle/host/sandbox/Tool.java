package ladle.host.sandbox;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.KernelFiles;
import ladle.model.ShellWords;

/** The programs that can make a sandbox, the better one first. */
enum Tool {
  BUBBLEWRAP("bwrap") {
    @Override
    List<String> arguments(Shape shape, boolean asUser, String script) {
      List<String> words = new ArrayList<>(asUser ? List.of("--unshare-user") : List.of());
      if (shape.mounts().showing(Mounts.ROOT).writable()) {
        Collections.addAll(words, "--dev-bind", "/", "/");
      } else {
        Collections.addAll(words, "--ro-bind", "/", "/");
      }
      for (Mount mount : shape.mounts().inOrder()) {
        // Another version may be uninstalled at this very moment.
        String flag = mount.writable() ? "--dev-bind" : "--ro-bind";
        words.add(mount.isInPlace() ? flag + "-try" : flag);
        Collections.addAll(words, mount.source().toString(), mount.target().toString());
      }
      if (shape.ownSharedMemory()) {
        Collections.addAll(words, "--tmpfs", "/dev/shm");
      }
      if (shape.ownNetwork()) {
        words.add("--unshare-net");
      }
      Collections.addAll(words, "--chdir", "/", "/bin/sh", "-c", script);
      return words;
    }
  },

  UNSHARE("unshare") {
    @Override
    List<String> arguments(Shape shape, boolean asUser, String script) {
      List<String> words = new ArrayList<>(List.of("--mount", "--propagation", "slave"));
      if (asUser) {
        Collections.addAll(words, "--map-current-user", "--keep-caps");
      }
      List<Path> mounted = mountPoints();
      List<String> lines = bind(shape.mounts().showing(Mounts.ROOT), mounted);
      shape.mounts().inOrder().forEach(mount -> lines.addAll(bind(mount, mounted)));
      if (shape.ownSharedMemory()) {
        lines.add("mount -n -t tmpfs tmpfs " + NEW_ROOT + "/dev/shm");
      }
      if (shape.ownNetwork()) {
        words.add("--net");
        lines.add("ip link set lo up || ifconfig lo up");
      }
      Collections.addAll(lines, "cd " + NEW_ROOT, "mount -n --move " + NEW_ROOT + " /", script);
      Collections.addAll(words, "/bin/sh", "-ec", String.join("\n", lines));
      return words;
    }
  };

  /** The new tree is put together where it hides no source: on a folder that every host has. */
  private static final String NEW_ROOT = "/sys";

  private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

  final String program;

  Tool(String program) {
    this.program = program;
  }

  /**
   * Its arguments, for running a shell script whose working folder is the sandbox's root.
   *
   * @param asUser whether mounting needs a user namespace
   */
  abstract List<String> arguments(Shape shape, boolean asUser, String script);

  /** Older kernels make only one mount read-only at a time, and not those below it. */
  private static List<String> bind(Mount mount, List<Path> mounted) {
    String source = ShellWords.quote(mount.source().toString());
    List<String> lines = new ArrayList<>();
    lines.add(mount.isInPlace() ? "if [ -e " + source + " ]; then" : "if :; then");
    lines.add("mount -n --rbind " + source + " " + inNewRoot(mount.target()));
    if (!mount.writable()) {
      lines.add("mount -n -o remount,bind,ro " + inNewRoot(mount.target()));
      for (Path below : mounted) {
        if (below.startsWith(mount.source()) && !below.equals(mount.source())) {
          String place = inNewRoot(mount.target().resolve(mount.source().relativize(below)));
          lines.add("mount -n -o remount,bind,ro " + place + " || [ ! -w " + place + " ]");
        }
      }
    }
    lines.add("fi");
    return lines;
  }

  private static String inNewRoot(Path path) {
    return ShellWords.quote(Path.of(NEW_ROOT + path).toString());
  }

  /** The writable ones, but for the kernel's own. */
  private static List<Path> mountPoints() {
    return new KernelFiles(Mounts.ROOT)
        .text("/proc/self/mountinfo")
        .lines()
        .map(line -> line.split(" "))
        .filter(words -> words[5].startsWith("rw") && !words[4].matches("/(proc|sys|dev)(/.*)?"))
        .map(words -> Path.of(ESCAPE.matcher(words[4]).replaceAll(Tool::unescaped)))
        .distinct()
        .toList();
  }

  private static String unescaped(MatchResult escape) {
    return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 8)));
  }
}
