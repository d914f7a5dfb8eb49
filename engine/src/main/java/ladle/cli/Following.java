package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Units;
import ladle.report.Report;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.BatchStatus;
import ladle.schedule.slurm.JobFolder;
import org.jspecify.annotations.Nullable;

/** Shows batches of jobs, waits for them, and makes their reports. */
final class Following {
  private record JsonJob(ModuleName module, String job, String state, String detail, String log) {}

  private record JsonBatch(
      int batch,
      String user,
      String submittedAt,
      boolean finished,
      List<JsonJob> jobs,
      BatchStatus.Step report,
      @Nullable String cluster) {}

  private final Wiring wiring;
  private final Cluster cluster;

  Following(Wiring wiring, Cluster cluster) {
    this.wiring = wiring;
    this.cluster = cluster;
  }

  /** What a submission prints when it does not wait. */
  void submitted(Batch batch) {
    List<BatchStatus> status = cluster.monitor().statusOf(List.of(batch));
    printFailures(status);
    print(status);
    wiring
        .events()
        .notice(
            "follow them: ladle jobs --wait " + batch.number() + InstallOutput.placeFlags(wiring));
  }

  /** Returns the exit code. An interrupt ends the wait, and the builds if {@code cancelling}. */
  int toTheEnd(List<Batch> batches, boolean cancelling) {
    for (Batch batch : batches) {
      wiring
          .events()
          .notice(
              "waiting for batch " + batch.number() + (cancelling ? "; Ctrl-C cancels it" : ""));
      if (!cluster.monitor().follow(batch, wiring.events())) {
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
    List<BatchStatus> statuses = cluster.monitor().statusOf(batches);
    printFailures(statuses);
    print(statuses);
    return succeeded ? 0 : Failure.Kind.WORK.exitCode();
  }

  /** The last job is left, to report what was cancelled. */
  void cancel(Batch batch) {
    int cancelled = cluster.slurm().cancel(batch.ownBuilds());
    wiring
        .events()
        .notice("batch " + batch.number() + ": cancelled " + Units.count(cancelled, "job"));
  }

  /** Saves and posts the one report of a batch whose builds have ended. */
  JobFolder.Delivery report(Batch batch) {
    JobFolder folder = cluster.batches().folderOf(batch.number());
    Submission.Handover handover = folder.read(Submission.Handover.class);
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
              true, new Reporting(wiring).deliver(report, destination), report.succeeded());
    } catch (Failure failure) {
      wiring.console().error(failure);
      delivery =
          new JobFolder.Delivery(
              false,
              failure.what() + Optional.ofNullable(failure.fix()).map(fix -> "; " + fix).orElse(""),
              report.succeeded());
    }
    folder.write(delivery);
    return delivery;
  }

  void print(List<BatchStatus> statuses) {
    Console console = wiring.console();
    if (console.isJson()) {
      console.json(Map.of("batches", statuses.stream().map(Following::asJson).toList()));
      return;
    }
    for (BatchStatus status : statuses) {
      console.line(
          "Batch "
              + status.batch()
              + ", submitted by "
              + status.user()
              + " at "
              + status.submittedAt()
              + (status.cluster() == null ? "" : " to " + status.cluster()));
      List<List<String>> rows = new ArrayList<>();
      rows.add(List.of("JOB", "MODULE", "STATE", "DETAIL", "LOG"));
      status.builds().forEach(build -> rows.add(row(build.module().toString(), build.step())));
      rows.add(row("(report)", status.report()));
      console.table(rows);
    }
  }

  private void printFailures(List<BatchStatus> statuses) {
    statuses.stream()
        .flatMap(status -> status.builds().stream())
        .flatMap(build -> Stream.ofNullable(build.outcome()))
        .filter(outcome -> outcome.status() == Outcome.Status.FAIL)
        .forEach(
            outcome ->
                wiring
                    .console()
                    .error(
                        Outcomes.failure(
                            outcome, InstallOutput.placeFlags(wiring), Optional.empty())));
  }

  private static List<String> row(String module, BatchStatus.Step step) {
    return List.of(
        step.job().isEmpty() ? "-" : step.job(), module, step.state(), step.detail(), step.log());
  }

  private static JsonBatch asJson(BatchStatus status) {
    List<JsonJob> jobs = new ArrayList<>();
    for (BatchStatus.Build build : status.builds()) {
      BatchStatus.Step step = build.step();
      jobs.add(new JsonJob(build.module(), step.job(), step.state(), step.detail(), step.log()));
    }
    return new JsonBatch(
        status.batch(),
        status.user(),
        status.submittedAt(),
        status.finished(),
        jobs,
        status.report(),
        status.cluster());
  }
}
