package ladle.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that must be installed before a build. */
public sealed interface Dependency {
  /** The package's name, by which {@link Value.DependencyRoot} finds it. */
  String name();

  Role role();

  /** As it is written: NAME, or NAME/VERSION with all that follows the version. */
  @Internal
  default String spec() {
    if (this instanceof OnRecipe recipe) {
      return recipe.name() + (recipe.version() == null ? "" : "/" + recipe.version());
    }
    return this instanceof External external
        ? external.module()
        : ((OnModule) this).module().toString();
  }

  /** What follows its name in that; empty for the newest. */
  @Internal
  default String label() {
    String spec = spec();
    return spec.indexOf('/') < 0 ? "" : spec.substring(spec.lastIndexOf('/') + 1);
  }

  /** When a dependency is needed. */
  enum Role {
    /** While building and while running: the module loads it. */
    RUN,
    /** Only while building. */
    BUILD
  }

  /** A recipe (the newest, without a version), which the planner builds with a toolchain. */
  record OnRecipe(String name, @Nullable String version, Role role, Map<String, String> options)
      implements Dependency {}

  /** Exactly this module. */
  record OnModule(ModuleName module, Role role) implements Dependency {
    @Override
    public String name() {
      return module.name();
    }
  }

  /** A module that the site provides; {@code rootFrom} is the variable that holds its root. */
  record External(String name, String module, @Nullable String rootFrom, Role role)
      implements Dependency {}
}
