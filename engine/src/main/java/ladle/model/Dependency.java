package ladle.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that must be installed before a build. */
public sealed interface Dependency {
  /** The package's name, by which {@link Value.DependencyRoot} finds it. */
  String name();

  Role role();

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
