package ladle.build;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.ModuleNotes;
import ladle.model.Placement;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Spot;
import ladle.model.Toolchain;
import ladle.modulefile.Placed;
import ladle.store.Descent;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** Works out where modules lie and what they load, from their dependencies' placements. */
@Internal
public final class Placer {
  private final Store store;
  private final Function<ModuleName, Optional<Receipt>> receipts;
  private final Function<ModuleName, Optional<Placement>> others;
  private final Map<ModuleName, Optional<Placed>> known = new ConcurrentHashMap<>();
  private final Map<ModuleName, Spot> given = new ConcurrentHashMap<>();
  private @Nullable List<ModuleName> everyInstalled;

  /** {@code others} finds the modules that Ladle did not write. */
  public Placer(
      Store store,
      Function<ModuleName, Optional<Receipt>> receipts,
      Function<ModuleName, Optional<Placement>> others) {
    this.store = store;
    this.receipts = receipts;
    this.others = others;
  }

  /** For builds on what is installed now, and on one another. */
  static Placer of(Builder.Tools tools) {
    return new Placer(
        tools.store(),
        tools.store().layers()::readable,
        module -> tools.foreign().get().placementOf(module));
  }

  /** Of a new build or a rebuild. Builds that are placed later see it. */
  Placed place(PlannedBuild build) {
    Receipt earlier = store.layers().readable(build.module()).orElse(null);
    Placed placed = new Placed(build.recipe(), work(build, earlier, false));
    known.put(build.module(), Optional.of(placed));
    return placed;
  }

  /**
   * Of an installation whose recipe is now {@code build}'s.
   *
   * @param moves whether it may leave the place that release 0.1 gave it
   */
  public Placement placeAgain(Receipt earlier, PlannedBuild build, boolean moves) {
    Recipe recipe = build.recipe();
    if (needsOf(build).allMatch(need -> find(need).isPresent())) {
      return work(build, earlier, moves);
    }
    // What is out of reach today stays as the receipt has it.
    Placement old = earlier.placed();
    return new Placement(
        vacant(spotOf(recipe, old.at().level()), recipe, earlier),
        old.way().stream().map(this::current).toList(),
        old.loads().stream().map(this::current).toList(),
        old.furtherLevels(),
        renamed(build, old.renamed()),
        old.kept(),
        formerPaths(earlier, recipe));
  }

  /** Whether it has a module in the level that is named after its toolchain. */
  private boolean liesAsInFirstRelease(Recipe recipe, @Nullable Receipt earlier) {
    String level = Spot.levelOf(recipe.toolchain());
    if (earlier != null && !earlier.placed().at().level().equals(level)) {
      return false;
    }
    String name = earlier == null ? recipe.module().toString() : earlier.placed().at().name();
    String folder = level + "/" + name.substring(0, name.lastIndexOf('/'));
    return store.recordedModuleFilesOf(recipe.module()).stream()
        .anyMatch(file -> requireNonNull(file.getParent()).endsWith(folder));
  }

  private static List<String> formerPaths(@Nullable Receipt earlier, Recipe now) {
    if (earlier == null || earlier.placement() == null) {
      return List.of();
    }
    Set<String> paths = new TreeSet<>(earlier.placed().former());
    paths.add(earlier.placed().at().path());
    paths.add(Placed.flatName(earlier.recipe()));
    paths.remove(Placed.flatName(now));
    return List.copyOf(paths);
  }

  private Placement work(PlannedBuild build, @Nullable Receipt earlier, boolean moves) {
    Recipe recipe = build.recipe();
    List<Placement> needs = new ArrayList<>();
    Placement toolchain = null;
    for (ModuleName need : needsOf(build).toList()) {
      Placement found =
          find(need).orElse(Placement.found(Spot.outside(need.toString()), List.of()));
      if (recipe.toolchain().module().equals(Optional.of(need))) {
        toolchain = found;
      } else {
        needs.add(found);
      }
    }
    boolean inOldPlace = !moves && liesAsInFirstRelease(recipe, earlier);
    boolean kept = inOldPlace && (earlier == null || earlier.placed().kept());
    // What was built on a toolchain of that release stays with its neighbours.
    boolean stays =
        kept
            || (inOldPlace
                && toolchain != null
                && toolchain.kept()
                && toolchain.at().opens() == null);
    List<Spot> way = wayTo(recipe, toolchain, needs, stays);
    String level = Spot.levelOf(recipe.toolchain());
    if (!way.isEmpty()) {
      level = requireNonNullElse(way.get(way.size() - 1).opens(), level);
    }
    Descent descent = descent();
    way.forEach(descent::load);
    Loads loads = new Loads(descent, descent(), level);
    if (toolchain != null && !descent.has(toolchain.at())) {
      // A bundle would hold on to its compiler and MPI, which users must be free to swap.
      Descent bundle = descent();
      toolchain.way().forEach(bundle::load);
      addParts(toolchain.at(), bundle, loads);
    }
    needs.forEach(need -> add(need.at(), need.way(), loads));
    recipe.externals().stream()
        .filter(external -> external.role() == Dependency.Role.RUN)
        .forEach(external -> add(Spot.outside(external.module()), List.of(), loads));
    Spot at = vacant(spotOf(recipe, level), recipe, moves ? null : earlier);
    return new Placement(
        at,
        way,
        loads.modules(),
        loads.furtherLevels(),
        renamed(build, Map.of()),
        kept,
        formerPaths(earlier, recipe).stream().filter(path -> !path.equals(at.path())).toList());
  }

  private void addParts(Spot toolchain, Descent bundle, Loads loads) {
    for (Spot part : bundle.load(toolchain)) {
      boolean isBundle =
          part.opens() == null
              && part.isInCore()
              && bundle.load(part).stream().anyMatch(inner -> inner.opens() != null)
              && installed(part)
                  .map(placed -> placed.recipe().moduleSpec().noted().isOfClass("toolchain"))
                  .orElse(true);
      if (isBundle) {
        addParts(part, bundle, loads);
      } else {
        add(part, wayOf(part), loads);
      }
    }
  }

  /**
   * Two toolchains can share a level, as gompi and foss do. Of one version that both built, the
   * later keeps its toolchain in its name.
   */
  private Spot vacant(Spot wanted, Recipe recipe, @Nullable Receipt earlier) {
    ModuleName module = recipe.module();
    if (wanted.isInCore() || recipe.moduleSpec().noted().name() != null) {
      return wanted;
    }
    Spot full = new Spot(module, null, wanted.level(), module.toString(), wanted.opens());
    boolean taken =
        (earlier != null && earlier.placed().at().path().equals(full.path()))
            || Stream.concat(namesakesOf(module).stream(), given.keySet().stream())
                .filter(other -> other.name().equals(module.name()) && !other.equals(module))
                .anyMatch(other -> pathOf(other).equals(wanted.path()));
    Spot spot = taken ? full : wanted;
    given.put(module, spot);
    return spot;
  }

  /** The installed versions that a hierarchy might call by the same name. */
  private List<ModuleName> namesakesOf(ModuleName module) {
    if (everyInstalled == null) {
      everyInstalled = store.layers().installed();
    }
    String version = module.version().split("-", -1)[0] + "-";
    return everyInstalled.stream()
        .filter(other -> other.name().equals(module.name()) && other.version().startsWith(version))
        .toList();
  }

  private String pathOf(ModuleName module) {
    return Optional.ofNullable(given.get(module))
        .or(() -> store.layers().readable(module).map(receipt -> receipt.placed().at()))
        .map(Spot::path)
        .orElse("");
  }

  private void add(Spot module, List<Spot> itsWay, Loads loads) {
    boolean isBundlesLevel =
        itsWay.stream()
            .flatMap(step -> installed(step).stream())
            .anyMatch(step -> step.placement().at().opens() == null);
    loads.add(module, itsWay, isBundlesLevel);
  }

  private List<Spot> wayTo(
      Recipe recipe, @Nullable Placement toolchain, List<Placement> needs, boolean stays) {
    if (toolchain == null) {
      return List.of();
    }
    List<Spot> way = descent().wayThrough(toolchain.at(), toolchain.way());
    Recipe itsRecipe = installed(toolchain.at()).map(Placed::recipe).orElse(null);
    // With no class, a file that loads one compiler may be a compiler itself.
    boolean inDoubt =
        itsRecipe != null
            && RecipeFiles.isEasyconfig(itsRecipe.file())
            && itsRecipe.moduleSpec().noted().moduleClass() == null
            && toolchain.at().opens() == null
            && way.size() < 2;
    String own = Spot.levelOf(recipe.toolchain());
    if (way.isEmpty() || inDoubt || (stays && !own.equals(way.get(way.size() - 1).opens()))) {
      boolean opensIt =
          installed(toolchain.at()).filter(placed -> placed.opens(own)).isPresent()
              || own.equals(toolchain.at().opens());
      way = new ArrayList<>(toolchain.way());
      way.add(toolchain.at().opening(opensIt ? own : null));
    }
    // A recipe has no toolchain with an MPI to name, so it depends on one.
    for (Placement need :
        stays || RecipeFiles.isEasyconfig(recipe.file()) ? List.<Placement>of() : needs) {
      String opens = need.at().opens();
      if (opens != null
          && need.at().level().equals(way.get(way.size() - 1).opens())
          && installed(need.at())
              .map(placed -> placed.recipe().moduleSpec().noted().isOfClass("mpi"))
              .orElse(opens.startsWith(Spot.MPI + "/"))) {
        way.add(need.at());
      }
    }
    return List.copyOf(way);
  }

  private static Spot spotOf(Recipe recipe, String level) {
    String usual = Spot.nameOf(recipe.module(), recipe.toolchain());
    return new Spot(
        recipe.module(),
        null,
        level,
        requireNonNullElse(recipe.moduleSpec().noted().name(), usual),
        levelOpenedBy(recipe, level, usual));
  }

  private static @Nullable String levelOpenedBy(Recipe recipe, String level, String name) {
    ModuleNotes notes = recipe.moduleSpec().noted();
    if (notes.opens() != null) {
      return notes.opens().isEmpty() ? null : notes.opens();
    } else if (notes.isOfClass("mpi") && !level.equals(Spot.CORE)) {
      List<String> folders = List.of(level.split("/"));
      List<String> compiler =
          Spot.BRANCHES.contains(folders.get(0))
              ? folders.subList(1, Math.min(3, folders.size()))
              : folders;
      return Spot.MPI + "/" + String.join("/", compiler) + "/" + name;
    } else if (notes.isOfClass("compiler") && RecipeFiles.isEasyconfig(recipe.file())) {
      return Spot.COMPILER + "/" + name;
    }
    return notes.isOfClass("compiler") || recipe.compilers() != null
        ? Spot.levelOf(Toolchain.of(recipe.module()))
        : null;
  }

  private Map<String, String> renamed(PlannedBuild build, Map<String, String> earlier) {
    Map<String, String> names = new TreeMap<>(earlier);
    for (ModuleName need : needsOf(build).toList()) {
      installed(need)
          .ifPresent(
              placed ->
                  names.compute(
                      need.toString(), (key, old) -> placed.recipe().moduleSpec().noted().name()));
    }
    return names;
  }

  private Descent descent() {
    return new Descent(
        module ->
            installed(module).stream()
                .map(Placed::placement)
                .flatMap(it -> Stream.concat(it.way().stream(), it.loads().stream()))
                .map(this::current)
                .toList());
  }

  private List<Spot> wayOf(Spot module) {
    return installed(module).map(placed -> placed.placement().way()).orElse(List.of());
  }

  private Spot current(Spot recorded) {
    return installed(recorded)
        .map(
            placed ->
                placed.opens(recorded.opens())
                    ? placed.placement().at().opening(recorded.opens())
                    : placed.placement().at())
        .orElse(recorded);
  }

  private Optional<Placement> find(ModuleName module) {
    return installed(module).map(Placed::placement).or(() -> others.apply(module));
  }

  private Optional<Placed> installed(Spot spot) {
    return spot.module() == null ? Optional.empty() : installed(spot.module());
  }

  private Optional<Placed> installed(ModuleName module) {
    // Not computeIfAbsent, since finding one may place others.
    if (!known.containsKey(module)) {
      known.put(module, receipts.apply(module).map(Placed::of));
    }
    return requireNonNull(known.get(module));
  }

  private static Stream<ModuleName> needsOf(PlannedBuild build) {
    return build.modules().stream()
        .filter(need -> need.role() == Dependency.Role.RUN)
        .map(Dependency.OnModule::module);
  }
}
