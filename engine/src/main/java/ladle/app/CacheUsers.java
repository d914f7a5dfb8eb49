package ladle.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ladle.fetch.CachedSources;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.schedule.slurm.Batches;
import ladle.schedule.slurm.Monitor;
import ladle.schedule.slurm.Slurm;
import ladle.stack.Unneeded;
import ladle.store.KeptBuild;
import ladle.store.Presence;
import ladle.store.Store;
import ladle.store.Tree;

/** The other trees that keep their sources in a tree's cache, as the targets of a stack do. */
final class CacheUsers {
  private final Store store;
  private final Layout layout;
  private final CachedSources cache;

  CacheUsers(Store store) {
    this.store = store;
    this.layout = store.layout();
    this.cache = new CachedSources(layout.sources(), store.sharing());
  }

  /** Whether the cache lies in this tree's own prefix. */
  boolean isAtHome() {
    return Objects.equals(layout.sources().getParent(), layout.state().getParent());
  }

  void addThisTree() {
    if (!isAtHome() && !store.layers().isBasesFolder(layout.sources())) {
      cache.noteUser(layout.state());
    }
  }

  /** Their builds; empty, with a notice, if one may need sources that it has not recorded yet. */
  Optional<List<Receipt>> receipts(Slurm slurm, Events events) {
    Set<Path> states = new LinkedHashSet<>(cache.knownUsers());
    Path home = layout.sources().resolveSibling("state");
    if (Files.exists(home.resolve("format"))) {
      states.add(home);
    }
    states.remove(layout.state());
    List<Receipt> receipts = new ArrayList<>();
    for (Path state : states) {
      try {
        addReceiptsOf(state, slurm, receipts);
      } catch (Failure failure) {
        events.notice(
            "no source counts as unused, since " + state + " shares the cache: " + failure.what());
        return Optional.empty();
      }
    }
    return Optional.of(receipts);
  }

  private void addReceiptsOf(Path state, Slurm slurm, List<Receipt> receipts) {
    if (!Files.exists(state)) {
      throw Failure.work(
          "it is out of reach; if it is gone for good, delete " + cache.noteOf(state));
    }
    Layout its = Tree.baseAt(state).layout();
    Store other = new Store(its, store.sharing(), false, Events.IGNORED);
    Batches batches = new Batches(its, store.sharing());
    try (Presence.Hold hold = other.presence().ofCollector(false)) {
      if (!hold.isAlone() || !new Monitor(slurm, batches).unfinished(batches.all()).isEmpty()) {
        throw Failure.work("an install or a batch there has not ended");
      }
    }
    if (!Unneeded.unfinishedSyncs(other).isEmpty()) {
      throw Failure.work("a sync there has not finished");
    }
    for (ModuleName module : other.installed()) {
      other.receipt(module).ifPresent(receipts::add);
      for (KeptBuild build : other.rollbacks().of(module)) {
        receipts.add(other.rollbacks().receiptOf(module, build));
      }
    }
  }
}
