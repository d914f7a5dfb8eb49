package ladle.build;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Spot;
import ladle.store.Descent;

/** What a module in a hierarchy must load, given what the way to its level has loaded already. */
final class Loads {
  private final Descent way;
  private final Descent own;
  private final String level;
  private final Map<String, Spot> modules = new LinkedHashMap<>();
  private final List<String> furtherLevels = new ArrayList<>();

  /** {@code own} is a fresh one, to follow what the module's own loads open. */
  Loads(Descent way, Descent own, String level) {
    this.way = way;
    this.own = own;
    this.level = level;
  }

  /** {@code itsWay} is loaded first if the module would be out of sight. */
  void add(Spot module, List<Spot> itsWay, boolean isBundlesLevel) {
    // Release 0.1 gave a bundle a level. Loading the bundle for it would hold on to the compiler.
    if (!isInSight(module) && (level.equals(Spot.CORE) || !isBundlesLevel)) {
      itsWay.forEach(this::take);
    }
    if (!isInSight(module) && module.module() != null) {
      furtherLevels.add(module.level());
    }
    take(module);
  }

  private void take(Spot module) {
    if (!way.has(module)) {
      modules.merge(module.path(), module, (old, now) -> old.opens() == null ? now : old);
      if (module.opens() != null) {
        own.load(module);
      }
    }
  }

  private boolean isInSight(Spot module) {
    String wanted = module.level();
    return wanted.isEmpty()
        || wanted.equals(level)
        || furtherLevels.contains(wanted)
        || way.isOpen(wanted)
        || own.isOpen(wanted);
  }

  List<Spot> modules() {
    return List.copyOf(modules.values());
  }

  List<String> furtherLevels() {
    return List.copyOf(furtherLevels);
  }
}
