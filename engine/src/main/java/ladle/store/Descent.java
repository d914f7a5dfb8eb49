package ladle.store;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import ladle.model.Internal;
import ladle.model.Spot;

/** Follows what a user's shell would have as it loads its way down a hierarchy. */
@Internal
public final class Descent {
  private final Function<Spot, List<Spot>> loadsOfInstalled;
  private final Deque<String> open = new ArrayDeque<>(List.of(Spot.CORE));
  private final Map<String, List<Spot>> loaded = new HashMap<>();

  /** Others' modules are read from their files, and Ladle's own are asked of the function. */
  public Descent(Function<Spot, List<Spot>> loadsOfInstalled) {
    this.loadsOfInstalled = loadsOfInstalled;
  }

  /** Loads the module with all that it needs, and returns what it loads directly. */
  public List<Spot> load(Spot module) {
    List<Spot> direct = new ArrayList<>();
    List<Spot> known = loaded.putIfAbsent(module.path(), direct);
    if (known == null && module.module() != null) {
      direct.addAll(loadsOfInstalled.apply(module));
      direct.forEach(this::load);
    } else if (known == null && module.tree() != null) {
      Hierarchy tree = new Hierarchy(Path.of(module.tree()));
      for (String name : tree.namesLoadedBy(module)) {
        Spot next =
            open.stream()
                .flatMap(level -> tree.find(level, name).stream())
                .findFirst()
                .orElse(Spot.outside(name));
        direct.add(next);
        load(next);
      }
    }
    if (module.opens() != null && !open.contains(module.opens())) {
      open.addFirst(module.opens());
    }
    return known == null ? direct : known;
  }

  public boolean has(Spot module) {
    return loaded.containsKey(module.path());
  }

  public boolean isOpen(String level) {
    return open.contains(level);
  }

  /**
   * The modules that open, one after another, the level of what a toolchain builds: the toolchain
   * itself, or the compiler and the MPI that it bundles. Empty if there are none.
   *
   * @param reached the way to the toolchain's own module
   */
  public List<Spot> wayThrough(Spot toolchain, List<Spot> reached) {
    List<Spot> way = new ArrayList<>(reached);
    reached.forEach(this::load);
    extend(way, toolchain, new HashSet<>());
    return way;
  }

  private void extend(List<Spot> way, Spot module, Set<String> seen) {
    if (module.opens() == null) {
      if (seen.isEmpty() || module.isInCore()) {
        for (Spot part : seen.add(module.path()) ? load(module) : List.<Spot>of()) {
          extend(way, part, seen);
        }
      }
      return;
    }
    Spot last = way.isEmpty() ? null : way.get(way.size() - 1);
    if (last == null ? module.isInCore() : module.level().equals(last.opens())) {
      way.add(module);
    } else if (way.size() == 1
        && module.isInCore()
        && load(module).stream().anyMatch(part -> part.path().equals(way.get(0).path()))) {
      way.set(0, module); // One compiler wraps the other, as GCC does GCCcore.
    }
    load(module);
  }
}
