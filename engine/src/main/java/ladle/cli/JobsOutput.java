package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.BatchStatus;
import org.jspecify.annotations.Nullable;

/** Shows batches of jobs. */
final class JobsOutput {
  private record JsonJob(ModuleName module, String job, String state, String detail, String log) {}

  private record JsonBatch(
      int batch,
      String user,
      String submittedAt,
      boolean finished,
      List<JsonJob> jobs,
      BatchStatus.Step report,
      @Nullable String cluster) {}

  private final Console console;
  private final String placeFlags;

  JobsOutput(Console console, String placeFlags) {
    this.console = console;
    this.placeFlags = placeFlags;
  }

  /** What a submission prints when it does not wait. */
  void submitted(Batch batch, List<BatchStatus> status) {
    printWithFailures(status);
    console.events().notice("follow them: ladle jobs --wait " + batch.number() + placeFlags);
  }

  void printWithFailures(List<BatchStatus> statuses) {
    printFailures(statuses);
    print(statuses);
  }

  void print(List<BatchStatus> statuses) {

    if (console.isJson()) {
      console.json(Map.of("batches", statuses.stream().map(JobsOutput::asJson).toList()));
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
        .forEach(outcome -> console.error(Outcomes.failure(outcome, placeFlags, Optional.empty())));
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
