package ladle.app;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.settings.BuildSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Settings;
import ladle.settings.StackFile;
import ladle.stack.Lock;
import ladle.stack.LockFile;
import ladle.store.Presence;

/** A stack file or its lock, with a tree for each of the chosen targets. */
@Internal
public final class Stack implements AutoCloseable {
  private static final int MOST_DIFFERENCES = 30;

  /** What works in one target's tree, with that target's settings. */
  @Internal
  public record Site(
      Settings settings,
      Supplier<Presence.Hold> presence,
      Supplier<Planning> planning,
      Supplier<Prefetch> prefetch,
      Function<String, Sync> sync,
      Function<Order.Manner, SyncRun.Builders> builders) {}

  private final StackFile file;
  private final Lock lock;
  private final Map<String, Site> chosen;
  private final boolean frozen;
  private final List<Presence.Hold> holds = new ArrayList<>();

  private Stack(StackFile file, Lock lock, Map<String, Site> chosen, boolean frozen) {
    this.file = file;
    this.lock = lock;
    this.chosen = chosen;
    this.frozen = frozen;
  }

  /** The lock is of all targets, whichever are chosen. */
  public static Stack planned(
      Path path, List<String> targets, Settings typed, Function<Settings, Site> sites) {
    StackFile file = StackFile.read(path);
    List<String> names = StackFile.choose(targets, file.targets());
    Map<String, Site> chosen = new LinkedHashMap<>();
    Map<String, Site> placedByTheFile = new LinkedHashMap<>();
    SortedMap<String, Lock.Target> all = new TreeMap<>();
    for (String name : file.targets()) {
      Site site = sites.apply(file.settings(typed, name));
      Planning planning = site.planning().get();
      all.put(
          name,
          new Lock.Target(
              planning.platform(),
              site.settings().get(BuildSettings.OPTIMIZE),
              planning.planWhole(file.wishes(name), file.folder())));
      if (names.contains(name)) {
        chosen.put(name, site);
      }
      if (site.settings().origin(PlaceSettings.PREFIX).equals(path.toString())) {
        placedByTheFile.put(name, site);
      }
    }
    requireTreesOfTheirOwn(placedByTheFile);
    return new Stack(file, new Lock(file.name(), all), chosen, false);
  }

  /** {@code path} is the lock or its stack file, which gives only settings and may be absent. */
  public static Stack frozen(
      Path path, List<String> targets, Settings typed, Function<Settings, Site> sites) {
    StackFile file =
        Files.exists(path) && !StackFile.isLock(path)
            ? StackFile.readForSettings(path)
            : StackFile.beside(path);
    Lock lock = new LockFile(file.lock()).read();
    Map<String, Site> chosen = new LinkedHashMap<>();
    for (String name : StackFile.choose(targets, List.copyOf(lock.targets().keySet()))) {
      Lock.Target locked = requireNonNull(lock.targets().get(name));
      chosen.put(name, sites.apply(file.frozen(typed, name, locked.platform(), locked.optimize())));
    }
    return new Stack(file, lock, chosen, true);
  }

  public Path lockFile() {
    return file.lock();
  }

  /** What writing the lock would change, each as a line. */
  public List<String> lockChanges() {
    return frozen ? List.of() : new LockFile(file.lock()).differences(lock);
  }

  public void requireLocked() {
    List<String> changes = new ArrayList<>(lockChanges());
    int more = changes.size() - MOST_DIFFERENCES;
    if (more > 0) {
      changes.subList(MOST_DIFFERENCES, changes.size()).clear();
      changes.add("and " + more + " more");
    }
    if (!changes.isEmpty()) {
      throw Failure.work(file.lock() + " would change")
          .withDetails(changes)
          .withFix("ladle sync --lock-only writes it, for review; --frozen builds it as it is");
    }
  }

  /** Returns whether it changed. */
  public boolean writeLock() {
    return !frozen && new LockFile(file.lock()).write(lock);
  }

  /** The flags that lead later commands to a target's tree. */
  public String placeFlags(String target) {
    return requireNonNull(chosen.get(target)).settings().placeFlags();
  }

  /** Keeps {@code gc} out of the chosen trees until this is closed. */
  public void hold() {
    chosen.values().forEach(site -> holds.add(site.presence().get()));
  }

  @Override
  public void close() {
    holds.forEach(Presence.Hold::close);
  }

  /** What each chosen target's tree lacks. */
  public List<SyncRun.Target> compare(Order.Manner manner) {
    requireTreesOfTheirOwn(chosen);
    List<SyncRun.Target> targets = new ArrayList<>();
    chosen.forEach(
        (name, site) -> {
          Sync sync =
              site.sync().apply(Objects.requireNonNullElse(lock.name(), file.path().toString()));
          targets.add(
              new SyncRun.Target(
                  name, sync, sync.compare(locked(name), frozen), site.builders().apply(manner)));
        });
    return targets;
  }

  /** Fetches every source of the chosen targets, whatever is installed. */
  public Prefetch.Result fetch() {
    List<Prefetch.Got> got = new ArrayList<>();
    List<Prefetch.Missed> missed = new ArrayList<>();
    chosen.forEach(
        (name, site) -> {
          Prefetch.Result result = site.prefetch().get().run(locked(name).plan(), true);
          got.addAll(result.got());
          missed.addAll(result.missed());
        });
    return new Prefetch.Result(got, missed);
  }

  private Lock.Target locked(String name) {
    return requireNonNull(lock.targets().get(name));
  }

  private static void requireTreesOfTheirOwn(Map<String, Site> sites) {
    Map<Path, String> owners = new HashMap<>();
    sites.forEach(
        (name, site) -> {
          Layout layout = site.settings().layout();
          for (Path folder :
              List.of(layout.software(), layout.modules(), layout.state(), layout.build())) {
            String other = owners.put(folder, name);
            if (other != null && !other.equals(name)) {
              throw Failure.request(
                      "the targets " + other + " and " + name + " would share " + folder)
                  .withFix(
                      "give each its own folders in the stack file; --prefix goes with one --target");
            }
          }
        });
  }
}
