package ladle.schedule;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.build.Checkpoint;
import ladle.build.Prebuilt;
import ladle.build.Slots;
import ladle.fetch.Fetched;
import ladle.fetch.Fetcher;
import ladle.model.Binary;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import org.jspecify.annotations.Nullable;

/** Builds a plan on this host: independent packages at once, with downloads running ahead. */
public final class LocalScheduler {
  private static final int DOWNLOADS_AT_ONCE = 4;

  /** Each running build has a thread, and all must fit under a login node's ulimit -v. */
  private static final long STACK_BYTES = 8L << 20;

  /** How a run is to go; {@code environment} is the caller's. */
  public record Policy(
      int jobs, boolean resume, boolean keepGoing, Map<String, String> environment) {}

  /**
   * Fetches what a plan takes from binary caches, and hears of each build that may be pushed. A
   * binary that comes back empty puts its module off, and all that wait for it: they get no
   * outcome.
   */
  @Internal
  public record Binaries(
      BiFunction<PlannedBuild, Binary, Optional<Prebuilt>> fetch, Consumer<ModuleName> built) {}

  private final Builder builder;
  private final Supplier<Fetcher> fetcher;
  private final Layout layout;
  private final Events events;
  private final Policy policy;
  private final @Nullable Binaries binaries;
  private final Map<ModuleName, Prebuilt> prebuilt = new ConcurrentHashMap<>();
  private final Map<ModuleName, List<Fetched>> fetched = new ConcurrentHashMap<>();

  public LocalScheduler(
      Builder builder, Supplier<Fetcher> fetcher, Layout layout, Events events, Policy policy) {
    this(builder, fetcher, layout, events, policy, null);
  }

  @Internal
  public LocalScheduler(
      Builder builder,
      Supplier<Fetcher> fetcher,
      Layout layout,
      Events events,
      Policy policy,
      @Nullable Binaries binaries) {
    this.binaries = binaries;
    this.builder = builder;
    this.fetcher = fetcher;
    this.layout = layout;
    this.events = events;
    this.policy = policy;
  }

  /**
   * The outcome of each module that was to be built, in the plan's order. An interrupt ends the
   * running builds, and the call returns once they have rolled back.
   */
  public List<Outcome> run(Plan plan) {
    BuildQueue queue =
        new BuildQueue(plan, new Estimates(plan, builder::lastMillis), policy.keepGoing(), events);
    ExecutorService downloads = Executors.newFixedThreadPool(DOWNLOADS_AT_ONCE);
    ExecutorService builds =
        Executors.newCachedThreadPool(task -> new Thread(null, task, "build", STACK_BYTES));
    try (Jobserver jobserver =
        queue.hasIndependentBuilds() || hasExtensions(plan)
            ? new Jobserver(policy.jobs(), policy.environment())
            : null) {
      queue.mostUrgentFirst().forEach(node -> downloads.execute(() -> download(node, queue)));
      try {
        dispatch(queue, jobserver, builds);
        // What is done after a build, such as pushing it, may still be under way.
        builds.shutdown();
        builds.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
      } catch (InterruptedException | ClosedByInterruptException signal) {
        // What follows must still be able to write files.
        Thread.interrupted();
        queue.stop("the run was interrupted");
      } finally {
        end(downloads, builds);
        prebuilt.values().forEach(unused -> unused.discard().run());
      }
    } catch (IOException e) {
      throw Failure.io("share the jobs among the builds", e);
    }
    return queue.outcomes();
  }

  private static boolean hasExtensions(Plan plan) {
    return plan.toBuild().stream()
        .flatMap(node -> node.requireBuild().recipe().steps().stream())
        .anyMatch(step -> step.extension() != null);
  }

  private void dispatch(BuildQueue queue, @Nullable Jobserver jobserver, ExecutorService builds)
      throws InterruptedException, IOException {
    Slots slots = jobserver != null ? jobserver : new Slots.Unshared(policy.jobs());
    Runnable leave = jobserver != null ? jobserver::leave : () -> {};
    while (queue.awaitReady()) {
      if (jobserver != null) {
        jobserver.enter();
      }
      // The build is chosen only now, since the wait for a slot may have been long.
      queue
          .take()
          .ifPresentOrElse(node -> builds.execute(() -> build(node, queue, slots, leave)), leave);
    }
  }

  private void build(Plan.Node node, BuildQueue queue, Slots slots, Runnable leave) {
    List<Runnable> chores = new ArrayList<>();
    try {
      queue.finish(node, () -> install(node, slots, chores));
    } finally {
      leave.run();
    }
    chores.forEach(Runnable::run);
  }

  private Outcome install(Plan.Node node, Slots slots, List<Runnable> chores) {
    Prebuilt binary = prebuilt.remove(node.module());
    if (binary != null) {
      chores.add(binary.discard());
      return builder.install(node, binary, chores::add);
    }
    Outcome outcome =
        builder.install(node, policy.resume(), slots, () -> sourcesOf(node), chores::add);
    if (binaries != null && outcome.status() == Outcome.Status.SUCCESS) {
      chores.add(0, () -> binaries.built().accept(node.module()));
    }
    return outcome;
  }

  private void download(Plan.Node node, BuildQueue queue) {
    long start = System.nanoTime();
    try {
      Binary binary = node.binary();
      if (binary != null) {
        Optional<Prebuilt> got =
            requireNonNull(binaries).fetch().apply(node.requireBuild(), binary);
        if (got.isEmpty()) {
          queue.putOff(node);
          return;
        }
        prebuilt.put(node.module(), got.get());
      } else if (!policy.resume() || Checkpoint.of(layout, node.module()).isEmpty()) {
        // An unfinished build has its sources unpacked.
        fetched.put(node.module(), sourcesOf(node));
      }
      queue.markFetched(node);
    } catch (RuntimeException | Error e) {
      if (!Thread.currentThread().isInterrupted()) {
        queue.finish(
            node,
            () -> {
              if (!(e instanceof Failure)) {
                throw e;
              }
              return new Outcome(
                  node.module(),
                  Outcome.Status.FAIL,
                  String.valueOf(e.getMessage()),
                  (System.nanoTime() - start) / 1_000_000,
                  0,
                  List.of(),
                  List.of(),
                  List.of(),
                  "fetch",
                  null,
                  null);
            });
      }
    }
  }

  private List<Fetched> sourcesOf(Plan.Node node) {
    List<Fetched> ahead = fetched.get(node.module());
    return ahead != null
        ? ahead
        : node.requireBuild().recipe().sources().stream()
            .map(source -> fetcher.get().fetch(node.requireBuild().recipe(), source))
            .toList();
  }

  private static void end(ExecutorService downloads, ExecutorService builds) {
    downloads.shutdownNow();
    builds.shutdownNow();
    while (!builds.isTerminated()) {
      try {
        builds.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException secondSignal) {
        builds.shutdownNow();
      }
    }
  }
}
