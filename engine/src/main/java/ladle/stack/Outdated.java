package ladle.stack;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Toolchain;
import ladle.model.UsedDependency;

/** Finds the installations that no longer match their recipes or dependencies. */
public final class Outdated {
  private static final Set<Dependency.Role> ANY_ROLE = Set.of(Dependency.Role.values());

  /** An installation to build again; {@code recipe} is the file to build it from. */
  public record Stale(
      ModuleName module,
      List<String> reasons,
      String recipe,
      Map<String, String> options,
      Toolchain toolchain) {}

  /**
   * What is to be done.
   *
   * @param rebuild each after those that it needs
   * @param regenerate those whose recipes were edited only where the module is concerned
   */
  public record Findings(List<Stale> rebuild, List<ModuleName> regenerate) {}

  private final Installations installations;
  private final CurrentRecipes recipes;
  private final boolean all;
  private final HostCompilers compilers = new HostCompilers();
  private boolean sparesEqualTools;

  public Outdated(Installations installations, CurrentRecipes recipes) {
    this(installations, recipes, false);
  }

  /** With {@code all}, also what only a newer Ladle or a compiler's patch release changes. */
  @Internal
  public Outdated(Installations installations, CurrentRecipes recipes, boolean all) {
    this.all = all;
    this.installations = installations;
    this.recipes = recipes;
  }

  /** A build tool that was built again from the same inputs is then no reason to rebuild. */
  Outdated sparingEqualTools() {
    sparesEqualTools = true;
    return this;
  }

  /** Looks at {@code modules} and all that they were built with. */
  public Findings among(List<ModuleName> modules) {
    return among(modules, receipt -> List.of());
  }

  /** The same, with the caller's own reasons to rebuild. */
  @Internal
  public Findings among(List<ModuleName> modules, Function<Receipt, List<String>> furtherReasons) {
    Map<ModuleName, Stale> rebuild = new LinkedHashMap<>();
    List<ModuleName> regenerate = new ArrayList<>();
    for (ModuleName module : installations.inOrder(modules, ANY_ROLE)) {
      if (installations.layers().isInBase(module)) {
        continue;
      }
      Receipt receipt = installations.readable(module).orElse(null);
      if (receipt == null) {
        if (installations.isDamaged(module)) {
          List<String> reason = List.of("its receipt cannot be read");
          rebuild.put(
              module, new Stale(module, reason, module.toString(), Map.of(), Toolchain.SYSTEM));
        }
        continue;
      }
      List<String> reasons = new ArrayList<>(furtherReasons.apply(receipt));
      installations.fault(receipt).ifPresent(fault -> reasons.add(fault.what()));
      if (receipt.binaryOrigin().isEmpty()) {
        compilers.changeSince(receipt, all).ifPresent(reasons::add);
      }
      Recipe recipe = receipt.recipe();
      try {
        Optional<Recipe> now =
            installations.isOnlyOutlined(module) ? Optional.empty() : recipes.of(receipt);
        if (now.isPresent()) {
          recipe = now.get();
          RecipeChanges changes = new RecipeChanges(receipt, recipe, recipes);
          reasons.addAll(changes.needingRebuild());
          reasons.addAll(all ? changes.fromNewerLadle() : List.of());
          if (all ? changes.touchModule() : changes.moduleWasEdited()) {
            regenerate.add(receipt.module());
          }
        }
      } catch (Failure mistake) {
        reasons.add(
            "its recipe no longer evaluates: "
                + mistake.getMessage().lines().findFirst().orElse(""));
      }
      reasons.addAll(changesBelow(receipt, rebuild.keySet()));
      if (!reasons.isEmpty()) {
        rebuild.put(
            receipt.module(),
            new Stale(
                receipt.module(),
                reasons,
                RecipeFiles.isToolchain(recipe.file()) ? module.toString() : recipe.file(),
                receipt.build().request().options(),
                recipe.toolchain()));
      }
    }
    regenerate.removeIf(rebuild::containsKey);
    return new Findings(List.copyOf(rebuild.values()), regenerate);
  }

  private List<String> changesBelow(Receipt receipt, Set<ModuleName> stale) {
    List<String> reasons = new ArrayList<>();
    installations
        .layers()
        .changesIn(receipt.borrowed())
        .forEach(change -> reasons.add(change.what()));
    List<String> borrowed = receipt.borrowed().stream().map(it -> it.module().toString()).toList();
    receipt.dependencies().stream()
        .filter(used -> !borrowed.contains(used.module()))
        .forEach(
            used ->
                changeIn(used, stale, sparesEqualTools || receipt.binaryOrigin().isPresent())
                    .ifPresent(reasons::add));
    return reasons;
  }

  private Optional<String> changeIn(
      UsedDependency used, Set<ModuleName> stale, boolean sparesEqual) {
    boolean neededToRun = used.role() == Dependency.Role.RUN;
    if (used.origin() != UsedDependency.Origin.LADLE) {
      boolean gone = neededToRun && !used.root().isEmpty() && !Files.exists(Path.of(used.root()));
      return gone
          ? Optional.of(used.module() + " is no longer in " + used.root())
          : Optional.empty();
    }
    ModuleName module = ModuleName.parse(used.module());
    Optional<Receipt> now = installations.readable(module);
    if (now.isEmpty() && !stale.contains(module)) {
      return neededToRun ? Optional.of(module + " is no longer installed") : Optional.empty();
    }
    boolean isSpared =
        sparesEqual
            && !neededToRun
            && now.flatMap(Receipt::asked).filter(asked -> asked.equals(used.asked())).isPresent();
    if (now.isPresent() && !now.get().buildId().equals(used.buildId()) && !isSpared) {
      return Optional.of(module + " was rebuilt");
    }
    return stale.contains(module) ? Optional.of(module + " must be rebuilt") : Optional.empty();
  }
}
