package ladle.app;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Units;
import ladle.report.Report;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.BatchStatus;
import ladle.schedule.slurm.JobFolder;

/** Finds batches of jobs, waits for them, cancels them, and makes their reports. */
@Internal
public final class Jobs {
  /** How batches ended; they have {@code succeeded} once all is installed and reported. */
  @Internal
  public record Ended(List<BatchStatus> statuses, boolean succeeded) {}

  private final Cluster cluster;
  private final Supplier<Reporting> reporting;
  private final Launch launch;
  private final Events events;

  public Jobs(Cluster cluster, Supplier<Reporting> reporting, Launch launch, Events events) {
    this.cluster = cluster;
    this.reporting = reporting;
    this.launch = launch;
    this.events = events;
  }

  /** Less those of a cluster that does not answer, which gets a warning. */
  public List<Batch> all() {
    return cluster.monitor().answering(cluster.batches().all(), events);
  }

  /**
   * With no numbers, the user's unfinished batches, else the user's last. If they are {@code
   * onlyShown}, a cluster that does not answer is passed over.
   */
  public List<Batch> find(List<Integer> numbers, boolean onlyShown) {
    if (!numbers.isEmpty()) {
      return numbers.stream().map(this::require).toList();
    }
    List<Batch> own =
        cluster.batches().all().stream()
            .filter(batch -> batch.user().equals(launch.user()))
            .toList();
    if (onlyShown) {
      own = cluster.monitor().answering(own, events);
    }
    List<Batch> unfinished = cluster.monitor().unfinished(own);
    return unfinished.isEmpty() && !own.isEmpty() ? List.of(own.get(own.size() - 1)) : unfinished;
  }

  public List<BatchStatus> statusOf(List<Batch> batches) {
    return cluster.monitor().statusOf(batches);
  }

  /** An interrupt ends the wait, and the builds if {@code cancelling}. */
  public Ended awaitEnd(List<Batch> batches, boolean cancelling) {
    for (Batch batch : batches) {
      events.notice(
          "waiting for batch " + batch.number() + (cancelling ? "; Ctrl-C cancels it" : ""));
      if (!cluster.monitor().follow(batch, events)) {
        if (cancelling) {
          cancel(batch);
        }
        throw Failure.work(cancelling ? "interrupted" : "interrupted; the jobs go on");
      }
    }
    boolean succeeded = true;
    for (Batch batch : batches) {
      JobFolder folder = cluster.batches().folderOf(batch.number());
      // The last job may have been cancelled, or have run on a node that cannot reach the forge.
      JobFolder.Delivery delivery =
          folder
              .find(JobFolder.Delivery.class)
              .filter(JobFolder.Delivery::done)
              .orElseGet(() -> report(batch));
      succeeded &= delivery.done() && delivery.allInstalled();
    }
    return new Ended(statusOf(batches), succeeded);
  }

  /** The last job is left, to report what was cancelled. */
  public void cancel(Batch batch) {
    int cancelled = cluster.slurm().cancel(batch.ownBuilds());
    events.notice("batch " + batch.number() + ": cancelled " + Units.count(cancelled, "job"));
  }

  /** Saves and posts the one report of a batch whose builds have ended. */
  public JobFolder.Delivery report(Batch batch) {
    JobFolder folder = cluster.batches().folderOf(batch.number());
    Submit.Handover handover = folder.read(Submit.Handover.class);
    Report report = handover.draft();
    for (BatchStatus.Build build : cluster.monitor().settle(batch).builds()) {
      if (build.outcome() != null) {
        report = report.with(build.outcome(), build.host());
      }
    }
    JobFolder.Delivery delivery;
    try {
      Reporting.Destination destination =
          handover.destination().orFile(folder.path().resolve("report.json"));
      delivery =
          new JobFolder.Delivery(
              true, reporting.get().deliver(report, destination), report.succeeded());
    } catch (Failure failure) {
      events.error(failure);
      delivery =
          new JobFolder.Delivery(
              false,
              failure.what() + Optional.ofNullable(failure.fix()).map(fix -> "; " + fix).orElse(""),
              report.succeeded());
    }
    folder.write(delivery);
    return delivery;
  }

  private Batch require(int number) {
    return cluster
        .batches()
        .find(number)
        .orElseThrow(
            () ->
                Failure.request("there is no batch " + number)
                    .withFix("ladle jobs --all lists the batches"));
  }
}
