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
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Finds and removes what a stack brought into a tree, and nobody wants any longer. */
@Internal
public final class Pruning {
  private final Store store;
  private final Protection protection;
  private final Supplier<ForeignModules> foreign;
  private final Supplier<Uninstaller> uninstaller;
  private final Runnable afterRemoval;
  private final Events events;

  public Pruning(
      Store store,
      Protection protection,
      Supplier<ForeignModules> foreign,
      Supplier<Uninstaller> uninstaller,
      Runnable afterRemoval,
      Events events) {
    this.store = store;
    this.protection = protection;
    this.foreign = foreign;
    this.uninstaller = uninstaller;
    this.afterRemoval = afterRemoval;
    this.events = events;
  }

  /** As the tree will be once it matches the {@code whole} plan, by building {@code ahead}. */
  public List<ModuleName> unwanted(String stack, Plan whole, List<Plan.Node> ahead) {
    Set<ModuleName> planned = modulesOf(whole.nodes());
    Set<ModuleName> left = leftBehind(stack, planned);
    if (left.isEmpty()) {
      return List.of();
    }
    Installations installations = new Installations(store, Events.IGNORED);
    left.removeIf(
        protection.or(
            module -> installations.readable(module).filter(store::isRequested).isPresent()));
    others(stack).forEach(other -> other.asked().forEach(left::remove));
    left.removeAll(new Unneeded(installations, foreign.get()).unsafeToRemove(List.copyOf(left)));
    List<ModuleName> others =
        store.installed().stream()
            .filter(module -> !planned.contains(module) && !left.contains(module))
            .toList();
    installations.inOrder(others, Set.of(Dependency.Role.values())).forEach(left::remove);
    planned.removeAll(modulesOf(ahead));
    installations.inOrder(planned, Set.of(Dependency.Role.RUN)).forEach(left::remove);
    return left.stream().sorted().toList();
  }

  /** Of those that were agreed to, all that are still unwanted: the builds may have taken hours. */
  public List<ModuleName> remove(List<ModuleName> agreed, String stack, Plan whole) {
    List<ModuleName> modules =
        unwanted(stack, whole, List.of()).stream().filter(agreed::contains).toList();
    if (!modules.isEmpty()) {
      Uninstaller remover = uninstaller.get();
      remover.remove(
          remover.plan(modules, false, false),
          removal -> events.notice("removed " + removal.module()));
      afterRemoval.run();
    }
    Set<ModuleName> left = leftBehind(stack, modulesOf(whole.nodes()));
    for (Claims.Claim other : others(stack)) {
      other.asked().stream()
          .filter(left::contains)
          .forEach(
              module ->
                  events.notice(
                      module
                          + " stays for the stack "
                          + other.stack()
                          + ", whose claim is "
                          + new Claims(store).fileOf(other.stack())));
    }
    return modules;
  }

  private Set<ModuleName> leftBehind(String stack, Set<ModuleName> planned) {
    Set<ModuleName> left = new HashSet<>(new Claims(store).of(stack).brought());
    left.removeIf(module -> planned.contains(module) || !store.isInstalled(module));
    return left;
  }

  private List<Claims.Claim> others(String stack) {
    return new Claims(store).all().stream().filter(claim -> !claim.stack().equals(stack)).toList();
  }

  private static Set<ModuleName> modulesOf(List<Plan.Node> nodes) {
    return nodes.stream().map(Plan.Node::module).collect(Collectors.toCollection(HashSet::new));
  }
}
