package ladle.app;

import java.util.Comparator;
import java.util.function.Predicate;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.store.Store;

/** Finds the module that a spec means among those that were built, or that a build was tried of. */
@Internal
public final class BuiltModules {
  private final Store store;
  private final Planning planning;
  private final boolean toolchainIsNamed;

  public BuiltModules(Store store, Planning planning, boolean toolchainIsNamed) {
    this.store = store;
    this.planning = planning;
    this.toolchainIsNamed = toolchainIsNamed;
  }

  /** The recipe is asked only when the spec is not a module's own name, since it may be gone. */
  public ModuleName find(String spec, Predicate<ModuleName> exists) {
    boolean mayBeModule = InstalledSpecs.isModuleName(spec) && !toolchainIsNamed;
    if (mayBeModule && exists.test(ModuleName.parse(spec))) {
      return ModuleName.parse(spec);
    }
    ModuleName newest = planning.recipe(spec).module();
    if (exists.test(newest) || !spec.equalsIgnoreCase(newest.name())) {
      return newest;
    }
    return store.layers().installed().stream()
        .filter(module -> module.name().equals(newest.name()) && exists.test(module))
        .max(Comparator.naturalOrder())
        .orElse(newest);
  }
}
