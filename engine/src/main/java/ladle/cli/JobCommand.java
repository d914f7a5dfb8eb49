package ladle.cli;

import java.util.Optional;
import ladle.model.Outcome;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.JobFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(hidden = true, description = "What a batch job runs. 'install --job' submits it.")
final class JobCommand extends LadleCommand {
  private enum Task {
    BUILD,
    PROBE,
    REPORT
  }

  @Parameters(index = "0", paramLabel = "TASK")
  private Task task = Task.BUILD;

  @Parameters(index = "1", paramLabel = "FOLDER")
  private String path = "";

  @Override
  int run(Wiring wiring, Console console) {
    JobFolder folder = wiring.jobFolder(path);
    return switch (task) {
      case BUILD -> tell(wiring.nodeWork().build(folder), wiring.settings().placeFlags(), console);
      case PROBE -> {
        wiring.nodeWork().probe(folder);
        yield 0;
      }
      case REPORT -> exitCode(wiring.jobs().report(folder.read(Batch.class)).done());
    };
  }

  private static int tell(Outcome outcome, String placeFlags, Console console) {
    if (!outcome.isInstalled()) {
      console.error(Outcomes.failure(outcome, placeFlags, Optional.empty()));
    }
    return exitCode(outcome.isInstalled());
  }
}
