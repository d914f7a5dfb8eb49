package ladle.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
  private final Set<String> told = new HashSet<>();

  public BaseAdvice(Supplier<Layers> layers, Supplier<ForeignModules> foreign, Events events) {
    this.layers = layers;
    this.foreign = foreign;
    this.events = events;
  }

  void review(Plan plan) {
    Map<String, List<ModuleName>> unused = new TreeMap<>();
    for (Plan.Node node : plan.nodes()) {
      ModuleName module = node.module();
      if (node.state() != Plan.State.MISSING) {
        continue;
      }
      Tree tree = layers.get().treeOf(module);
      if (tree.isBase()) {
        tell(
            module
                + " stays as it is in the base "
                + tree.place()
                + "; a copy of your own is built, which takes its place for you");
      } else {
        foreign
            .get()
            .inAnotherLadleTree(module)
            .ifPresent(
                file ->
                    unused
                        .computeIfAbsent(flagFor(file, module), key -> new ArrayList<>())
                        .add(module));
      }
    }
    unused.forEach(
        (flag, modules) ->
            tell(
                "another Ladle tree on MODULEPATH has "
                    + modules.get(0)
                    + (modules.size() > 1 ? " and " + (modules.size() - 1) + " more" : "")
                    + "; to use that and not build it again, add "
                    + flag));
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
