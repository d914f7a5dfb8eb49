package ladle.app;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import ladle.app.Litter.Sort;
import ladle.binary.Scratch;
import ladle.build.Checkpoint;
import ladle.build.LeftBuilds;
import ladle.fetch.CachedSources;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.fs.Space;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedSource;
import ladle.schedule.slurm.Batch;
import ladle.stack.Installations;
import ladle.stack.Uninstaller;
import ladle.stack.Unneeded;
import ladle.store.KeptBuild;
import ladle.store.Manifest;
import ladle.store.Store;

/**
 * Finds each sort of litter. Ask in the order of the methods: what an earlier answer holds no
 * longer keeps its dependencies and sources.
 */
@Internal
public final class Leftovers {
  private final Store store;
  private final Installations installations;
  private final Unneeded unneeded;
  private final Uninstaller uninstaller;
  private final Cluster cluster;
  private final Events events;
  private final List<Path> withdrawn = new ArrayList<>();
  private final Set<ModuleName> goingModules = new HashSet<>();
  private final Set<ModuleName> goingKept = new HashSet<>();
  private final Set<ModuleName> goingBuilds = new HashSet<>();

  public Leftovers(
      Store store,
      Installations installations,
      Unneeded unneeded,
      Uninstaller uninstaller,
      Cluster cluster,
      Events events) {
    this.store = store;
    this.installations = installations;
    this.unneeded = unneeded;
    this.uninstaller = uninstaller;
    this.cluster = cluster;
    this.events = events;
  }

  List<Litter> kept(Instant before, Predicate<ModuleName> isProtected) {
    List<Litter> found = new ArrayList<>();
    for (ModuleName module : store.rollbacks().modules()) {
      List<KeptBuild> builds = installations.keptBuilds(module);
      Space space =
          new Space(
              builds.stream().mapToLong(KeptBuild::bytes).sum(),
              builds.isEmpty() ? Instant.EPOCH : Instant.parse(builds.get(0).replacedAt()));
      if (space.changed().isBefore(before)
          && !isProtected.test(module)
          && !store.isBeingChanged(module)) {
        goingKept.add(module);
        Path folder = store.layout().software().resolve(module.name());
        found.add(
            new Litter(
                Sort.KEPT,
                module.toString(),
                folder,
                space,
                () -> store.rollbacks().drop(module, builds)));
      }
    }
    return found;
  }

  /** A kept build that stays could not be brought back without its dependencies. */
  List<Litter> modules(Instant before, Predicate<ModuleName> isProtected) {
    Set<String> forRollback = new HashSet<>();
    keptReceipts().stream()
        .flatMap(receipt -> receipt.dependencies().stream())
        .filter(used -> used.role() == Dependency.Role.RUN)
        .forEach(used -> forRollback.add(used.module()));
    List<ModuleName> modules =
        unneeded.apartFrom(
            receipt ->
                isProtected.test(receipt.module())
                    || forRollback.contains(receipt.module().toString())
                    || !Instant.parse(receipt.installedAt()).isBefore(before));
    goingModules.addAll(modules);
    return modules.stream().map(installations::require).map(this::litterOf).toList();
  }

  private Litter litterOf(Receipt receipt) {
    ModuleName module = receipt.module();
    long bytes;
    try {
      bytes = store.manifest(module).map(Manifest::totalBytes).orElse(0L);
    } catch (Failure damaged) {
      bytes = Space.of(receipt.folder()).bytes();
    }
    return new Litter(
        Sort.MODULES,
        module.toString(),
        receipt.folder(),
        new Space(bytes, Instant.parse(receipt.installedAt())),
        () -> uninstaller.removeIfUnused(module, withdrawn));
  }

  /** Follows the removal of modules. */
  void finish() {
    uninstaller.withdrawn(withdrawn);
  }

  List<Litter> builds(Instant before, Set<ModuleName> awaited) {
    List<Litter> found = new ArrayList<>();
    for (Map.Entry<Path, ModuleName> left : LeftBuilds.of(store).entrySet()) {
      Path folder = left.getKey();
      ModuleName module = left.getValue();
      Space space = Space.of(folder);
      if (space.changed().isBefore(before)
          && !store.isBeingChanged(module)
          && !awaited.contains(module)) {
        goingBuilds.add(module);
        found.add(
            new Litter(
                Sort.BUILDS,
                module.toString(),
                folder,
                space,
                () -> store.whileIdle(module, () -> LeftBuilds.remove(folder))));
      }
    }
    for (Path folder : new Scratch(store.layout().build(), store.sharing()).abandoned()) {
      Space space = Space.of(folder);
      if (space.changed().isBefore(before)) {
        found.add(
            new Litter(
                Sort.BUILDS,
                "a transfer that was killed",
                folder,
                space,
                () -> {
                  Deletion.tree(folder);
                  return true;
                }));
      }
    }
    return found;
  }

  List<Litter> sources(Instant before) {
    List<Receipt> staying = new ArrayList<>(installations.all());
    if (staying.size() < store.installed().size()) {
      events.notice("while a receipt is damaged, no source counts as unused");
      return List.of();
    }
    staying.addAll(keptReceipts());
    staying.removeIf(receipt -> goingModules.contains(receipt.module()));
    Optional<List<Receipt>> elsewhere = new CacheUsers(store).receipts(cluster.slurm(), events);
    if (elsewhere.isEmpty()) {
      return List.of();
    }
    staying.addAll(elsewhere.get());
    List<UsedSource> unfinished =
        LeftBuilds.of(store).values().stream()
            .filter(module -> !goingBuilds.contains(module))
            .flatMap(module -> Checkpoint.of(store.layout(), module).stream())
            .flatMap(checkpoint -> checkpoint.sources().values().stream())
            .map(Checkpoint.Unpacked::used)
            .toList();
    CachedSources cache = new CachedSources(store.layout().sources(), store.sharing());
    return cache.unusedBy(staying, unfinished).stream()
        .map(
            folder ->
                new Litter(
                    Sort.SOURCES,
                    CachedSources.nameOf(folder),
                    folder,
                    Space.of(folder),
                    () -> cache.remove(folder)))
        .filter(litter -> litter.space().changed().isBefore(before))
        .toList();
  }

  /** With a warning, all count as unfinished while Slurm does not answer. */
  List<Batch> unfinishedBatches() {
    List<Batch> all = cluster.batches().all();
    try {
      return all.isEmpty() ? all : cluster.monitor().unfinished(all);
    } catch (Failure noAnswer) {
      events.warn("cannot tell which jobs have ended: " + noAnswer.what());
      return all;
    }
  }

  List<Litter> jobs(Instant before, List<Batch> unfinished) {
    List<Litter> found = new ArrayList<>();
    Set<Integer> inUse = new HashSet<>();
    List<Batch> all = cluster.batches().all();
    // A later batch shows the jobs that it found queued by an earlier one.
    for (int i = all.size() - 1; i >= 0; i--) {
      Batch batch = all.get(i);
      Path folder = cluster.batches().folderOf(batch.number()).path();
      Space space = Space.of(folder);
      if (unfinished.contains(batch)
          || inUse.contains(batch.number())
          || !space.changed().isBefore(before)) {
        batch.jobs().forEach(job -> inUse.add(job.owner()));
      } else {
        found.add(
            0, new Litter(Sort.JOBS, "batch " + batch.number(), folder, space, deleting(folder)));
      }
    }
    return found;
  }

  List<Litter> pulls(Instant before) {
    Path parent = store.layout().state().resolve(Intake.PULLS);
    return Stream.ofNullable(parent.toFile().list())
        .flatMap(Stream::of)
        .sorted()
        .map(
            name ->
                new Litter(
                    Sort.PULLS,
                    name,
                    parent.resolve(name),
                    Space.of(parent.resolve(name)),
                    deleting(parent.resolve(name))))
        .filter(litter -> litter.space().changed().isBefore(before))
        .toList();
  }

  /** Half a folder must not keep a name under which it is taken for whole. */
  private static Litter.Removal deleting(Path folder) {
    return () -> {
      Path going = folder.resolveSibling("." + folder.getFileName() + "~");
      Deletion.tree(going);
      Atomic.rename(folder, going);
      Deletion.largeTree(going);
      return true;
    };
  }

  private List<Receipt> keptReceipts() {
    List<Receipt> receipts = new ArrayList<>();
    for (ModuleName module : store.rollbacks().modules()) {
      if (!goingKept.contains(module) && store.isInstalled(module)) {
        for (KeptBuild build : installations.keptBuilds(module)) {
          try {
            receipts.add(store.rollbacks().receiptOf(module, build));
          } catch (Failure unreadable) {
            events.warn(unreadable.what() + ", so what it needs is not known");
          }
        }
      }
    }
    return receipts;
  }
}
