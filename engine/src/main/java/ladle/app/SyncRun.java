package ladle.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.BatchStatus;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Takes a stack's targets through their changes. One that fails does not hold up the others. */
@Internal
public final class SyncRun {
  /** One target's tree, with what is to be done there. */
  @Internal
  public static final class Target {
    public final String name;
    public final Sync.Changes changes;
    public final List<Outcome> outcomes = new ArrayList<>();
    public final List<ModuleName> removed = new ArrayList<>();
    private final Sync sync;
    private final Builders builders;
    private @Nullable Batch batch;
    private boolean prepared;
    private boolean failed;

    public Target(String name, Sync sync, Sync.Changes changes, Builders builders) {
      this.name = name;
      this.sync = sync;
      this.changes = changes;
      this.builders = builders;
    }

    public @Nullable Batch batch() {
      return batch;
    }

    /** Whether its modules are written. */
    public boolean isPrepared() {
      return prepared;
    }

    public boolean succeeded() {
      return !failed && !changes.refused() && outcomes.stream().allMatch(Outcome::isInstalled);
    }
  }

  /** What builds for one target, here or in jobs. */
  @Internal
  public record Builders(
      Order order, Supplier<Install> install, Supplier<Submit> submit, Supplier<Jobs> jobs) {}

  private static final long STACK_BYTES = 64L << 20;

  private final List<Target> targets;
  private final boolean resumeAll;
  private final Events events;
  private volatile boolean stopped;

  public SyncRun(List<Target> targets, boolean resumeAll, Events events) {
    this.targets = targets;
    this.resumeAll = resumeAll;
    this.events = events;
  }

  /** After a signal it returns too, once the builds have rolled back or the jobs are cancelled. */
  public void carryOut(boolean inJobs, boolean waits, boolean prunes) {
    FutureTask<Boolean> work =
        new FutureTask<>(
            () -> {
              forEach(target -> begin(target, inJobs));
              forEach(target -> await(target, waits));
              if (stopped) {
                targets.forEach(SyncRun::cancel);
              }
              forEach(target -> prune(target, prunes));
            },
            true);
    // A build takes the signal for itself, so only another thread can keep the next from starting.
    Thread worker = new Thread(null, work, "sync", STACK_BYTES);
    worker.start();
    while (true) {
      try {
        work.get();
        return;
      } catch (InterruptedException signal) {
        stopped = true;
        worker.interrupt();
      } catch (ExecutionException bug) {
        throw ExceptionUtils.asRuntimeException(requireNonNull(bug.getCause()));
      }
    }
  }

  private void begin(Target target, boolean inJobs) {
    Plan plan = target.changes.plan();
    if (targets.size() > 1 && !plan.toBuild().isEmpty()) {
      events.notice("target " + target.name);
    }
    target.prepared = target.sync.prepare(target.changes, resumeAll);
    target.failed = !target.prepared;
    if (inJobs && !plan.toBuild().isEmpty()) {
      Batch batch =
          target
              .builders
              .submit()
              .get()
              .carryOut(target.builders.order(), plan)
              .batch()
              .orElseThrow();
      target.batch = batch;
      target.outcomes.addAll(batch.unsubmitted());
    } else {
      install(target);
    }
  }

  private static void await(Target target, boolean waits) {
    if (waits && target.batch != null) {
      List<BatchStatus> statuses =
          target.builders.jobs().get().awaitEnd(List.of(target.batch), true).statuses();
      target.outcomes.clear();
      statuses.stream()
          .flatMap(status -> status.builds().stream())
          .flatMap(build -> Stream.ofNullable(build.outcome()))
          .forEach(target.outcomes::add);
      target.failed |= target.outcomes.size() < target.changes.plan().toBuild().size();
    }
  }

  private static void cancel(Target target) {
    Thread.interrupted();
    if (target.batch != null) {
      target.builders.jobs().get().cancel(target.batch);
    }
  }

  /** A target that is not whole may still need what it would lose. */
  private static void prune(Target target, boolean wanted) {
    if (wanted && target.succeeded()) {
      target.removed.addAll(target.sync.prune(target.changes));
    }
  }

  private static void install(Target target) {
    if (target.sync.needsInstalling(target.changes)) {
      target
          .builders
          .install()
          .get()
          .build(target.changes.plan(), target.builders.order().manner(), target.sync.binaries())
          .stream()
          .filter(outcome -> target.changes.drift().reasons().containsKey(outcome.module()))
          .forEach(target.outcomes::add);
    }
  }

  private void forEach(Consumer<Target> work) {
    for (Target target : targets) {
      try {
        if (stopped) {
          target.failed = true;
        } else {
          work.accept(target);
        }
      } catch (Failure failure) {
        target.failed = true;
        events.error(
            targets.size() > 1
                ? failure.withDetails(List.of("in the target " + target.name))
                : failure);
      }
    }
  }
}
