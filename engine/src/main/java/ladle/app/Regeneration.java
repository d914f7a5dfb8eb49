package ladle.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Units;
import ladle.modulefile.ModuleWriter;
import ladle.stack.Installations;
import ladle.stack.Regenerator;
import ladle.stack.Revision;
import ladle.store.Store;
import ladle.store.Tree;

/** One run of making modules again. */
final class Regeneration {
  /** Past this many, a list of how to load them all would be of no use. */
  private static final int MOST_TO_LOAD = 5;

  private sealed interface Attempt {}

  private record Made(Regenerator.Draft draft, List<Path> pruned, Optional<Failure> fault)
      implements Attempt {}

  private record Removed(ModuleName module) implements Attempt {}

  private record Failed(ModuleName module, Failure failure) implements Attempt {}

  private final Store store;
  private final ModuleWriter writer;
  private final Regenerate.Manner manner;
  private final Events events;
  private final Regenerator regenerator;
  private final Installations installations;
  private final BaseModules bases;
  private final Map<ModuleName, Regenerator.Result> results = new LinkedHashMap<>();
  private final List<Path> pruned = new ArrayList<>();
  private final List<Regenerate.Refusal> refused = new ArrayList<>();
  private final Map<ModuleName, Receipt> done = new LinkedHashMap<>();

  Regeneration(
      Store store,
      ModuleWriter writer,
      Regenerator regenerator,
      Installations installations,
      Regenerate.Manner manner,
      Events events) {
    this.store = store;
    this.writer = writer;
    this.manner = manner;
    this.events = events;
    this.regenerator = regenerator;
    this.bases = new BaseModules(store.layers(), writer);
    this.installations = installations;
  }

  /** A module is of no use in a tree that lacks its dependencies. */
  List<ModuleName> dependenciesLackingAModule(List<ModuleName> modules) {
    Set<ModuleName> named = Set.copyOf(modules);
    return installations.withDependencies(modules, Set.of(Dependency.Role.RUN)).stream()
        .filter(needed -> !store.layers().isInBase(needed.module()))
        .filter(needed -> !named.contains(needed.module()) && !Files.exists(writer.fileOf(needed)))
        .map(Receipt::module)
        .toList();
  }

  /** What was written is published after a signal too. */
  Regenerate.Result publish(List<ModuleName> named) {
    boolean interrupted = Thread.interrupted();
    if (!manner.preview()) {
      writer.withdrawn(pruned);
      bases.refresh(done.keySet(), manner.prune());
      writer.published(List.copyOf(done.values()));
    }
    if (interrupted) {
      throw Failure.work("interrupted after " + Units.count(done.size(), "module"));
    }
    return new Regenerate.Result(
        !manner.preview(),
        List.copyOf(results.values()),
        pruned,
        refused,
        howToLoad(Set.copyOf(named)));
  }

  void make(List<ModuleName> modules) {
    Thread caller = Thread.currentThread();
    Revision batch = regenerator.prepare(modules, installations, manner.prune());
    batch.modules().parallelStream()
        .filter(module -> !caller.isInterrupted())
        .map(module -> attempt(module, batch))
        .toList()
        .forEach(this::note);
    batch.refusedEdits().values().stream().distinct().forEach(events::error);
    batch.refusedEdits().forEach((module, why) -> refused.add(new Regenerate.Refusal(module, why)));
  }

  private Attempt attempt(ModuleName module, Revision batch) {
    Tree tree = store.layers().treeOf(module);
    if (tree.isBase()) {
      return new Failed(module, tree.leftAlone(module));
    }
    Optional<Failure> barrier = tree.barrier(module);
    if (barrier.isPresent()) {
      return new Failed(module, barrier.get());
    }
    try {
      Optional<Receipt> receipt = batch.read(module).or(() -> installations.readAgain(module));
      while (receipt.isPresent() && !store.layers().isInBase(module)) {
        Regenerator.Draft draft = batch.draft(receipt.get(), manner.preview());
        if (manner.preview() || writeUnlessOvertaken(draft)) {
          List<Path> removed =
              manner.prune() ? regenerator.prune(draft, !manner.preview()) : List.of();
          return new Made(draft, removed, store.fault(receipt.get()));
        }
        receipt = installations.readAgain(module);
      }
      return new Removed(module);
    } catch (Failure failure) {
      return new Failed(module, failure);
    }
  }

  /** False if another command has changed the installation, so that the draft is worth nothing. */
  private boolean writeUnlessOvertaken(Regenerator.Draft draft) {
    ModuleName module = draft.receipt().module();
    boolean changes =
        draft.changesReceipt() || draft.result().status() != Regenerator.Status.UNCHANGED;
    if (changes && store.awaitChange(module)) {
      return false;
    }
    try {
      regenerator.write(draft);
      return true;
    } catch (Failure failure) {
      Optional<String> now = store.receipt(module).map(Receipt::buildId);
      if (now.equals(Optional.of(draft.receipt().buildId()))) {
        throw failure;
      }
      return false;
    }
  }

  private void note(Attempt attempt) {
    if (attempt instanceof Made made) {
      Regenerator.Result result = made.draft().result();
      done.put(result.module(), made.draft().receipt());
      results.put(result.module(), result);
      made.fault().ifPresent(fault -> events.warn(fault.getMessage()));
      pruned.addAll(made.pruned());
      if (!result.rebuildReasons().isEmpty()) {
        events.warn(
            result.module()
                + " needs a rebuild, since "
                + String.join(" and ", result.rebuildReasons())
                + ": ladle install --rebuild "
                + result.module());
      }
    } else if (attempt instanceof Removed removed) {
      events.notice(removed.module() + " was uninstalled meanwhile");
    } else if (attempt instanceof Failed failed) {
      Failure failure = failed.failure();
      events.error(
          failure.withDetails(List.of("the module of " + failed.module() + " was left as it is")));
      refused.add(new Regenerate.Refusal(failed.module(), failure));
    }
  }

  private List<String> howToLoad(Set<ModuleName> named) {
    boolean few = named.size() <= MOST_TO_LOAD;
    boolean changed =
        results.values().stream()
            .anyMatch(result -> result.status() != Regenerator.Status.UNCHANGED);
    if (manner.preview() || !(changed || few)) {
      return List.of();
    }
    return bases.howToLoad(
        done.values().stream().filter(receipt -> few && named.contains(receipt.module())).toList());
  }
}
