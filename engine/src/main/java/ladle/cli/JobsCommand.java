package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.app.Jobs;
import ladle.model.Failure;
import ladle.schedule.slurm.Batch;
import ladle.settings.JobSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show, follow or cancel the Slurm jobs of 'install --job'.")
final class JobsCommand extends LadleCommand {
  @Parameters(
      paramLabel = "BATCH",
      description = "A batch's number (default: your unfinished batches, else your last).")
  private List<Integer> numbers = new ArrayList<>();

  @Option(names = "--all", description = "Show every batch of this prefix.")
  private boolean all;

  @Option(
      names = "--wait",
      description = "Follow the jobs and exit with their result. Ctrl-C leaves them running.")
  private boolean wait;

  @Option(names = "--cancel", description = "Cancel all their builds; the last job still reports.")
  private boolean cancel;

  @Override
  List<Setting<?>> settingsInHelp() {
    return JobSettings.ALL;
  }

  @Override
  int run(Wiring wiring, Console console) {
    if (all && (wait || cancel || !numbers.isEmpty())) {
      throw Failure.request("--all only shows; it takes no batch, --wait or --cancel");
    }
    Jobs jobs = wiring.jobs();
    Settings settings = wiring.settings();
    JobsOutput output = new JobsOutput(console, settings.placeFlags());
    List<Batch> batches = all ? jobs.all() : jobs.find(numbers, !wait && !cancel);
    if (batches.isEmpty()) {
      console.events().notice("no jobs were submitted for " + settings.prefix());
    }
    if (cancel) {
      batches.forEach(jobs::cancel);
    }
    if (!wait) {
      output.print(jobs.statusOf(batches));
      return 0;
    }
    Jobs.Ended ended = jobs.awaitEnd(batches, false);
    output.printWithFailures(ended.statuses());
    return exitCode(ended.succeeded());
  }
}
