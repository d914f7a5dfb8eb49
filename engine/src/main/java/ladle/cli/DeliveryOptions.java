package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import ladle.app.Intake;
import ladle.app.Reporting;
import ladle.model.Failure;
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

  void requireConsistent() {
    if (wait && !job) {
      throw Failure.request("--wait follows batch jobs").withFix("add --job, or leave --wait out");
    }
  }

  boolean isBatch() {
    return job;
  }

  boolean waits() {
    return wait;
  }

  Optional<Intake.Proposal> proposal(Predicate<String> ask) {
    return Optional.ofNullable(fromPullRequest)
        .map(url -> new Intake.Proposal(url, question -> yes || ask.test(question)));
  }

  Reporting.Destination destination(Path workingFolder) {
    return new Reporting.Destination(
        reportFiles.stream().map(file -> workingFolder.resolve(file).toString()).toList(), post);
  }
}
