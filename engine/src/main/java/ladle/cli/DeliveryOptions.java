package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.report.Entry;
import ladle.report.Report;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The flags of {@code install} that say where recipes come from, where they are built, and who
 * hears.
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

  private String tester = "";

  /** The specs to plan. Access to the forge is checked first, before any long work. */
  List<String> specs(Wiring wiring, List<String> typed) {
    if (post != null || !reportFiles.isEmpty()) {
      tester = new Reporting(wiring).checkAccess(post);
    }
    return typed;
  }

  boolean isPullRequest() {
    return false;
  }

  boolean isBatch() {
    return false;
  }

  Plan forComputeNodes(Wiring wiring, Plan plan, Function<Platform, Plan> planFor) {
    return plan;
  }

  /** Has the plan built, saves and posts its report, and returns the exit code. */
  int deliver(Wiring wiring, Plan plan, boolean resume, Supplier<List<Outcome>> buildHere) {
    if (post == null && reportFiles.isEmpty()) {
      return buildHere.get().stream().allMatch(Outcome::isInstalled) ? 0 : 1;
    }
    Reporting reporting = new Reporting(wiring);
    Report draft = reporting.begin(tester, null, null).withBuilds(Entry.awaiting(plan));
    return reporting.around(draft, reporting.destination(reportFiles, post), buildHere);
  }
}
