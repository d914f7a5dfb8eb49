package ladle.schedule.slurm;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Slurm's commands. Only those for another cluster need accounting. */
public final class Slurm {
  private static final Duration PATIENCE = Duration.ofMinutes(3);
  private static final Set<String> ENDED =
      Set.of(
          "COMPLETED",
          "FAILED",
          "CANCELLED",
          "TIMEOUT",
          "OUT_OF_MEMORY",
          "NODE_FAIL",
          "PREEMPTED",
          "BOOT_FAIL",
          "DEADLINE");

  /** A job that Slurm still knows; it forgets one a few minutes after its end. */
  record Queued(String state, String reason, String node) {
    boolean hasEnded() {
      return ENDED.contains(state);
    }
  }

  /**
   * A job. Numbers start again when a cluster's state is reset, so its name belongs to it.
   *
   * @param cluster absent from the job folders of 0.1, whose jobs are wherever the environment says
   */
  public record Id(String number, String name, @Internal @Nullable String cluster) {
    public Id(String number, String name) {
      this(number, name, null);
    }
  }

  private final Map<String, String> environment;
  private final Path workingFolder;
  private final @Nullable String target;
  private @Nullable String localName;

  /** Jobs inherit {@code environment}; see {@link JobEnvironment}. */
  public Slurm(Map<String, String> environment, Path workingFolder) {
    this(environment, workingFolder, null);
  }

  private Slurm(Map<String, String> environment, Path workingFolder, @Nullable String target) {
    this.environment = Map.copyOf(environment);
    this.workingFolder = workingFolder;
    this.target = target;
  }

  /**
   * Submits to the first cluster of a list, as for sbatch --clusters, that has the partition. Slurm
   * would choose anew for each job, but a job can wait only for those of its own cluster.
   */
  @Internal
  public Slurm on(String clusters, String partition) {
    List<String> names =
        clusters.equalsIgnoreCase("all")
            ? run("all", List.of("sinfo", "--noheader", "--format=%V"), Map.of())
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("\\S+"))
                .distinct()
                .toList()
            : Stream.of(clusters.split(","))
                .map(String::strip)
                .filter(not(String::isEmpty))
                .toList();
    Slurm chosen = this;
    for (String name : names) {
      // Slurm takes a cluster's name in any case, and keeps it in lower case.
      chosen = new Slurm(environment, workingFolder, name.toLowerCase(Locale.ROOT));
      if (names.size() == 1 || chosen.has(partition)) {
        break;
      }
    }
    return chosen;
  }

  private boolean has(String partition) {
    try {
      partition(partition);
      return true;
    } catch (Failure absentOrDown) {
      return false;
    }
  }

  /** Submits a command, keeping its script and output in {@code folder}. */
  Id submit(
      String name,
      List<String> flags,
      List<String> command,
      JobFolder folder,
      Map<String, String> secrets) {
    List<String> argv = new ArrayList<>(List.of("sbatch", "--parsable", "--job-name=" + name));
    argv.addAll(List.of("--nodes=1", "--ntasks=1", "--export=ALL", "--open-mode=append"));
    argv.add("--output=" + asPattern(folder.output()));
    argv.addAll(flags);
    // With exec, Ladle itself gets the signal at the time limit, and rolls back.
    argv.add(folder.writeScript("#!/bin/sh\nexec " + ShellWords.join(command) + "\n").toString());
    String printed = run(clusterName(), argv, secrets);
    Matcher job = Pattern.compile("(?m)^(\\d+)(?:;(\\S+))?$").matcher(printed);
    if (!job.find()) {
      throw Failure.work("sbatch printed no job number: " + printed.strip());
    }
    return new Id(job.group(1), name, Objects.requireNonNullElse(job.group(2), clusterName()));
  }

  /** Asks by name, since asking for a number that Slurm has forgotten is an error. */
  Map<Id, Queued> states(Collection<Id> jobs) {
    Map<Id, Queued> states = new HashMap<>();
    for (List<Id> some : byCluster(jobs)) {
      String cluster = some.get(0).cluster();
      String names = some.stream().map(Id::name).distinct().collect(Collectors.joining(","));
      for (String[] row :
          rows(
              cluster,
              "squeue",
              "--all",
              "--states=all",
              "--name=" + names,
              "--format=%i|%j|%T|%N|%r")) {
        states.put(new Id(row[0], row[1], cluster), new Queued(row[2], row[4], row[3]));
      }
    }
    return states;
  }

  private static Collection<List<Id>> byCluster(Collection<Id> jobs) {
    return jobs.stream()
        .collect(Collectors.groupingBy(job -> Optional.ofNullable(job.cluster())))
        .values();
  }

  /** Whether a job that is submitted now can wait for this one. */
  boolean isInReach(Id job) {
    return job.cluster() == null
        ? clusterName().equals(localName())
        : clusterName().equals(job.cluster());
  }

  /** Those of the jobs that wait or run. */
  Set<Id> active(Collection<Id> jobs) {
    Map<Id, Queued> states = states(jobs);
    states.values().removeIf(Queued::hasEnded);
    return states.keySet();
  }

  /** The cluster that jobs are submitted to. */
  public String clusterName() {
    return target != null ? target : localName();
  }

  private String localName() {
    if (localName == null) {
      Matcher name =
          Pattern.compile("(?m)^ClusterName *= *(\\S+)")
              .matcher(capture(List.of("scontrol", "show", "config"), withNoClusterNamed()));
      localName = name.find() ? name.group(1) : "";
    }
    return localName;
  }

  /** Cancels those of the jobs that have not ended, and returns how many that were. */
  public int cancel(List<Id> jobs) {
    List<Id> active = jobs.stream().filter(active(jobs)::contains).toList();
    for (List<Id> some : byCluster(active)) {
      List<String> argv = new ArrayList<>(List.of("scancel", "--quiet"));
      some.forEach(job -> argv.add(job.number()));
      run(some.get(0).cluster(), argv, Map.of());
    }
    return active.size();
  }

  /** The partitions of a list such as a,b taken as one; for an empty list, the default one. */
  public Partition partition(String names) {
    List<String[]> rows =
        rows(clusterName(), "sinfo", "--all", "--exact", "--format=%P|%c|%m|%l|%G");
    return Partition.of(names, rows);
  }

  private List<String[]> rows(@Nullable String cluster, String... command) {
    List<String> argv = Stream.concat(Stream.of(command), Stream.of("--noheader")).toList();
    return run(cluster, argv, Map.of())
        .lines()
        .map(line -> line.strip().split("\\|", 5))
        .filter(row -> row.length == 5)
        .toList();
  }

  /** Names the cluster only if it is not this host's own, since that needs Slurm's database. */
  private String run(@Nullable String cluster, List<String> command, Map<String, String> secrets) {
    List<String> argv = new ArrayList<>(command);
    if (cluster != null && !cluster.equals(localName())) {
      argv.add(1, "--clusters=" + cluster);
    }
    Map<String, String> variables =
        cluster == null ? new HashMap<>(environment) : withNoClusterNamed();
    variables.putAll(secrets);
    return capture(argv, variables);
  }

  private Map<String, String> withNoClusterNamed() {
    Map<String, String> variables = new HashMap<>(environment);
    variables.keySet().removeAll(ClusterRequest.VARIABLES);
    return variables;
  }

  private String capture(List<String> argv, Map<String, String> variables) {
    if (Processes.which(argv.get(0), variables).isEmpty()) {
      throw Failure.request("Slurm's " + argv.get(0) + " is not on PATH")
          .withFix("run this on a login node of the cluster, or leave out --job");
    }
    Processes.Output output =
        Processes.capture(new Invocation(argv, workingFolder, variables), PATIENCE);
    if (!output.succeeded()) {
      throw Failure.work(argv.get(0) + " failed")
          .withDetails(output.stderr().lines().toList())
          .withDetails(List.of("ran:    " + ShellWords.join(argv)));
    }
    return output.stdout();
  }

  /** In a file's name Slurm expands %, unless the name has a backslash, which it then unescapes. */
  private static String asPattern(Path file) {
    String path = file.toString();
    return path.contains("\\") ? path.replace("\\", "\\\\") : path.replace("%", "%%");
  }
}
