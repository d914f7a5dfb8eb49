package ladle.host.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.host.Invocation;
import ladle.host.KernelFiles;
import ladle.host.Processes;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Makes sandboxes with what this host has, which it finds out once, by trying. */
@Internal
public final class Sandboxes {
  /** How the message starts when a sandbox that was opened turns out not to work. */
  public static final String CANNOT_START = "the sandbox did not start: ";

  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int CAP_SYS_ADMIN = 21;

  /**
   * What the host can give.
   *
   * @param program the path of the tool that works, if any
   * @param obstacle why none does
   */
  @Internal
  public record Offer(@Nullable String program, String obstacle) {}

  private record Trial(@Nullable Tool tool, Offer offer) {}

  private final String searchPath;
  private final Map<String, String> status = new HashMap<>();
  private final Map<Boolean, Trial> trials = new HashMap<>();
  private final Map<String, Boolean> joinable = new HashMap<>();

  public Sandboxes(List<Path> systemPath) {
    this.searchPath = systemPath.stream().map(Path::toString).collect(Collectors.joining(":"));
  }

  /** A host may allow the mounts, and no network of one's own. */
  public Offer offer(boolean ownNetwork) {
    return trial(ownNetwork).offer();
  }

  /** Whether a sandbox knows only this user and one group, and no set-uid program works in it. */
  public boolean needsUserNamespace() {
    long capabilities = Long.parseUnsignedLong(status("CapEff").get(0), 16);
    return !status("Uid").get(1).equals("0") || (capabilities >> CAP_SYS_ADMIN & 1) == 0;
  }

  /** The one group that it knows is that of {@code folder}, if the user can change to it. */
  public View open(Shape shape, Path folder) throws IOException {
    Trial trial = trial(shape.ownNetwork());
    if (trial.tool() == null) {
      throw new IOException(CANNOT_START + trial.offer().obstacle());
    }
    return open(trial.tool(), shape, folder);
  }

  private View open(Tool tool, Shape shape, @Nullable Path folder) throws IOException {
    boolean asUser = needsUserNamespace();
    List<String> command = new ArrayList<>(List.of(find(tool.program)));
    command.addAll(tool.arguments(shape, asUser, Namespace.HOLD));
    List<String> nsenter = new ArrayList<>(List.of(find("nsenter"), "--mount"));
    if (shape.ownNetwork()) {
      nsenter.add("--net");
    }
    if (asUser) {
      Collections.addAll(nsenter, "--user", "--preserve-credentials");
      String group = folder == null ? null : groupToJoin(folder);
      if (folder != null && group != null) {
        command = List.of(find("sg"), group, "-c", "exec " + ShellWords.join(command));
        nsenter.add("--setgid=" + Files.getAttribute(folder, "unix:gid"));
      }
    }
    return new View(shape.mounts(), new Namespace(command, searchPath, nsenter));
  }

  /** Files that inherit a group which the sandbox does not know cannot be copied with it. */
  private synchronized @Nullable String groupToJoin(Path folder) throws IOException {
    String gid = Files.getAttribute(folder, "unix:gid").toString();
    if (gid.equals(status("Gid").get(1)) || !status("Groups").contains(gid)) {
      return null;
    }
    String name = Files.readAttributes(folder, PosixFileAttributes.class).group().getName();
    // With no terminal, sg cannot ask for a password.
    return joinable.computeIfAbsent(
            name, any -> complaintOf(List.of("setsid", "-w", "sg", name, "-c", ":")).isEmpty())
        ? name
        : null;
  }

  private synchronized Trial trial(boolean ownNetwork) {
    return trials.computeIfAbsent(ownNetwork, this::tryTools);
  }

  private Trial tryTools(boolean ownNetwork) {
    Set<String> obstacles = new LinkedHashSet<>();
    for (Tool tool : Tool.values()) {
      try (View view = open(tool, new Shape(new Mounts(true), ownNetwork, false), null)) {
        List<String> command = new ArrayList<>(view.entrance(view.root()));
        Collections.addAll(command, "/bin/sh", "-c", ":");
        Optional<String> complaint = complaintOf(command);
        if (complaint.isEmpty()) {
          return new Trial(tool, new Offer(find(tool.program), ""));
        }
        obstacles.add(complaint.get());
      } catch (IOException e) {
        obstacles.add(String.valueOf(e.getMessage()).replace(CANNOT_START, ""));
      }
    }
    return new Trial(null, new Offer(null, String.join("; ", obstacles)));
  }

  private Optional<String> complaintOf(List<String> command) {
    try {
      Processes.Output output =
          Processes.capture(
              new Invocation(command, Mounts.ROOT, Map.of("PATH", searchPath)), PATIENCE);
      return output.succeeded() ? Optional.empty() : Optional.of(output.stderr().strip());
    } catch (Failure cannotRun) {
      return Optional.of(cannotRun.what());
    }
  }

  private String find(String program) throws IOException {
    return Processes.which(program, Map.of("PATH", searchPath))
        .orElseThrow(() -> new IOException(program + " is not installed"))
        .toString();
  }

  /** The words of a field of this process's status. */
  private synchronized List<String> status(String field) {
    if (status.isEmpty()) {
      status.putAll(new KernelFiles(Mounts.ROOT).fields("/proc/self/status", ':'));
    }
    return List.of(status.getOrDefault(field, "0 0").split("\\s+"));
  }
}
