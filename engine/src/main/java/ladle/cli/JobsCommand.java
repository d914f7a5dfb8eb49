package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.Batches;
import ladle.settings.JobSettings;
import ladle.settings.Setting;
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
  int run(Wiring wiring) {
    if (all && (wait || cancel || !numbers.isEmpty())) {
      throw Failure.request("--all only shows; it takes no batch, --wait or --cancel");
    }
    Cluster cluster = new Cluster(wiring);
    Following following = new Following(wiring, cluster);
    List<Batch> batches = chosen(wiring, cluster);
    if (batches.isEmpty()) {
      wiring.events().notice("no jobs were submitted for " + wiring.settings().prefix());
    }
    if (cancel) {
      batches.forEach(following::cancel);
    }
    if (wait) {
      return following.toTheEnd(batches, false);
    }
    following.print(cluster.monitor().statusOf(batches));
    return 0;
  }

  private List<Batch> chosen(Wiring wiring, Cluster cluster) {
    Batches batches = cluster.batches();
    if (all) {
      return cluster.monitor().answering(batches.all(), wiring.events());
    }
    if (!numbers.isEmpty()) {
      return numbers.stream()
          .map(
              number ->
                  batches
                      .find(number)
                      .orElseThrow(
                          () ->
                              Failure.request("there is no batch " + number)
                                  .withFix("ladle jobs --all lists the batches")))
          .toList();
    }
    String user = new Reporting(wiring).user();
    List<Batch> own = batches.all().stream().filter(batch -> batch.user().equals(user)).toList();
    if (!wait && !cancel) {
      own = cluster.monitor().answering(own, wiring.events());
    }
    List<Batch> unfinished = cluster.monitor().unfinished(own);
    return unfinished.isEmpty() && !own.isEmpty() ? List.of(own.get(own.size() - 1)) : unfinished;
  }
}
