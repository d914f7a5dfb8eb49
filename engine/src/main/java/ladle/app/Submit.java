package ladle.app;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import ladle.fetch.Fetcher;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.report.Report;
import ladle.schedule.slurm.Batch;
import ladle.schedule.slurm.JobFolder;
import ladle.store.Store;

/** Has Slurm install: one job for each package, on nodes that may have no network. */
@Internal
public final class Submit {
  /** There is no batch if there is nothing to build. */
  @Internal
  public record Result(Plan plan, Optional<Batch> batch) {}

  /** What the last job needs to finish the report. */
  record Handover(Report draft, Reporting.Destination destination) {}

  private final Cluster cluster;
  private final Tuning tuning;
  private final Restrictions restrictions;
  private final Soundness soundness;
  private final Store store;
  private final Supplier<Fetcher> fetcher;
  private final Reporting reporting;
  private final Events events;

  public Submit(
      Cluster cluster,
      Tuning tuning,
      Restrictions restrictions,
      Soundness soundness,
      Store store,
      Supplier<Fetcher> fetcher,
      Reporting reporting,
      Events events) {
    this.cluster = cluster;
    this.tuning = tuning;
    this.restrictions = restrictions;
    this.soundness = soundness;
    this.store = store;
    this.fetcher = fetcher;
    this.reporting = reporting;
    this.events = events;
  }

  public Result run(Order order) {
    GpuChoice gpus = cluster.gpuChoice(order.planning().catalog());
    Plan plan = order.report().leaveOutUnbuildable(planForComputeNodes(order, gpus), events);
    tuning.warnOfDifferences(plan, true);
    restrictions.warn(plan, order.planning().catalog());
    return carryOut(order, plan);
  }

  /** The same for a plan that was made elsewhere. */
  Result carryOut(Order order, Plan plan) {
    GpuChoice gpus = cluster.gpuChoice(order.planning().catalog());
    Readiness.refuse(restrictions.refusals(plan));
    Install.noteRequests(plan, store);
    Readiness.refuse(List.copyOf(soundness.faultsIn(plan).values()));
    return new Result(
        plan, plan.toBuild().isEmpty() ? Optional.empty() : Optional.of(submit(order, plan, gpus)));
  }

  /** If a recipe depends on GPUs that no setting names, a compute node is asked for its own. */
  private Plan planForComputeNodes(Order order, GpuChoice gpus) {
    Platform here = order.planning().platform();
    Plan plan = order.planFor(here, events);
    Platform there = new Platform(here.arch(), here.cpu(), List.of(), List.of());
    if (gpus.isOpenIn(plan)) {
      store.prepare();
      there = cluster.submitter().probe();
      events.notice("the compute node has " + GpuChoice.flagsFor(there));
    }
    Platform target = gpus.target(here, there);
    return target.equals(here) ? plan : order.planFor(target, events);
  }

  private Batch submit(Order order, Plan plan, GpuChoice gpus) {
    Report draft = order.report().draft(plan);
    Reporting.Destination destination = order.report().destination();
    Readiness.refuse(Readiness.obstacles(plan));
    store.prepare();
    new CacheUsers(store).addThisTree();
    reporting.save(draft, destination);
    Blocked blocked =
        Blocked.in(
            plan, node -> node.binary() != null ? Optional.empty() : fetch(node.requireBuild()));
    List<ModuleName> rebuilt =
        plan.nodes().stream()
            .filter(node -> node.state() == Plan.State.REBUILD)
            .map(Plan.Node::module)
            .toList();
    List<JobFolder.Order> jobs =
        blocked.rest(plan).toBuild().stream()
            .map(node -> jobFor(node, order, gpus, rebuilt))
            .toList();
    return cluster.submit(
        jobs,
        List.copyOf(blocked.outcomes().values()),
        destination,
        folder -> folder.write(new Handover(reporting.masked(draft), destination)));
  }

  private static JobFolder.Order jobFor(
      Plan.Node node, Order order, GpuChoice gpus, List<ModuleName> rebuilt) {
    PlannedBuild build = node.requireBuild();
    return new JobFolder.Order(
        build,
        node.state() == Plan.State.REBUILD,
        order.manner().resume(),
        gpus.unnamedRead(build),
        rebuilt,
        node.binary());
  }

  /** Returns the reason if a source cannot be had. */
  private Optional<String> fetch(PlannedBuild build) {
    try {
      build.recipe().sources().forEach(source -> fetcher.get().fetch(build.recipe(), source));
      return Optional.empty();
    } catch (Failure failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw failure;
      }
      if (build.recipe().ruled().group() != null) {
        // Anybody can read the batch's record, and the address of a download may be a secret.
        events.error(failure);
        return Optional.of("a source cannot be had");
      }
      return Optional.of(failure.getMessage());
    }
  }
}
