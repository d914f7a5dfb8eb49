package ladle.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.report.Entry;
import ladle.report.PullRequest;
import ladle.report.Report;
import org.jspecify.annotations.Nullable;

/** The report of one install, from the check of its forge to its delivery. It may go nowhere. */
@Internal
public final class RunReport {
  private final Supplier<Reporting> reporting;
  private final Reporting.Destination destination;
  private final Optional<Supplier<Cluster>> cluster;

  /** The pull request's recipes that are reported on without being in the plan. */
  private final List<Entry> leftOut = new ArrayList<>();

  private @Nullable PullRequest pullRequest;
  private String tester = "";

  /** With a {@code cluster}, the report is that of its nodes, in place of this host. */
  public RunReport(
      Supplier<Reporting> reporting,
      Reporting.Destination destination,
      Optional<Supplier<Cluster>> cluster) {
    this.reporting = reporting;
    this.destination = destination;
    this.cluster = cluster;
  }

  /** Whether every recipe of a pull request went into the plan. */
  public boolean leavesNothingOut() {
    return leftOut.isEmpty();
  }

  Reporting.Destination destination() {
    return destination;
  }

  void checkAccess() {
    if (destination.isSomewhere() || cluster.isPresent()) {
      tester = reporting.get().checkAccess(destination.post());
    }
  }

  void isAbout(PullRequest tested) {
    pullRequest = tested;
  }

  void leaveOut(Entry entry) {
    leftOut.add(entry);
  }

  /** A pull request's recipes that cannot be built fail here, and do not hold up the others. */
  Plan leaveOutUnbuildable(Plan plan, Events events) {
    if (pullRequest == null) {
      return plan;
    }
    Blocked blocked =
        Blocked.in(
            plan, node -> node.obstacles().stream().reduce((one, next) -> one + "\n" + next));
    Readiness.obstacles(plan).forEach(events::error);
    for (Plan.Node node : plan.toBuild()) {
      Outcome outcome = blocked.outcomes().get(node.module());
      if (outcome != null) {
        leftOut.add(Entry.awaiting(node).ended(outcome, null));
      }
    }
    Plan rest = blocked.rest(plan);
    if (rest.requested().isEmpty()) {
      throw deliverWithNothingLeft();
    }
    return rest;
  }

  /** Returns the failure that ends the run. */
  Failure deliverWithNothingLeft() {
    if (destination.isSomewhere()) {
      reporting.get().deliverDespite(draft(new Plan(List.of())), destination);
    }
    return Failure.work("none of the pull request's recipes can be built");
  }

  /** Builds on this host and reports, whatever happens. Returns whether all was installed. */
  boolean around(Plan plan, Supplier<List<Outcome>> build) {
    return destination.isSomewhere()
        ? reporting.get().around(draft(plan), destination, build)
        : build.get().stream().allMatch(Outcome::isInstalled) && leavesNothingOut();
  }

  Report draft(Plan plan) {
    String label = cluster.map(nodes -> nodes.get().label()).orElse(null);
    return reporting
        .get()
        .begin(tester, label, pullRequest)
        .withBuilds(
            Stream.concat(
                    leftOut.stream(),
                    plan.nodes().stream()
                        .filter(node -> node.isToBuild() || node.requested())
                        .map(Entry::awaiting))
                .toList());
  }
}
