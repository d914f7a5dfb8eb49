package ladle.app;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ladle.app.Litter.Sort;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.schedule.slurm.Batch;
import ladle.stack.Protection;
import ladle.stack.Unneeded;
import ladle.store.Claims;
import ladle.store.Presence;
import ladle.store.Store;

/** Lists what takes up space and is not needed, and removes it on request. */
@Internal
public final class Sweep {
  /** {@code removed} is what of {@code found} is now gone. */
  @Internal
  public record Result(List<Litter> found, List<Litter> removed, List<Failure> failures) {}

  private final Store store;
  private final Leftovers leftovers;
  private final Publication publication;
  private final Protection isProtected;
  private final Events events;

  public Sweep(
      Store store,
      Leftovers leftovers,
      Publication publication,
      Protection isProtected,
      Events events) {
    this.store = store;
    this.leftovers = leftovers;
    this.publication = publication;
    this.isProtected = isProtected;
    this.events = events;
  }

  /** With no sort {@code named}, all of them. Only what has not changed since {@code before}. */
  public Result run(Set<Sort> named, Instant before, boolean remove) {
    Set<Sort> sorts = named.isEmpty() ? EnumSet.allOf(Sort.class) : EnumSet.copyOf(named);
    leaveSharedSources(sorts, named.contains(Sort.SOURCES));
    try (Presence.Hold hold = store.presence().ofCollector(remove)) {
      List<Batch> unfinished = leftovers.unfinishedBatches();
      if ((!hold.isAlone() || !unfinished.isEmpty())
          && sorts.removeIf(sort -> sort.mayBePlannedFor)) {
        events.notice(
            (hold.isAlone()
                    ? "batch " + unfinished.get(0).number() + " has not ended"
                    : "an install is running")
                + ", and may count on any module, source or pull request; those are left for a later run");
      }
      List<Litter> found = find(sorts, before, unfinished);
      if (found.stream().anyMatch(litter -> litter.sort() == Sort.MODULES)) {
        events.notice(
            "Ladle cannot see other trees that use this one as a base;"
                + " name what they need in the setting protect");
      }
      return remove ? remove(found) : new Result(found, List.of(), List.of());
    }
  }

  /** A cache outside the prefix may also serve trees that have never said so. */
  private void leaveSharedSources(Set<Sort> sorts, boolean named) {
    Path cache = store.layout().sources();
    if (store.layers().isBasesFolder(cache)) {
      sorts.remove(Sort.SOURCES);
    } else if (!named && !new CacheUsers(store).isAtHome() && sorts.remove(Sort.SOURCES)) {
      events.notice(
          "other trees may share " + cache + "; to collect there too, run  ladle gc sources");
    }
  }

  private List<Litter> find(Set<Sort> sorts, Instant before, List<Batch> unfinished) {
    Set<ModuleName> awaited = new HashSet<>();
    for (Claims.Claim claim : Unneeded.unfinishedSyncs(store)) {
      events.notice(
          "the sync of "
              + claim.stack()
              + " has not finished, so what it has built, its build folders and all sources stay");
      awaited.addAll(claim.brought());
      sorts.remove(Sort.SOURCES);
    }
    List<Litter> found = new ArrayList<>();
    for (Sort sort : sorts) {
      found.addAll(
          switch (sort) {
            case KEPT -> leftovers.kept(before, isProtected);
            case MODULES -> leftovers.modules(before, isProtected.or(awaited::contains));
            case BUILDS -> leftovers.builds(before, awaited);
            case SOURCES -> leftovers.sources(before);
            case JOBS -> leftovers.jobs(before, unfinished);
            case PULLS -> leftovers.pulls(before);
          });
    }
    return found;
  }

  /** What cannot be removed does not hold up the rest. */
  private Result remove(List<Litter> found) {
    List<Litter> removed = new ArrayList<>();
    List<Failure> failures = new ArrayList<>();
    for (Litter litter : found) {
      if (Thread.currentThread().isInterrupted()) {
        failures.add(Failure.work("interrupted"));
        break;
      }
      try {
        if (litter.removal().run()) {
          removed.add(litter);
        } else {
          events.notice(litter.name() + " is in use, and stays");
        }
      } catch (IOException e) {
        failures.add(Failure.io("remove " + litter.path(), e));
      } catch (Failure failure) {
        failures.add(failure);
      }
    }
    if (removed.stream().anyMatch(litter -> litter.sort() == Sort.MODULES)) {
      leftovers.finish();
      publication.afterRemoval();
    }
    return new Result(found, removed, failures);
  }
}
