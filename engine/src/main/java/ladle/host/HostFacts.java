package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** What this machine is and has. Nothing is read before it is asked for. */
public final class HostFacts {
  /** A driver that is not kept loaded takes seconds to wake a node's GPUs. */
  private static final Duration GPU_TOOL_PATIENCE = Duration.ofSeconds(10);

  private final Map<String, String> environment;
  private final KernelFiles files;
  private final String arch;
  private final Duration patience;
  private @Nullable Cpu cpu;
  private @Nullable GpuSurvey nvidia;

  public HostFacts(Map<String, String> environment) {
    this(environment, Path.of("/"), System.getProperty("os.arch"), GPU_TOOL_PATIENCE);
  }

  HostFacts(Map<String, String> environment, Path root, String arch, Duration patience) {
    this.environment = environment;
    this.files = new KernelFiles(root);
    this.arch = arch.equals("amd64") ? "x86_64" : arch;
    this.patience = patience;
  }

  /** As {@code uname -m} spells it. */
  public String arch() {
    return arch;
  }

  /** Bounded by the affinity mask and by every enclosing cgroup's quota. */
  public int allowedCpus() {
    return new ProcessLimits(files).cpus();
  }

  /** The machine's memory, or the smallest limit of an enclosing cgroup. */
  public long memoryBytes() {
    return new ProcessLimits(files).memoryBytes();
  }

  /** Compute capabilities in ascending order; none if nvidia-smi is missing, fails or hangs. */
  public List<String> nvidiaGpus() {
    return nvidia().targets();
  }

  /** Targets such as gfx908, oldest first. */
  public List<String> amdGpus() {
    return GpuSurvey.amd(files).targets();
  }

  /** Why {@link #nvidiaGpus} may be incomplete. */
  public Optional<String> gpuProblem() {
    return Optional.ofNullable(nvidia().problem());
  }

  /** False on a file system that is mounted noexec, as /tmp often is. */
  public boolean runsProgramsIn(Path folder) {
    Path real;
    try {
      real = folder.toRealPath();
    } catch (IOException missing) {
      return true;
    }
    int longest = 0;
    boolean runs = true;
    for (String mount : files.text("/proc/self/mountinfo").split("\n")) {
      String[] words = mount.split(" ");
      // Of two mounts on one folder, the later one hides the earlier.
      if (words.length > 5
          && words[4].length() >= longest
          && (real + "/")
              .startsWith(words[4].equals("/") ? "/" : words[4].replace("\\040", " ") + "/")) {
        longest = words[4].length();
        runs = !words[5].contains("noexec");
      }
    }
    return runs;
  }

  public Distribution distribution() {
    return Distribution.read(files);
  }

  public HostDescription describe() {
    List<GpuSurvey> surveys = List.of(nvidia(), GpuSurvey.amd(files));
    return new HostDescription(
        files.text("/proc/sys/kernel/hostname"),
        distribution().name(),
        files.text("/proc/sys/kernel/osrelease"),
        arch,
        cpu().model(),
        cpu().microarchitecture(),
        allowedCpus(),
        memoryBytes(),
        surveys.stream().flatMap(survey -> survey.gpus().stream()).toList(),
        surveys.stream().flatMap(survey -> Stream.ofNullable(survey.driver())).toList());
  }

  synchronized Cpu cpu() {
    if (cpu == null) {
      cpu = Cpu.read(files, arch);
    }
    return cpu;
  }

  private synchronized GpuSurvey nvidia() {
    if (nvidia == null) {
      nvidia = GpuSurvey.nvidia(environment, patience);
    }
    return nvidia;
  }

  /** The name of the user who runs Ladle. */
  @Internal
  public String user() {
    return System.getProperty("user.name");
  }

  /** The names of this process's groups. */
  @Internal
  public List<String> groups() {
    Invocation id =
        new Invocation(List.of("id", "-Gn"), Path.of("/"), Map.of("PATH", "/usr/bin:/bin"));
    return List.of(Processes.capture(id, patience).stdout().strip().split(" "));
  }
}
