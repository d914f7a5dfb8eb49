package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import ladle.host.Locks;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.ModuleName;

/** Takes a module's lock, and first settles what a killed holder of it left. */
final class Recovery {
  private final Store store;
  private final StateFolder state;
  private final Locks locks;
  private final Events events;
  private final Map<ModuleName, Failure> unrecovered = new ConcurrentHashMap<>();

  Recovery(Store store, StateFolder state, Locks locks, Events events) {
    this.store = store;
    this.state = state;
    this.locks = locks;
    this.events = events;
  }

  Map<ModuleName, Failure> unrecovered() {
    return unrecovered;
  }

  void settleAll() {
    state.requireKnownFormat();
    for (ModuleName module : state.journaled()) {
      Path prefix = store.layout().prefixOf(module);
      boolean closed = Files.isDirectory(prefix) && !Files.isReadable(prefix);
      if (closed || !Files.isWritable(Trees.parent(state.journal(module)))) {
        events.warn(
            module
                + " is being changed, or a change was cut short; only a user who may "
                + (closed ? "read " + prefix : "write in " + store.layout().state())
                + " can recover it");
        continue;
      }
      try {
        whileIdle(module, () -> {});
      } catch (IOException e) {
        events.warn("cannot recover " + module + ": " + Failure.reason(e));
      } catch (Failure e) {
        unrecovered.put(module, e);
        events.warn(e.getMessage());
      }
    }
    store.trash().empty();
  }

  boolean whileIdle(ModuleName module, Store.Chore chore) throws IOException {
    Optional<Locks.Held> held = locks.tryTake(StateFolder.key(module));
    if (held.isPresent()) {
      try (Locks.Held lock = held.get()) {
        settleLeftover(module);
        chore.run();
      }
    }
    return held.isPresent();
  }

  Locks.Held lock(ModuleName module, List<ModuleName> dependencies) {
    store.prepare();
    List<String> shared = new ArrayList<>();
    for (ModuleName dependency : dependencies) {
      shared.add(StateFolder.key(dependency));
    }
    try {
      while (true) {
        Locks.Held held =
            locks.take(
                StateFolder.key(module),
                shared,
                busy ->
                    events.notice(
                        "waiting for "
                            + busy.replace('@', '/')
                            + ", which another build is using"));
        ModuleName unsettled = null;
        for (ModuleName dependency : dependencies) {
          if (!dependency.equals(module) && store.isBeingChanged(dependency)) {
            unsettled = dependency;
          }
        }
        if (unsettled == null) {
          try {
            settleLeftover(module);
            return held;
          } catch (Failure e) {
            held.close();
            throw e;
          }
        }
        // The process that we waited for was killed. Recovery needs that lock for itself.
        held.close();
        lock(unsettled, List.of()).close();
      }
    } catch (IOException e) {
      throw Store.cannot("lock " + module, e);
    }
  }

  private void settleLeftover(ModuleName module) {
    Journal journal = store.journalOf(module);
    if (!new SetAside(store, module).loadChecked(journal)) {
      return;
    }
    try {
      journal.recover();
    } catch (IOException e) {
      throw Store.cannot("recover " + module + " from " + state.journal(module), e);
    }
    unrecovered.remove(module);
    if (!journal.isBlank()) {
      events.notice(
          (journal.intent().committed() ? "completed" : "rolled back")
              + " an interrupted change to "
              + module);
    }
  }
}
