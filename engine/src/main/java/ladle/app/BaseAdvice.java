package ladle.app;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.ShellWords;
import ladle.store.ForeignModules;
import ladle.store.Layers;
import ladle.store.Tree;

/** Tells when a plan builds what another Ladle tree has already. */
@Internal
public final class BaseAdvice {
  private final Supplier<Layers> layers;
  private final Supplier<ForeignModules> foreign;
  private final Events events;
  private final Map<String, Set<ModuleName>> unusedByFlag = new TreeMap<>();
  private final Set<String> told = new HashSet<>();

  public BaseAdvice(Supplier<Layers> layers, Supplier<ForeignModules> foreign, Events events) {
    this.layers = layers;
    this.foreign = foreign;
    this.events = events;
  }

  /** What the planner asks of each module that no tree of this command has. */
  public boolean isForeign(ModuleName module) {
    if (foreign.get().has(module)) {
      return true;
    }
    foreign
        .get()
        .inAnotherLadleTree(module)
        .ifPresent(
            file ->
                unusedByFlag
                    .computeIfAbsent(flagFor(file, module), flag -> new TreeSet<>())
                    .add(module));
    return false;
  }

  /** The advice comes with a failure too, since the base may have what has no recipe here. */
  Plan around(Supplier<Plan> planner) {
    try {
      Plan plan = planner.get();
      plan.toBuild().stream().map(Plan.Node::module).forEach(this::tellOfCopy);
      return plan;
    } finally {
      unusedByFlag.forEach(this::tellOfUnused);
    }
  }

  private void tellOfCopy(ModuleName module) {
    layers
        .get()
        .baseOf(module)
        .ifPresent(
            base ->
                tell(
                    module
                        + " stays as it is in the base "
                        + base
                        + "; a copy of your own will hide it"));
  }

  private void tellOfUnused(String flag, Set<ModuleName> modules) {
    tell(
        "another Ladle tree on MODULEPATH has "
            + modules.iterator().next()
            + (modules.size() > 1 ? " and " + (modules.size() - 1) + " more" : "")
            + "; to build on that tree, add "
            + flag);
  }

  private static String flagFor(Path moduleFile, ModuleName module) {
    return Tree.placeOf(moduleFile, module)
        .map(place -> "--base " + ShellWords.quote(place.toString()))
        .orElse("--base with that tree's state-dir");
  }

  /** A request may be planned twice, for this host and for a compute node. */
  private void tell(String notice) {
    if (told.add(notice)) {
      events.notice(notice);
    }
  }
}
