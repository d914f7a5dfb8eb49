package ladle.easyconfig;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import ladle.catalog.Lookups;
import ladle.catalog.PackageTables;
import ladle.catalog.Reading;
import ladle.catalog.RecipeIndex;
import ladle.catalog.Ruling;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** Gives each of a file's dependencies its exact module. */
final class Dependencies {
  private final RecipeIndex index;
  private final Lookups lookups;
  private final Toolchains toolchains;
  private final Predicate<ModuleName> hasFile;
  private final Predicate<ModuleName> isInstalled;

  Dependencies(Reading reading, Toolchains toolchains, Predicate<ModuleName> isInstalled) {
    this.index = reading.index();
    this.lookups = reading.lookups();
    this.toolchains = toolchains;
    this.hasFile = lookups::hasFile;
    this.isInstalled =
        module -> {
          lookups.noteOther();
          return isInstalled.test(module);
        };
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
        } else if (need.version().isEmpty()) {
          recipe.dependencies.add(
              new Dependency.OnRecipe(need.name(), null, need.role(), Map.of()));
        } else if (systemWasAsked && isTool(need) && (pinned == null || pinned.isSystem())) {
          takeFromHost(recipe, need);
        } else if (pinned != null) {
          recipe.dependencies.add(new Dependency.OnModule(need.moduleWith(pinned), need.role()));
        } else if (moved) {
          addMoved(recipe, need, file.toolchain());
        } else {
          addInPlace(recipe, need);
        }
      } catch (Failure e) {
        throw e.location() != null ? e : e.at(file.parameters().locationOf(need.name()));
      }
    }
  }

  /** Applies the rules about a file's dependencies and its toolchain. */
  void applyRules(Ruling ruling, Recipe.Builder recipe, Easyconfig file) {
    Ruling.Target whole = Ruling.Target.of(recipe);
    file.replaceNeeds(
        ruling,
        whole,
        need -> fullVersion(need, recipe.toolchain),
        (old, with) -> needFor(with, old, recipe.toolchain));
    List<Toolchain> hierarchy = hierarchy(recipe.toolchain);
    ruling.settleToolchain(
        recipe,
        whole,
        hierarchy.subList(1, hierarchy.size()),
        with -> resolve(with, Toolchain.SYSTEM));
  }

  private String fullVersion(Easyconfig.Need need, Toolchain toolchain) {
    if (need.version().isEmpty()) {
      return "";
    } else if (need.toolchain() != null) {
      return need.moduleWith(need.toolchain()).version();
    }
    ModuleName module = requireNonNullElse(withFile(need, toolchain), need.moduleWith(toolchain));
    // It counts even if a rule then takes it out.
    lookups.noteRead(module);
    return module.version();
  }

  /** The module that a rule or a kind means, as if a file with this toolchain had listed it. */
  Dependency resolve(Dependency wanted, Toolchain toolchain) {
    if (!(wanted instanceof Dependency.OnRecipe recipe) || !recipe.options().isEmpty()) {
      return wanted;
    }
    Easyconfig.Need need = needFor(wanted, unpinned(wanted), toolchain);
    return need.toolchain() == null
        ? wanted
        : new Dependency.OnModule(need.moduleWith(need.toolchain()), need.role());
  }

  /** The module that a toolchain's file means by one of those that it lists. */
  Dependency partOf(Toolchain toolchain, Dependency listed) {
    if (!(listed instanceof Dependency.OnRecipe wanted)) {
      return listed;
    }
    List<Toolchain> places = new ArrayList<>(hierarchy(toolchain));
    places.remove(0);
    Easyconfig.Need need = needIn(places, wanted, unpinned(wanted));
    return need.version().isEmpty()
        ? listed
        : new Dependency.OnModule(
            need.moduleWith(requireNonNullElse(need.toolchain(), Toolchain.SYSTEM)), need.role());
  }

  private static Easyconfig.Need unpinned(Dependency wanted) {
    return new Easyconfig.Need("", "", "", null, wanted.role(), null);
  }

  /** It looks where the old one would be looked for, then among the system's. */
  private Easyconfig.Need needFor(Dependency with, Easyconfig.Need old, Toolchain toolchain) {
    if (with instanceof Dependency.External site) {
      return new Easyconfig.Need(
          site.name(),
          "",
          "",
          null,
          old.role(),
          new Dependency.External(site.name(), site.module(), site.rootFrom(), old.role()));
    }
    return needIn(
        hierarchy(requireNonNullElse(old.toolchain(), toolchain)), (Dependency.OnRecipe) with, old);
  }

  private Easyconfig.Need needIn(
      List<Toolchain> first, Dependency.OnRecipe with, Easyconfig.Need old) {
    String name = with.name();
    String version = Objects.toString(with.version(), "");
    List<Toolchain> places = new ArrayList<>(first);
    places.add(Toolchain.SYSTEM);
    for (Toolchain place : places) {
      for (String suffix : name.equals(old.name()) ? List.of(old.suffix(), "") : List.of("")) {
        Easyconfig.Need need =
            new Easyconfig.Need(
                name,
                version.isEmpty() ? newest(name, place, suffix) : version,
                suffix,
                place,
                old.role(),
                null);
        if (!need.version().isEmpty() && hasFile.or(isInstalled).test(need.moduleWith(place))) {
          return need;
        }
      }
    }
    return new Easyconfig.Need(
        name, version, "", version.isEmpty() ? null : old.toolchain(), old.role(), null);
  }

  List<Toolchain> hierarchy(Toolchain top) {
    List<Toolchain> hierarchy = toolchains.hierarchy(top);
    for (Toolchain each : hierarchy) {
      each.module().ifPresent(lookups::noteRead);
      if (toolchains.inherits(each)) {
        lookups.noteOther();
      }
    }
    return hierarchy;
  }

  private String newest(String name, Toolchain toolchain, String suffix) {
    lookups.noteOther();
    String label = toolchain.moduleFor(name, "0", suffix).version().substring(1);
    return index.versionsOf(name, true).stream()
        .filter(version -> version.endsWith(label))
        .map(version -> version.substring(0, version.length() - label.length()))
        .filter(version -> !version.matches(".*-[A-Za-z].*"))
        .findFirst()
        .orElse("");
  }

  private void addInPlace(Recipe.Builder recipe, Easyconfig.Need need) {
    ModuleName module = find(need, recipe.toolchain);
    if (module == null && comesWithCompilers(need) && toolchains.namesCompilers(recipe.toolchain)) {
      takeFromHost(recipe, need);
    } else {
      recipe.dependencies.add(
          new Dependency.OnModule(
              module != null ? module : need.moduleWith(recipe.toolchain), need.role()));
    }
  }

  private static boolean comesWithCompilers(Easyconfig.Need need) {
    return isTool(need) && PackageTables.list("hostToolsOfAnyToolchain").contains(need.name());
  }

  /** Under another toolchain than the file's, its libraries move along and its tools need not. */
  private void addMoved(Recipe.Builder recipe, Easyconfig.Need need, Toolchain original) {
    ModuleName module = find(need, recipe.toolchain);
    if (module != null) {
      recipe.dependencies.add(new Dependency.OnModule(module, need.role()));
    } else if (comesWithCompilers(need)) {
      takeFromHost(recipe, need);
    } else {
      lookups.noteOther();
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
    recipe.requirements.addAll(PackageTables.hostTools(need.name()));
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
    for (Toolchain candidate : hierarchy(toolchain)) {
      ModuleName module = need.moduleWith(candidate);
      if (wanted.test(module)) {
        return module;
      }
    }
    return null;
  }
}
