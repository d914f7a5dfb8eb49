package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.RecipeRequest;
import ladle.schedule.slurm.Allocation;
import ladle.schedule.slurm.Batches;
import ladle.schedule.slurm.ClusterRequest;
import ladle.schedule.slurm.JobEnvironment;
import ladle.schedule.slurm.Monitor;
import ladle.schedule.slurm.Partition;
import ladle.schedule.slurm.Slurm;
import ladle.schedule.slurm.Submitter;
import ladle.settings.BuildSettings;
import ladle.settings.JobSettings;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The Slurm cluster, as the settings describe it. */
final class Cluster {
  private final Wiring wiring;
  private final Settings settings;
  private final Slurm slurm;
  private final Batches batches;
  private @Nullable Slurm destination;
  private @Nullable Partition partition;

  Cluster(Wiring wiring) {
    this.wiring = wiring;
    this.settings = wiring.settings();
    List<String> named =
        Stream.of(JobSettings.ENV, BuildSettings.PASS_ENV)
            .flatMap(setting -> settings.get(setting).stream())
            .toList();
    this.slurm = new Slurm(JobEnvironment.of(wiring.environment(), named), wiring.workingFolder());
    this.batches = new Batches(wiring.layout(), StoreWiring.sharing(wiring));
  }

  Slurm slurm() {
    return slurm;
  }

  Batches batches() {
    return batches;
  }

  Monitor monitor() {
    return new Monitor(slurm, batches);
  }

  Submitter submitter() {
    return new Submitter(destination(), batches, allocation(), jobCommand(), wiring.events());
  }

  /** The kind of node that builds, since a rerun may get other nodes of that kind. */
  String label() {
    Stream<String> kind =
        Stream.concat(
            Stream.of(settings.get(JobSettings.GPUS).replaceFirst(":?\\d+$", "")),
            settings.get(JobSettings.SBATCH).stream()
                .filter(flag -> flag.matches("--(constraint|nodelist)=.*"))
                .map(flag -> flag.substring(flag.indexOf('=') + 1)));
    return Stream.concat(Stream.of(destination().clusterName(), partition().name()), kind)
        .filter(word -> !word.isEmpty())
        .collect(Collectors.joining("/"));
  }

  /**
   * What to plan for. This host's GPUs never count: if a recipe depends on GPUs that no setting
   * names, a compute node is asked. The CPU "native" is the node's, since its compiler decides.
   */
  Platform targetFor(Plan plan) {
    Platform here = wiring.platform();
    boolean mustAsk = plan.nodes().stream().anyMatch(this::dependsOnUnnamedGpus);
    Platform there = new Platform(here.arch(), here.cpu(), List.of(), List.of());
    if (mustAsk) {
      wiring.store().prepare();
      there = submitter().probe();
      wiring.events().notice("the compute node has " + gpuFlags(there));
    }
    return new Platform(
        settings.get(BuildSettings.PLATFORM).equals("host") ? there.arch() : here.arch(),
        settings.get(BuildSettings.CPU),
        (isNamed(GpuVendor.NVIDIA) ? here : there).nvidiaGpus(),
        (isNamed(GpuVendor.AMD) ? here : there).amdGpus());
  }

  /** The vendors whose GPUs shape the recipe though the user has not said which those are. */
  List<GpuVendor> unnamedGpusRead(PlannedBuild build) {
    return wiring.catalog().gpusRead(Path.of(build.recipe().file()), build.request()).stream()
        .filter(vendor -> !isNamed(vendor))
        .sorted()
        .toList();
  }

  /** For what is installed, other GPUs matter only if they would give a module of another name. */
  private boolean dependsOnUnnamedGpus(Plan.Node node) {
    PlannedBuild build = node.build();
    if (node.isToBuild()) {
      return !unnamedGpusRead(node.requireBuild()).isEmpty();
    }
    try {
      return build != null
          && !unnamedGpusRead(build).isEmpty()
          && !nameWith(build, List.of(), List.of())
              .equals(nameWith(build, List.of("8.0"), List.of("gfx90a")));
    } catch (Failure recipeGoneOrChanged) {
      return false;
    }
  }

  private ModuleName nameWith(PlannedBuild build, List<String> nvidiaGpus, List<String> amdGpus) {
    Platform platform =
        new Platform(build.target().arch(), build.target().cpu(), nvidiaGpus, amdGpus);
    RecipeRequest request =
        new RecipeRequest(build.request().options(), platform, build.request().toolchain());
    return wiring.catalog().load(Path.of(build.recipe().file()), request).module();
  }

  /** The flags that plan for a platform's GPUs. */
  static String gpuFlags(Platform platform) {
    return flags("--nvidia-gpus", platform.nvidiaGpus())
        + " "
        + flags("--amd-gpus", platform.amdGpus());
  }

  private static String flags(String flag, List<String> gpus) {
    return flag + " " + (gpus.isEmpty() ? "none" : String.join(",", gpus));
  }

  private boolean isNamed(GpuVendor vendor) {
    return settings.isGiven(
        vendor == GpuVendor.NVIDIA ? BuildSettings.NVIDIA_GPUS : BuildSettings.AMD_GPUS);
  }

  private ClusterRequest request() {
    return ClusterRequest.of(settings.get(JobSettings.SBATCH), wiring.environment());
  }

  private Slurm destination() {
    if (destination == null) {
      destination = slurm.on(request().clusters(), partitionName());
    }
    return destination;
  }

  private Partition partition() {
    if (partition == null) {
      partition = destination().partition(partitionName());
    }
    return partition;
  }

  private String partitionName() {
    String named = settings.get(JobSettings.PARTITION);
    return named.isEmpty() ? wiring.environment().getOrDefault("SBATCH_PARTITION", "") : named;
  }

  private Allocation allocation() {
    return new Allocation(
        partition(),
        settings.get(settings.isGiven(JobSettings.CORES) ? JobSettings.CORES : BuildSettings.JOBS),
        settings.get(JobSettings.MEMORY),
        settings.get(JobSettings.TIME),
        settings.get(JobSettings.GPUS),
        settings.get(JobSettings.ACCOUNT),
        settings.get(JobSettings.REPORT_PARTITION),
        request().otherFlags());
  }

  /**
   * The tree is spelled out, since a compute node may have another home, site file or module tool.
   */
  private List<String> jobCommand() {
    Layout layout = wiring.layout();
    List<String> command = new ArrayList<>(List.of(wiring.launcher().toString(), "job"));
    command.addAll(settings.typedFlags());
    command.addAll(
        List.of(
            "--software-dir=" + layout.software(),
            "--modules-dir=" + layout.modules(),
            "--module-syntax=" + ModuleWiring.syntax(wiring),
            "--sources-dir=" + layout.sources(),
            "--state-dir=" + layout.state()));
    return command;
  }
}
