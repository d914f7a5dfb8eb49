package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.report.Report;
import ladle.report.Tokens;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.JobFolder;
import ladle.schedule.slurm.Submitter;

/** Makes a plan ready for nodes with no network, and submits it. */
final class Submission {
  /** What the last job needs to finish the report. */
  record Handover(Report draft, Reporting.Destination destination) {}

  private final Wiring wiring;
  private final Cluster cluster;
  private final Reporting reporting;

  Submission(Wiring wiring, Cluster cluster, Reporting reporting) {
    this.wiring = wiring;
    this.cluster = cluster;
    this.reporting = reporting;
  }

  Batch submit(Plan plan, boolean resume, Report draft, Reporting.Destination destination) {
    Installation.refuse(Installation.obstacles(plan));
    wiring.store().prepare();
    reporting.save(draft, destination);
    Blocked blocked = Blocked.in(plan, node -> fetch(node.requireBuild()));
    List<JobFolder.Order> orders = new ArrayList<>();
    for (Plan.Node node : blocked.rest(plan).toBuild()) {
      PlannedBuild build = node.requireBuild();
      orders.add(
          new JobFolder.Order(
              build, node.state() == Plan.State.REBUILD, resume, cluster.unnamedGpusRead(build)));
    }
    Submitter.Request request =
        new Submitter.Request(
            reporting.user(),
            orders,
            List.copyOf(blocked.outcomes().values()),
            Stream.concat(destination.files().stream(), Stream.ofNullable(destination.post()))
                .toList(),
            destination.post() == null ? Map.of() : Tokens.variablesIn(wiring.environment()));
    return cluster
        .submitter()
        .submit(
            request, folder -> folder.write(new Handover(reporting.masked(draft), destination)));
  }

  /** Returns the reason if a source cannot be had. */
  private Optional<String> fetch(PlannedBuild build) {
    try {
      build.recipe().sources().forEach(source -> wiring.fetcher().fetch(build.recipe(), source));
      return Optional.empty();
    } catch (Failure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      return Optional.of(failure.getMessage());
    }
  }
}
