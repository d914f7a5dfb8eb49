package ladle.app;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.store.Presence;
import ladle.store.Store;

/** Installs on this host. */
@Internal
public final class Install {
  /**
   * Runs a plan's builds, and gives an outcome for each. With {@code mayPutOff} it gives none for
   * one whose binary's cache has gone down, nor for those that wait for it.
   */
  @Internal
  public interface Scheduler {
    List<Outcome> run(Plan plan, Order.Manner manner, boolean mayPutOff);
  }

  /** {@code load} has the commands that load what was asked for, if all of it is installed. */
  @Internal
  public record Result(Plan plan, List<Outcome> outcomes, List<String> load) {
    public boolean succeeded() {
      return outcomes.stream().allMatch(Outcome::isInstalled);
    }
  }

  private final Tuning tuning;
  private final Restrictions restrictions;
  private final Readiness readiness;
  private final Store store;
  private final Scheduler scheduler;
  private final Publication publication;
  private final Events events;

  public Install(
      Tuning tuning,
      Restrictions restrictions,
      Readiness readiness,
      Store store,
      Scheduler scheduler,
      Publication publication,
      Events events) {
    this.tuning = tuning;
    this.restrictions = restrictions;
    this.readiness = readiness;
    this.store = store;
    this.scheduler = scheduler;
    this.publication = publication;
    this.events = events;
  }

  /**
   * Returns whether all was installed. {@code listener} hears of the builds before the report is
   * delivered, which may fail on its own.
   */
  public boolean run(Order order, Consumer<Result> listener) {
    Plan whole = order.planFor(order.planning().platform(), events);
    Plan plan = order.report().leaveOutUnbuildable(whole, events);
    tuning.warnOfDifferences(plan, false);
    restrictions.warn(plan, order.planning().catalog());
    noteRequests(plan, store);
    return carryOut(order, plan, listener);
  }

  /** What came as a dependency is now wanted for itself. A rebuild says no such thing. */
  static void noteRequests(Plan plan, Store store) {
    plan.requested().stream()
        .filter(node -> node.state() == Plan.State.INSTALLED && !node.requireBuild().explicit())
        .forEach(node -> store.noteRequested(node.module()));
  }

  /** The same for a plan that was made elsewhere. */
  public boolean carryOut(Order order, Plan plan, Consumer<Result> listener) {
    return order
        .report()
        .around(
            plan,
            () -> {
              List<Outcome> outcomes = build(plan, order.manner(), order.binaries());
              listener.accept(resultOf(plan, outcomes));
              return outcomes;
            });
  }

  /** It returns after a signal too, with an outcome for each module to build or asked for. */
  List<Outcome> build(Plan plan, Order.Manner manner, Optional<BinaryChoice> binaries) {
    boolean mayPutOff = binaries.filter(BinaryChoice::allowsBuilding).isPresent();
    Map<ModuleName, Outcome> built = buildOnce(plan, manner, mayPutOff);
    for (Plan rest = plan;
        !rest.toBuild().stream().map(Plan.Node::module).allMatch(built::containsKey); ) {
      try {
        rest = withoutDoomed(binaries.orElseThrow().restOf(rest, built), built);
        built.putAll(buildOnce(rest, manner, true));
      } catch (Failure refusal) {
        // What is installed by now must still be told.
        events.error(refusal);
        rest.toBuild()
            .forEach(
                node ->
                    built.putIfAbsent(
                        node.module(),
                        Outcome.of(
                            node.module(),
                            Outcome.Status.SKIPPED,
                            "its binary cannot be had, and building was refused")));
      }
    }
    Map<ModuleName, Outcome> all = new LinkedHashMap<>();
    plan.nodes().stream()
        .filter(node -> node.isToBuild() || node.requested())
        .forEach(node -> all.put(node.module(), withoutBuilding(node)));
    all.putAll(built);
    return List.copyOf(all.values());
  }

  /** A binary needed no tool, but its build does. Those that lack one join {@code ended}. */
  private static Plan withoutDoomed(Plan plan, Map<ModuleName, Outcome> ended) {
    for (Plan.Node node : plan.toBuild()) {
      node.needs().stream()
          .flatMap(need -> Stream.ofNullable(ended.get(need.module())))
          .filter(outcome -> !outcome.isInstalled())
          .findFirst()
          .ifPresent(
              lost ->
                  ended.put(
                      node.module(),
                      Outcome.of(
                          node.module(),
                          Outcome.Status.SKIPPED,
                          "it needs " + lost.module() + ", which failed")));
    }
    return new Plan(
        plan.nodes().stream()
            .filter(node -> !node.isToBuild() || !ended.containsKey(node.module()))
            .toList());
  }

  private Map<ModuleName, Outcome> buildOnce(Plan plan, Order.Manner manner, boolean mayPutOff) {
    Readiness.refuse(readiness.problems(plan));
    store.rememberBases();
    List<Plan.Node> opened = restrictions.opened(plan);
    Map<ModuleName, Outcome> built = schedule(plan, manner, mayPutOff);
    restrictions.reopenSources(opened);
    publication.publish(plan, built.keySet());
    return built;
  }

  public Result resultOf(Plan plan, List<Outcome> outcomes) {
    boolean usable = outcomes.stream().allMatch(Outcome::isInstalled);
    return new Result(plan, outcomes, usable ? publication.howToLoad(plan) : List.of());
  }

  private Map<ModuleName, Outcome> schedule(Plan plan, Order.Manner manner, boolean mayPutOff) {
    Map<ModuleName, Outcome> built = new LinkedHashMap<>();
    if (!plan.toBuild().isEmpty()) {
      store.prepare();
      store.expectRebuildsOf(plan.toBuild().stream().map(Plan.Node::module).toList());
      new CacheUsers(store).addThisTree();
      try (Presence.Hold hold = store.presence().ofInstall()) {
        scheduler
            .run(plan, manner, mayPutOff)
            .forEach(outcome -> built.put(outcome.module(), outcome));
      }
      List<ModuleName> unbuilt =
          built.values().stream().filter(it -> !it.isInstalled()).map(Outcome::module).toList();
      store.excuses().leftBroken(unbuilt).ifPresent(broken -> events.warn(broken.getMessage()));
    }
    return built;
  }

  private Outcome withoutBuilding(Plan.Node node) {
    if (node.isToBuild()) {
      return Outcome.of(node.module(), Outcome.Status.SKIPPED, "what needed it has failed");
    }

    String remark =
        node.state() == Plan.State.FOREIGN
            ? "installed by another tool"
            : store.layers().baseOf(node.module()).map(base -> "in the base " + base).orElse("");
    return Outcome.of(node.module(), Outcome.Status.ALREADY_INSTALLED, remark);
  }
}
