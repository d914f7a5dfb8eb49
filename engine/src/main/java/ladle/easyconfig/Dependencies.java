package ladle.easyconfig;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ladle.catalog.PackageTables;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Gives each of a file's dependencies its exact module. */
final class Dependencies {
  private final Toolchains toolchains;
  private final Predicate<ModuleName> hasFile;
  private final Predicate<ModuleName> isInstalled;

  Dependencies(
      Toolchains toolchains, Predicate<ModuleName> hasFile, Predicate<ModuleName> isInstalled) {
    this.toolchains = toolchains;
    this.hasFile = hasFile;
    this.isInstalled = isInstalled;
  }

  /** Adds them to a recipe whose toolchain is set, and may be another than the file's. */
  void addTo(Recipe.Builder recipe, Easyconfig file, boolean systemWasAsked) {
    boolean moved = !recipe.toolchain.toString().equals(file.toolchain().toString());
    Set<String> seen = new HashSet<>();
    for (Easyconfig.Need need : file.needs()) {
      if (need.external() == null
          && !seen.add(need.role().name() + need.name() + "/" + need.version() + need.suffix())) {
        continue;
      }
      Toolchain pinned = need.toolchain();
      try {
        if (need.external() != null) {
          recipe.dependencies.add(need.external());
        } else if (systemWasAsked && isTool(need) && (pinned == null || pinned.isSystem())) {
          takeFromHost(recipe, need);
        } else if (pinned != null) {
          recipe.dependencies.add(new Dependency.OnModule(need.moduleWith(pinned), need.role()));
        } else if (moved) {
          addMoved(recipe, need, file.toolchain());
        } else {
          ModuleName module = find(need, recipe.toolchain);
          recipe.dependencies.add(
              new Dependency.OnModule(
                  module != null ? module : need.moduleWith(recipe.toolchain), need.role()));
        }
      } catch (Failure e) {
        throw e.location() != null ? e : e.at(file.parameters().locationOf(need.name()));
      }
    }
  }

  /** Under another toolchain than the file's, its libraries move along and its tools need not. */
  private void addMoved(Recipe.Builder recipe, Easyconfig.Need need, Toolchain original) {
    ModuleName module = find(need, recipe.toolchain);
    if (module != null) {
      recipe.dependencies.add(new Dependency.OnModule(module, need.role()));
    } else if (isTool(need)
        && PackageTables.list("hostToolsOfAnyToolchain").contains(need.name())) {
      takeFromHost(recipe, need);
    } else {
      ModuleName source = withFile(need, original);
      recipe.dependencies.add(
          new Dependency.OnRecipe(
              need.name(),
              source != null ? source.version() : need.version(),
              need.role(),
              Map.of()));
    }
  }

  private static boolean isTool(Easyconfig.Need need) {
    return PackageTables.entry("hostTool", need.name()) != null
        && (need.role() == Dependency.Role.BUILD
            || PackageTables.list("interpreters").contains(need.name()));
  }

  private static void takeFromHost(Recipe.Builder recipe, Easyconfig.Need need) {
    String command = requireNonNull(PackageTables.entry("hostTool", need.name()));
    recipe.requirements.add(
        new Requirement.Os(Requirement.Kind.COMMAND, List.of(command), null, null));
  }

  /** The module in the largest subtoolchain that has a file for it, or failing that, a module. */
  private @Nullable ModuleName find(Easyconfig.Need need, Toolchain toolchain) {
    ModuleName module = withFile(need, toolchain);
    return module != null ? module : first(need, toolchain, isInstalled);
  }

  private @Nullable ModuleName withFile(Easyconfig.Need need, Toolchain toolchain) {
    return first(need, toolchain, hasFile);
  }

  private @Nullable ModuleName first(
      Easyconfig.Need need, Toolchain toolchain, Predicate<ModuleName> wanted) {
    for (Toolchain candidate : toolchains.hierarchy(toolchain)) {
      ModuleName module = need.moduleWith(candidate);
      if (wanted.test(module)) {
        return module;
      }
    }
    return null;
  }
}
