package ladle.store;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import ladle.host.Locks;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;

/** A tree's kept builds, as commands see them. */
@Internal
public final class Rollbacks {
  private final Store store;

  Rollbacks(Store store) {
    this.store = store;
  }

  /** The one that was replaced last comes first. Throws if their index is damaged. */
  public List<KeptBuild> of(ModuleName module) {
    return new KeptBuilds(store, module).all();
  }

  /** Also those whose kept builds another release left behind when it uninstalled them. */
  public List<ModuleName> modules() {
    return store.state().withKeptBuilds();
  }

  public Receipt receiptOf(ModuleName module, KeptBuild build) {
    return new KeptBuilds(store, module).receiptOf(build);
  }

  /**
   * Brings back a kept build's files, receipt and modules, and keeps the installed one in its turn.
   * It warns of the dependents that this breaks, but for those that are {@code following}.
   */
  public void restore(ModuleName module, KeptBuild build, List<ModuleName> following) {
    List<ModuleName> needs =
        receiptOf(module, build).build().modules().stream()
            .filter(need -> need.role() == Dependency.Role.RUN)
            .map(Dependency.OnModule::module)
            .toList();
    try (Locks.Held lock = store.lock(module, needs)) {
      new Restoration(store, module).restore(build, Set.copyOf(following));
    } catch (IOException e) {
      throw Store.cannot("roll back " + module, e);
    }
  }

  /** Returns false if the module is in use, or its kept builds are no longer the {@code known}. */
  public boolean drop(ModuleName module, List<KeptBuild> known) throws IOException {
    KeptBuilds kept = new KeptBuilds(store, module);
    return store.whileIdle(module, () -> kept.dropIfStill(known))
        && !Trees.exists(store.state().keptIndex(module));
  }
}
