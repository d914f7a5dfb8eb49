package ladle.stack;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.store.Claims;
import ladle.store.Store;

/** Finds and removes what a stack brought into a tree, and nobody wants any longer. */
@Internal
public final class Pruning {
  private final Store store;
  private final Supplier<Uninstaller> uninstaller;
  private final Runnable afterRemoval;
  private final Events events;

  public Pruning(
      Store store, Supplier<Uninstaller> uninstaller, Runnable afterRemoval, Events events) {
    this.store = store;
    this.uninstaller = uninstaller;
    this.afterRemoval = afterRemoval;
    this.events = events;
  }

  /** As the tree will be once it matches the {@code whole} plan. */
  public List<ModuleName> unwanted(String stack, Plan whole) {
    Claims claims = new Claims(store);
    Set<ModuleName> planned =
        whole.nodes().stream().map(Plan.Node::module).collect(Collectors.toSet());
    Set<ModuleName> left = new HashSet<>(claims.of(stack).brought());
    left.removeIf(module -> planned.contains(module) || !store.isInstalled(module));
    if (left.isEmpty()) {
      return List.of();
    }
    Installations installations = new Installations(store, Events.IGNORED);
    left.removeIf(module -> installations.readable(module).filter(store::isRequested).isPresent());
    for (Claims.Claim other : claims.all()) {
      if (!other.stack().equals(stack)) {
        other.asked().forEach(left::remove);
      }
    }
    List<ModuleName> others =
        store.installed().stream()
            .filter(module -> !planned.contains(module) && !left.contains(module))
            .toList();
    Set<ModuleName> needed =
        new HashSet<>(installations.inOrder(others, Set.of(Dependency.Role.values())));
    return left.stream().filter(module -> !needed.contains(module)).sorted().toList();
  }

  /** Of those that were agreed to, all that are still unwanted: the builds may have taken hours. */
  public List<ModuleName> remove(List<ModuleName> agreed, String stack, Plan whole) {
    List<ModuleName> modules = unwanted(stack, whole).stream().filter(agreed::contains).toList();
    if (!modules.isEmpty()) {
      Uninstaller remover = uninstaller.get();
      remover.remove(
          remover.plan(modules, false, false),
          removal -> events.notice("removed " + removal.module()));
      afterRemoval.run();
    }
    return modules;
  }
}
