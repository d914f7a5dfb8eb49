package ladle.app;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ladle.host.HostDescription;
import ladle.host.HostFacts;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Internal;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.schedule.slurm.JobFolder;
import ladle.store.Store;

/** What a batch job does on its compute node. It answers in the job's folder. */
@Internal
public final class NodeWork {
  private final HostFacts node;
  private final Supplier<Store> store;
  private final Supplier<Install> install;

  public NodeWork(HostFacts node, Supplier<Store> store, Supplier<Install> install) {
    this.node = node;
    this.store = store;
    this.install = install;
  }

  /** Tells which architecture and GPUs this node has. */
  public void probe(JobFolder folder) {
    node.gpuProblem()
        .ifPresent(
            problem -> {
              throw Failure.work(problem);
            });
    folder.write(platformOf(node));
  }

  public Outcome build(JobFolder folder) {
    JobFolder.Order order = folder.read(JobFolder.Order.class);
    PlannedBuild build = order.build();
    HostDescription host = node.describe();
    folder.started(host, store.get().logOf(build.module()));
    Outcome outcome;
    try {
      refuseAnotherKindOfNode(order, platformOf(node), host.name());
      store.get().expectRebuildsOf(requireNonNullElse(order.rebuiltToo(), List.of()));
      Plan.State state = order.rebuild() ? Plan.State.REBUILD : Plan.State.MISSING;
      Plan plan =
          new Plan(
              List.of(
                  new Plan.Node(
                      build.module(),
                      state,
                      build.explicit(),
                      build.modules(),
                      build,
                      List.of(),
                      order.binary())));
      outcome =
          install
              .get()
              .build(
                  plan, new Order.Manner(order.rebuild(), order.resume(), false), Optional.empty())
              .get(0);
    } catch (Failure failure) {
      outcome = Outcome.of(build.module(), Outcome.Status.FAIL, failure.getMessage());
    }
    // After a signal the build has been rolled back, and its result is what is left to write.
    Thread.interrupted();
    folder.finished(outcome, host);
    return outcome;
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
                    + GpuChoice.flagsFor(planned)
                    + ", but "
                    + name
                    + " has "
                    + GpuChoice.flagsFor(node))
            .withFix(
                "name all the GPUs to build for, or choose one kind of node with --job-gpus TYPE:1");
      }
    }
  }

  private static Platform platformOf(HostFacts node) {
    return new Platform(node.arch(), Platform.NATIVE, node.nvidiaGpus(), node.amdGpus());
  }
}
