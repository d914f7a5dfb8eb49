package ladle.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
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
    Map<ModuleName, Outcome> unsubmitted = new LinkedHashMap<>();
    List<JobFolder.Order> orders = new ArrayList<>();
    for (Plan.Node node : plan.toBuild()) {
      PlannedBuild build = node.requireBuild();
      Optional<Outcome> hindrance = unmetNeed(node, unsubmitted.keySet()).or(() -> fetch(build));
      if (hindrance.isPresent()) {
        unsubmitted.put(node.module(), hindrance.get());
      } else {
        orders.add(
            new JobFolder.Order(
                build, node.state() == Plan.State.REBUILD, resume, cluster.unnamedGpusRead(build)));
      }
    }
    Submitter.Request request =
        new Submitter.Request(
            reporting.user(),
            orders,
            List.copyOf(unsubmitted.values()),
            Stream.concat(destination.files().stream(), Stream.ofNullable(destination.post()))
                .toList(),
            destination.post() == null ? Map.of() : Tokens.variablesIn(wiring.environment()));
    return cluster
        .submitter()
        .submit(
            request, folder -> folder.write(new Handover(reporting.masked(draft), destination)));
  }

  private static Optional<Outcome> unmetNeed(Plan.Node node, Set<ModuleName> unsubmitted) {
    return node.needs().stream()
        .map(Dependency.OnModule::module)
        .filter(unsubmitted::contains)
        .findFirst()
        .map(
            need ->
                Outcome.of(
                    node.module(),
                    Outcome.Status.SKIPPED,
                    "needs " + need + ", which was not built"));
  }

  /** Returns the build's outcome if a source cannot be had. */
  private Optional<Outcome> fetch(PlannedBuild build) {
    try {
      build
          .recipe()
          .sources()
          .forEach(source -> wiring.fetcher().fetch(build.recipe().name(), source));
      return Optional.empty();
    } catch (Failure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      return Optional.of(Outcome.of(build.module(), Outcome.Status.FAIL, failure.getMessage()));
    }
  }
}
