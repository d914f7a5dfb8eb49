package ladle.cli;

import java.util.List;
import java.util.Optional;
import ladle.host.HostDescription;
import ladle.host.HostFacts;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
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
  int run(Wiring wiring) {
    JobFolder folder =
        new JobFolder(wiring.workingFolder().resolve(path), StoreWiring.sharing(wiring));
    boolean done =
        switch (task) {
          case BUILD -> build(wiring, folder);
          case PROBE -> probe(wiring.host(), folder);
          case REPORT ->
              new Following(wiring, new Cluster(wiring)).report(folder.read(Batch.class)).done();
        };
    return done ? 0 : Failure.Kind.WORK.exitCode();
  }

  private static boolean probe(HostFacts node, JobFolder folder) {
    node.gpuProblem()
        .ifPresent(
            problem -> {
              throw Failure.work(problem);
            });
    folder.write(platformOf(node));
    return true;
  }

  private static boolean build(Wiring wiring, JobFolder folder) {
    JobFolder.Order order = folder.read(JobFolder.Order.class);
    PlannedBuild build = order.build();
    HostDescription host = wiring.host().describe();
    folder.started(host, wiring.store().logOf(build.module()));
    Outcome outcome;
    try {
      refuseAnotherKindOfNode(order, platformOf(wiring.host()), host.name());
      Plan.State state = order.rebuild() ? Plan.State.REBUILD : Plan.State.MISSING;
      Plan plan =
          new Plan(
              List.of(
                  new Plan.Node(
                      build.module(), state, build.explicit(), build.modules(), build, List.of())));
      outcome = Installation.run(wiring, plan, order.resume(), false).get(0);
    } catch (Failure failure) {
      outcome = Outcome.of(build.module(), Outcome.Status.FAIL, failure.getMessage());
    }
    // After a signal the build has been rolled back, and its result is what is left to write.
    Thread.interrupted();
    folder.finished(outcome, host);
    if (!outcome.isInstalled()) {
      wiring
          .console()
          .error(Outcomes.failure(outcome, InstallOutput.placeFlags(wiring), Optional.empty()));
    }
    return outcome.isInstalled();
  }

  /** A job that was given no GPU may see none, so only GPUs that it does see can prove it wrong. */
  private static void refuseAnotherKindOfNode(JobFolder.Order order, Platform node, String name) {
    Platform planned = order.build().target();
    if (!planned.arch().equals(node.arch())) {
      throw Failure.work(
              "it was planned for " + planned.arch() + ", but " + name + " is " + node.arch())
          .withFix("submit it again with --platform " + node.arch());
    }
    for (GpuVendor vendor : order.gpusRead()) {
      if (!planned.gpus(vendor).containsAll(node.gpus(vendor))) {
        throw Failure.work(
                "it was planned for "
                    + Cluster.gpuFlags(planned)
                    + ", but "
                    + name
                    + " has "
                    + Cluster.gpuFlags(node))
            .withFix(
                "name all the GPUs to build for, or choose one kind of node with --job-gpus TYPE:1");
      }
    }
  }

  private static Platform platformOf(HostFacts node) {
    return new Platform(node.arch(), Platform.NATIVE, node.nvidiaGpus(), node.amdGpus());
  }
}
