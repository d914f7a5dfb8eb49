package ladle.schedule.slurm;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Failure;
import ladle.model.ShellWords;

/** Slurm's commands. None of them needs accounting. */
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

  /** A job. Numbers start again when a cluster's state is reset, so its name belongs to it. */
  public record Id(String number, String name) {}

  private final Map<String, String> environment;
  private final Path workingFolder;

  /** Jobs inherit {@code environment}; see {@link JobEnvironment}. */
  public Slurm(Map<String, String> environment, Path workingFolder) {
    this.environment = Map.copyOf(environment);
    this.workingFolder = workingFolder;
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
    Map<String, String> inherited = new HashMap<>(environment);
    inherited.putAll(secrets);
    String printed = run(argv, inherited);
    Matcher number = Pattern.compile("(?m)^(\\d+)(;.*)?$").matcher(printed);
    if (!number.find()) {
      throw Failure.work("sbatch printed no job number: " + printed.strip());
    }
    return new Id(number.group(1), name);
  }

  /** Asks by name, since asking for a number that Slurm has forgotten is an error. */
  Map<Id, Queued> states(Collection<Id> jobs) {
    Map<Id, Queued> states = new HashMap<>();
    if (jobs.isEmpty()) {
      return states;
    }
    String names = jobs.stream().map(Id::name).distinct().collect(Collectors.joining(","));
    for (String[] row :
        rows("squeue", "--all", "--states=all", "--name=" + names, "--format=%i|%j|%T|%N|%r")) {
      states.put(new Id(row[0], row[1]), new Queued(row[2], row[4], row[3]));
    }
    return states;
  }

  /** Those of the jobs that wait or run. */
  Set<Id> active(Collection<Id> jobs) {
    Map<Id, Queued> states = states(jobs);
    states.values().removeIf(Queued::hasEnded);
    return states.keySet();
  }

  public String clusterName() {
    Matcher name =
        Pattern.compile("(?m)^ClusterName *= *(\\S+)")
            .matcher(run(List.of("scontrol", "show", "config"), environment));
    return name.find() ? name.group(1) : "";
  }

  /** Cancels those of the jobs that have not ended, and returns how many that were. */
  public int cancel(List<Id> jobs) {
    List<String> active = jobs.stream().filter(active(jobs)::contains).map(Id::number).toList();
    if (!active.isEmpty()) {
      run(Stream.concat(Stream.of("scancel", "--quiet"), active.stream()).toList(), environment);
    }
    return active.size();
  }

  /** The partitions of a list such as a,b taken as one; for an empty list, the default one. */
  public Partition partition(String names) {
    List<String[]> rows = rows("sinfo", "--all", "--exact", "--format=%P|%c|%m|%l|%G");
    return Partition.of(names, rows);
  }

  private List<String[]> rows(String... command) {
    List<String> argv = Stream.concat(Stream.of(command), Stream.of("--noheader")).toList();
    return run(argv, environment)
        .lines()
        .map(line -> line.strip().split("\\|", 5))
        .filter(row -> row.length == 5)
        .toList();
  }

  private String run(List<String> argv, Map<String, String> variables) {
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
