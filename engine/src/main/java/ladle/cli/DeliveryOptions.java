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
  private List<Entry> unplannable = List.of();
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
    unplannable = proposed.unplannable();
    if (proposed.specs().isEmpty() && typed.isEmpty()) {
      if (isReported()) {
        String node = job ? new Cluster(wiring).label() : null;
        reporting(wiring)
            .deliverDespite(draft(wiring, new Plan(List.of()), node), destination(wiring));
      }
      throw Failure.work("none of the pull request's recipes can be built");
    }
    return Stream.concat(proposed.specs().stream(), typed.stream()).toList();
  }

  boolean isPullRequest() {
    return fromPullRequest != null;
  }

  boolean isBatch() {
    return job;
  }

  /** With --job, the plan for the compute nodes in place of one for this host. */
  Plan forComputeNodes(Wiring wiring, Plan plan, Function<Platform, Plan> planFor) {
    if (!job) {
      return plan;
    }
    Platform target = new Cluster(wiring).targetFor(plan);
    return target.equals(wiring.platform()) ? plan : planFor.apply(target);
  }

  /** Has the plan built, saves and posts its report, and returns the exit code. */
  int deliver(Wiring wiring, Plan plan, boolean resume, Supplier<List<Outcome>> buildHere) {
    if (job && !plan.toBuild().isEmpty()) {
      Cluster cluster = new Cluster(wiring);

      Batch batch =
          new Submission(wiring, cluster, reporting(wiring))
              .submit(plan, resume, draft(wiring, plan, cluster.label()), destination(wiring));
      return wait
          ? new Following(wiring, cluster).toTheEnd(List.of(batch), true)
          : new Following(wiring, cluster).submitted(batch);
    }
    if (isReported()) {
      String node = job ? new Cluster(wiring).label() : null;
      return reporting(wiring).around(draft(wiring, plan, node), destination(wiring), buildHere);
    }
    return buildHere.get().stream().allMatch(Outcome::isInstalled) && unplannable.isEmpty()
        ? 0
        : Failure.Kind.WORK.exitCode();
  }

  private boolean isReported() {
    return post != null || !reportFiles.isEmpty();
  }

  private Reporting.Destination destination(Wiring wiring) {
    return new Reporting.Destination(
        reportFiles.stream().map(file -> wiring.workingFolder().resolve(file).toString()).toList(),
        post);
  }

  private Report draft(Wiring wiring, Plan plan, @Nullable String cluster) {
    return reporting(wiring)
        .begin(tester, cluster, pullRequest)
        .withBuilds(Stream.concat(unplannable.stream(), Entry.awaiting(plan).stream()).toList());
  }

  private Reporting reporting(Wiring wiring) {
    if (reporting == null) {
      reporting = new Reporting(wiring);
    }
    return reporting;
  }
}
