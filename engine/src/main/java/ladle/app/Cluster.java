package ladle.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.fetch.Urls;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.Outcome;
import ladle.report.Tokens;
import ladle.schedule.slurm.Allocation;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.Batches;
import ladle.schedule.slurm.ClusterRequest;
import ladle.schedule.slurm.JobEnvironment;
import ladle.schedule.slurm.JobFolder;
import ladle.schedule.slurm.Monitor;
import ladle.schedule.slurm.Partition;
import ladle.schedule.slurm.Slurm;
import ladle.schedule.slurm.Submitter;
import ladle.settings.BuildSettings;
import ladle.settings.JobSettings;
import ladle.settings.Settings;
import org.jspecify.annotations.Nullable;

/** The Slurm cluster, as the settings describe it. */
@Internal
public final class Cluster {
  private final Settings settings;
  private final Launch launch;
  private final ModuleSyntax syntax;
  private final Events events;
  private final Slurm slurm;
  private final Batches batches;
  private @Nullable Slurm destination;
  private @Nullable Partition partition;

  public Cluster(
      Settings settings, Launch launch, Batches batches, ModuleSyntax syntax, Events events) {
    this.settings = settings;
    this.launch = launch;
    this.batches = batches;
    this.syntax = syntax;
    this.events = events;
    List<String> named =
        Stream.of(JobSettings.ENV, BuildSettings.PASS_ENV)
            .flatMap(setting -> settings.get(setting).stream())
            .toList();
    this.slurm = new Slurm(JobEnvironment.of(launch.environment(), named), launch.workingFolder());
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
    return new Submitter(destination(), batches, allocation(), jobCommand(), events);
  }

  GpuChoice gpuChoice(Catalog catalog) {
    return new GpuChoice(settings, catalog);
  }

  /** {@code handOver} leaves in the batch's folder what its last job needs. */
  Batch submit(
      List<JobFolder.Order> jobs,
      List<Outcome> unsubmitted,
      Reporting.Destination report,
      Consumer<JobFolder> handOver) {
    List<String> places =
        Stream.concat(report.files().stream(), Stream.ofNullable(report.post())).toList();
    Map<String, String> tokens =
        report.post() == null ? Map.of() : Tokens.variablesIn(launch.environment());
    return submitter()
        .submit(new Submitter.Request(launch.user(), jobs, unsubmitted, places, tokens), handOver);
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

  private ClusterRequest request() {
    return ClusterRequest.of(settings.get(JobSettings.SBATCH), launch.environment());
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
    return named.isEmpty() ? launch.environment().getOrDefault("SBATCH_PARTITION", "") : named;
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
    for (String flag : settings.typedFlags()) {
      if (flag.matches("--(binary-cache|push-to)=.*") && !Urls.mask(flag).equals(flag)) {
        throw Failure.request(
                "others can read a job's script, and " + Urls.mask(flag) + " holds a login")
            .withFix("put the login in ~/.netrc");
      }
    }
    Layout layout = settings.layout();
    List<String> command = new ArrayList<>(List.of(launch.launcher().toString(), "job"));
    command.addAll(settings.typedFlags());
    command.addAll(
        List.of(
            "--software-dir=" + layout.software(),
            "--modules-dir=" + layout.modules(),
            "--module-syntax=" + syntax.chosen(),
            "--sources-dir=" + layout.sources(),
            "--state-dir=" + layout.state()));
    return command;
  }
}
