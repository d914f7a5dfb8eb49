package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.report.Entry;
import ladle.report.PullRequest;
import ladle.report.Report;
import ladle.schedule.slurm.Batch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags of {@code install} that say where recipes come from, who builds them, and who hears.
 */
final class DeliveryOptions {
  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a test report: Markdown, or by the extension JSON or JUnit XML.")
  private List<String> reportFiles = new ArrayList<>();

  @Option(
      names = "--post",
      paramLabel = "URL",
      description = "Post the report to a pull request, merge request or issue.")
  private @Nullable String post;

  @Option(
      names = "--from-pr",
      paramLabel = "URL",
      description = "Build the recipes that a pull request adds or changes, also if installed.")
  private @Nullable String fromPullRequest;

  @Option(
      names = {"--yes", "-y"},
      description = "Run the pull request's code without asking.")
  private boolean yes;

  @Option(
      names = "--job",
      description = "Build in Slurm jobs, one for each package; see 'ladle jobs --help'.")
  private boolean job;

  @Option(
      names = "--wait",
      description = "With --job, follow the jobs and exit with their result. Ctrl-C cancels them.")
  private boolean wait;

  private @Nullable Reporting reporting;
  private @Nullable PullRequest pullRequest;

  /** The pull request's recipes that are reported on without being in the plan. */
  private final List<Entry> leftOut = new ArrayList<>();

  private String tester = "";

  /** The specs to plan. Access to the forge is checked first, before any long work. */
  List<String> specs(Wiring wiring, List<String> typed) {
    if (wait && !job) {
      throw Failure.request("--wait follows batch jobs").withFix("add --job, or leave --wait out");
    }
    if (isReported() || job) {
      tester = reporting(wiring).checkAccess(post);
    }
    if (fromPullRequest == null) {
      return typed;
    }
    ProposedRecipes proposed =
        ProposedRecipes.fetch(
            wiring, reporting(wiring).forges().contribution(fromPullRequest), yes);
    pullRequest = proposed.pullRequest();
    leftOut.addAll(proposed.unplannable());
    if (proposed.specs().isEmpty() && typed.isEmpty()) {
      throw reportThatNothingIsLeft(wiring);
    }
    return Stream.concat(proposed.specs().stream(), typed.stream()).toList();
  }

  boolean isPullRequest() {
    return fromPullRequest != null;
  }

  boolean isBatch() {
    return job;
  }

  /**
   * The plan to carry out: with --job, one for the compute nodes in place of this host; for a pull
   * request, less the recipes that cannot be built.
   */
  Plan plan(Wiring wiring, Function<Platform, Plan> planFor) {
    Plan plan = planFor.apply(wiring.platform());
    if (job) {
      Platform target = new Cluster(wiring).targetFor(plan);
      plan = target.equals(wiring.platform()) ? plan : planFor.apply(target);
    }
    return isPullRequest() ? withoutObstacles(wiring, plan) : plan;
  }

  /** Has the plan built, saves and posts its report, and returns the exit code. */
  int deliver(Wiring wiring, Plan plan, boolean resume, Supplier<List<Outcome>> buildHere) {
    if (job && !plan.toBuild().isEmpty()) {
      return submit(wiring, plan, resume);
    }
    if (isReported()) {
      return reporting(wiring).around(draft(wiring, plan), destination(wiring), buildHere);
    }
    return buildHere.get().stream().allMatch(Outcome::isInstalled) && leftOut.isEmpty()
        ? 0
        : Failure.Kind.WORK.exitCode();
  }

  private int submit(Wiring wiring, Plan plan, boolean resume) {
    Cluster cluster = new Cluster(wiring);
    Batch batch =
        new Submission(wiring, cluster, reporting(wiring))
            .submit(plan, resume, draft(wiring, plan), destination(wiring));
    Following following = new Following(wiring, cluster);
    if (!wait) {
      following.submitted(batch);
      return batch.unsubmitted().isEmpty() && leftOut.isEmpty() ? 0 : Failure.Kind.WORK.exitCode();
    }
    int exitCode = following.toTheEnd(List.of(batch), true);
    if (exitCode == 0 && !wiring.console().isJson()) {
      new InstallOutput(wiring, plan).print(List.of(), false);
    }
    return exitCode;
  }

  private Plan withoutObstacles(Wiring wiring, Plan plan) {
    Blocked blocked =
        Blocked.in(
            plan, node -> node.obstacles().stream().reduce((one, next) -> one + "\n" + next));
    Installation.obstacles(plan).forEach(wiring.console()::error);
    for (Plan.Node node : plan.toBuild()) {
      Outcome outcome = blocked.outcomes().get(node.module());
      if (outcome != null) {
        leftOut.add(Entry.awaiting(node).ended(outcome, null));
      }
    }
    Plan rest = blocked.rest(plan);
    if (rest.requested().isEmpty()) {
      throw reportThatNothingIsLeft(wiring);
    }
    return rest;
  }

  private Failure reportThatNothingIsLeft(Wiring wiring) {
    if (isReported()) {
      reporting(wiring).deliverDespite(draft(wiring, new Plan(List.of())), destination(wiring));
    }
    return Failure.work("none of the pull request's recipes can be built");
  }

  boolean isReported() {
    return post != null || !reportFiles.isEmpty();
  }

  private Reporting.Destination destination(Wiring wiring) {
    return new Reporting.Destination(
        reportFiles.stream().map(file -> wiring.workingFolder().resolve(file).toString()).toList(),
        post);
  }

  private Report draft(Wiring wiring, Plan plan) {
    String cluster = job ? new Cluster(wiring).label() : null;
    return reporting(wiring)
        .begin(tester, cluster, pullRequest)
        .withBuilds(
            Stream.concat(
                    leftOut.stream(),
                    plan.nodes().stream()
                        .filter(node -> node.isToBuild() || node.requested())
                        .map(Entry::awaiting))
                .toList());
  }

  private Reporting reporting(Wiring wiring) {
    if (reporting == null) {
      reporting = new Reporting(wiring);
    }
    return reporting;
  }
}
