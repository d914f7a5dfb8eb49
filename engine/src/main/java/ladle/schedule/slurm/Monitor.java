package ladle.schedule.slurm;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import ladle.host.HostDescription;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** Tells how batches stand, and follows them. */
public final class Monitor {
  private final Slurm slurm;
  private final Batches batches;

  public Monitor(Slurm slurm, Batches batches) {
    this.slurm = slurm;
    this.batches = batches;
  }

  /** With one question to each cluster for all of them. */
  public List<BatchStatus> statusOf(List<Batch> several) {
    Map<Slurm.Id, Slurm.Queued> known = states(several);
    return several.stream().map(batch -> statusOf(batch, known)).toList();
  }

  public BatchStatus statusOf(Batch batch) {
    return statusOf(List.of(batch)).get(0);
  }

  public List<Batch> unfinished(List<Batch> several) {
    Map<Slurm.Id, Slurm.Queued> active = states(several);
    active.values().removeIf(Slurm.Queued::hasEnded);
    return several.stream()
        .filter(batch -> !Collections.disjoint(batch.ids(), active.keySet()))
        .toList();
  }

  /** Without the open batches of other clusters that give no answer, which get a warning. */
  @Internal
  public List<Batch> answering(List<Batch> several, Events events) {
    Map<String, List<Batch>> elsewhere = new TreeMap<>();
    for (Batch batch : several) {
      batch.ids().stream()
          .findFirst()
          .filter(id -> !slurm.isInReach(id) && !hasReported(batch))
          .map(Slurm.Id::cluster)
          .ifPresent(name -> elsewhere.computeIfAbsent(name, none -> new ArrayList<>()).add(batch));
    }
    List<Batch> answering = new ArrayList<>(several);
    elsewhere.forEach(
        (cluster, open) -> {
          try {
            slurm.states(idsOf(open));
          } catch (Failure noAnswer) {
            answering.removeAll(open);
            events.warn(
                "the cluster %s gives no answer, so these batches are left out: %s\n%s"
                    .formatted(
                        cluster, open.stream().map(Batch::number).toList(), noAnswer.getMessage()));
          }
        });
    return answering;
  }

  private Map<Slurm.Id, Slurm.Queued> states(List<Batch> several) {
    try {
      return slurm.states(idsOf(several));
    } catch (Failure noAnswer) {
      // A batch that has reported needs no answer, and its cluster may be gone for good.
      List<Batch> open = several.stream().filter(batch -> !hasReported(batch)).toList();
      if (open.size() == several.size()) {
        throw noAnswer;
      }
      return slurm.states(idsOf(open));
    }
  }

  private boolean hasReported(Batch batch) {
    return batches.folderOf(batch.number()).find(JobFolder.Delivery.class).isPresent();
  }

  private static List<Slurm.Id> idsOf(List<Batch> several) {
    return several.stream().flatMap(batch -> batch.ids().stream()).toList();
  }

  /** The builds' ends, for a report that must be made even if Slurm does not answer just then. */
  public BatchStatus settle(Batch batch) {
    try {
      return statusOf(batch);
    } catch (Failure noAnswer) {
      return statusOf(batch, Map.of());
    }
  }

  /** Tells of each change until the batch has finished; returns false if interrupted before. */
  public boolean follow(Batch batch, Events events) {
    Map<ModuleName, String> told = new HashMap<>();
    return Polling.until(
        () -> {
          BatchStatus status = statusOf(batch);
          for (BatchStatus.Build build : status.builds()) {
            BatchStatus.Step step = build.step();
            if (!step.state().equals(told.put(build.module(), step.state()))
                && !step.state().equals("PENDING")) {
              events.notice(
                  build.module()
                      + ": "
                      + step.state()
                      + (step.detail().isEmpty() ? "" : ", " + step.detail()));
            }
          }
          return status.finished();
        },
        events);
  }

  private BatchStatus statusOf(Batch batch, Map<Slurm.Id, Slurm.Queued> known) {
    Map<ModuleName, BatchStatus.Build> builds = new LinkedHashMap<>();
    batch.jobs().forEach(job -> builds.put(job.module(), build(job, known.get(job.id()), builds)));
    batch
        .unsubmitted()
        .forEach(outcome -> builds.put(outcome.module(), ended("", outcome, null, "")));
    JobFolder folder = batches.folderOf(batch.number());
    Slurm.Id reporter = batch.reporter();
    Slurm.Queued last = reporter == null ? null : known.get(reporter);
    String number = reporter == null ? "" : reporter.number();
    boolean reporting = last != null && !last.hasEnded();
    // A look at a file that is not there yet makes NFS deny it for a while after it is.
    JobFolder.Delivery delivery =
        reporting ? null : folder.find(JobFolder.Delivery.class).orElse(null);
    BatchStatus.Step report;
    if (last != null && reporting) {
      report = active(number, last, folder);
    } else if (delivery == null) {
      report =
          new BatchStatus.Step(
              number, "FAIL", "the job did not report", folder.output().toString());
    } else {
      report =
          new BatchStatus.Step(
              number,
              delivery.done() ? "SUCCESS" : "FAIL",
              delivery.text(),
              folder.output().toString());
    }
    boolean finished =
        !reporting && builds.values().stream().allMatch(build -> build.outcome() != null);
    return new BatchStatus(
        batch.number(),
        batch.user(),
        batch.submittedAt(),
        finished,
        List.copyOf(builds.values()),
        report,
        batch.ids().stream().findFirst().map(Slurm.Id::cluster).orElse(null));
  }

  private BatchStatus.Build build(
      Batch.Job job, Slurm.@Nullable Queued queued, Map<ModuleName, BatchStatus.Build> before) {
    JobFolder folder = batches.folderOf(job);
    String number = job.id().number();
    if (queued != null && !queued.hasEnded()) {
      return new BatchStatus.Build(job.module(), active(number, queued, folder), null, null);
    }
    if (folder.isClosed()) {
      String why = "only its group can see how it ended";
      return new BatchStatus.Build(
          job.module(),
          new BatchStatus.Step(number, "RESTRICTED", why, ""),
          Outcome.of(job.module(), Outcome.Status.SKIPPED, why),
          null);
    }
    String state = queued == null ? folder.stateInOutput() : queued.state();
    String output = folder.output().toString();
    Optional<JobFolder.Result> result = folder.find(JobFolder.Result.class);
    if (result.isPresent()) {
      Outcome outcome = result.get().outcome();
      boolean endedBySlurm =
          !outcome.isInstalled() && !Set.of("", "FAILED", "COMPLETED").contains(state);
      return ended(
          number,
          endedBySlurm ? cutShort(outcome, "Slurm ended job " + number + ": " + state) : outcome,
          result.get().host(),
          output);
    }
    Optional<JobFolder.Start> start = folder.find(JobFolder.Start.class);
    if (start.isPresent() || (!state.equals("CANCELLED") && Files.exists(folder.output()))) {
      String reason =
          "job "
              + number
              + (start.isPresent() ? " was killed" : " could not run Ladle")
              + (state.isEmpty() ? "" : ": " + state);
      String log = start.map(JobFolder.Start::log).orElse(output);
      Outcome none =
          new Outcome(
              job.module(),
              Outcome.Status.FAIL,
              reason,
              0,
              0,
              List.of(),
              List.of(),
              List.of(),
              null,
              null,
              log);
      return ended(number, none, start.map(JobFolder.Start::host).orElse(null), output);
    }
    return ended(number, neverStarted(job, state, before), null, "");
  }

  private static Outcome neverStarted(
      Batch.Job job, String state, Map<ModuleName, BatchStatus.Build> before) {
    for (ModuleName need : job.needs()) {
      BatchStatus.Build needed = before.get(need);
      if (needed != null && needed.outcome() != null && !needed.outcome().isInstalled()) {
        return Outcome.of(
            job.module(), Outcome.Status.SKIPPED, "needs " + need + ", which was not built");
      }
    }
    String number = job.id().number();
    return state.isEmpty() || state.equals("CANCELLED")
        ? Outcome.of(
            job.module(),
            Outcome.Status.SKIPPED,
            "job " + number + " was cancelled before it started")
        : Outcome.of(
            job.module(),
            Outcome.Status.FAIL,
            "job "
                + number
                + " could not start ("
                + state
                + "); do the compute nodes share the prefix?");
  }

  /** Whatever the log shows, the cause is Slurm's. */
  private static Outcome cutShort(Outcome was, String reason) {
    return new Outcome(
        was.module(),
        Outcome.Status.FAIL,
        reason,
        was.millis(),
        was.peakMemoryBytes(),
        was.steps(),
        was.sources(),
        was.checks(),
        was.failedStep(),
        null,
        was.log());
  }

  private static BatchStatus.Step active(String number, Slurm.Queued queued, JobFolder folder) {
    boolean started = !queued.node().isEmpty();
    String detail = started ? "on " + queued.node() : queued.reason().replaceFirst("^None$", "");
    return new BatchStatus.Step(
        number, queued.state(), detail, started ? folder.output().toString() : "");
  }

  private static BatchStatus.Build ended(
      String number, Outcome outcome, @Nullable HostDescription host, String output) {
    String detail =
        outcome.status() == Outcome.Status.SUCCESS && host != null
            ? Units.duration(outcome.millis()) + " on " + host.name()
            : outcome.reason().lines().findFirst().orElse("");
    BatchStatus.Step step =
        new BatchStatus.Step(
            number,
            outcome.status().name(),
            detail,
            Objects.requireNonNullElse(outcome.log(), output));
    return new BatchStatus.Build(outcome.module(), step, outcome, host);
  }
}
