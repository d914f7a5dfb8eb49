package ladle.cli;

import java.util.Comparator;
import java.util.function.Predicate;
import ladle.model.ModuleName;
import ladle.settings.BuildSettings;

/** Finds the module that a spec means among those that were built, or that a build was tried of. */
final class BuiltModules {
  private BuiltModules() {}

  /** The recipe is asked only when the spec is not a module's own name, since it may be gone. */
  static ModuleName find(
      Wiring wiring, SpecOptions options, String spec, Predicate<ModuleName> exists) {
    boolean mayBeModule =
        InstalledSpecs.isModuleName(spec) && !wiring.settings().isGiven(BuildSettings.TOOLCHAIN);
    if (mayBeModule && exists.test(ModuleName.parse(spec))) {
      return ModuleName.parse(spec);
    }
    ModuleName newest = options.recipe(wiring, spec).module();
    if (exists.test(newest) || !spec.equalsIgnoreCase(newest.name())) {
      return newest;
    }
    return wiring.store().installed().stream()
        .filter(module -> module.name().equals(newest.name()) && exists.test(module))
        .max(Comparator.naturalOrder())
        .orElse(newest);
  }
}
