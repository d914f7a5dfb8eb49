package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import ladle.host.Aside;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Handover;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * Turns described files into recipes: by a site's own recipe, else by the kind, else by a shipped
 * recipe. It works ahead on the files that a plan will probably ask for next.
 */
final class Assembler {
  private record Assembled(Recipe recipe, List<String> warnings, Map<String, List<String>> facts) {}

  private final Catalog catalog;
  private final Describer describer;
  private final KindReader kinds;
  private final @Nullable Sketches sketches;
  private final ReadAhead<Assembled> ahead = new ReadAhead<>();
  private final AtomicBoolean prepared = new AtomicBoolean();

  /** With {@code sketches}, its recipes may lack their work. */
  Assembler(Catalog catalog, Describer describer, KindReader kinds, @Nullable Sketches sketches) {
    this.sketches = sketches;
    this.catalog = catalog;
    this.describer = describer;
    this.kinds = kinds;
  }

  Recipe read(Reading reading) {
    RecipeRequest request = reading.request();
    Assembled assembled =
        isPlain(request)
            ? ahead.get(key(reading.file(), request), () -> assemble(reading.file(), request))
            : assemble(reading.file(), request);
    reading.factsRead().putAll(assembled.facts());
    describer.warn(assembled.warnings());
    return assembled.recipe();
  }

  Anatomy anatomy(Reading reading, UnaryOperator<Recipe> completion) {
    Assembly assembly = new Assembly(reading, describer.describe(reading, kinds), kinds);
    return kinds.guarded(reading.file(), () -> assembly.anatomy(completion));
  }

  /** The recipe of a toolchain's module, whose parts are looked for as a .eb file's are. */
  Recipe ofToolchain(Reading reading) {
    Recipe listed = reading.ruling().applyTo(kinds.read(reading));
    Recipe.Builder recipe = listed.toBuilder();
    recipe.dependencies.replaceAll(
        part -> describer.partOf(Toolchain.of(listed.module()), part, reading, kinds));
    return reading.notedIn(recipe.build());
  }

  private static boolean isPlain(RecipeRequest request) {
    return request.toolchain() == null && request.options().isEmpty();
  }

  private static String key(Path file, RecipeRequest request) {
    Platform platform = request.platform();
    return file
        + " "
        + platform.arch()
        + " "
        + platform.cpu()
        + platform.nvidiaGpus()
        + platform.amdGpus();
  }

  private Assembled assemble(Path file, RecipeRequest request) {
    Map<String, String> options = new TreeMap<>(request.options());
    boolean tied = Boolean.parseBoolean(options.remove(StandIn.OPTION));
    Optional<Path> easyBuild =
        Optional.ofNullable(options.remove(Handover.OPTION))
            .map(Path::of)
            .or(catalog.index().policy()::easyBuild);
    Reading reading =
        new Reading(
            file,
            new RecipeRequest(options, request.platform(), request.toolchain()),
            catalog.index());
    Sketches kept = request.options().isEmpty() ? sketches : null;
    try {
      Sketches.Sketch sketch = kept == null ? null : kept.find(reading).orElse(null);
      if (sketch != null) {
        Recipe known = Sketches.recipeOf(reading, sketch);
        expectNeedsOf(known, request);
        return new Assembled(known, sketch.warnings(), Map.of());
      }
      prepareLanguage(request.platform());
      Description description = describer.describe(reading, kinds);
      expectNeedsOf(description.outline(), request);
      description.factsRead().forEach(reading::fact);
      Recipe chosen = choose(reading, description, tied);
      Optional<String> reason =
          easyBuild.flatMap(unused -> EasyBuildRecipe.reasonFor(chosen, catalog.index().policy()));
      if (reason.isPresent()) {
        Reading fresh = new Reading(file, reading.request(), catalog.index());
        return handOver(fresh, easyBuild.orElseThrow(), chosen, reason.get());
      }
      Recipe recipe = reading.notedIn(reading.ruling().applyTo(EasyBuildRecipe.advising(chosen)));
      return new Assembled(
          kept == null ? recipe : kept.keep(reading, recipe, description.warnings()),
          description.warnings(),
          reading.factsRead());
    } catch (Failure e) {
      throw e.location() != null ? e : e.at(Location.of(file));
    }
  }

  /** The first script is slow to start, so another core runs one while the first file is read. */
  private void prepareLanguage(Platform platform) {
    if (!prepared.getAndSet(true)) {
      new Aside<>(() -> kinds.toolchain(catalog.index(), platform, Toolchain.SYSTEM, Map.of()));
    }
  }

  /** With a reading of its own, since what rules did to the kinds' build does not count. */
  private Assembled handOver(Reading reading, Path program, Recipe tried, String reason) {
    if (!reading.request().options().isEmpty()) {
      throw Failure.request("--option cannot reach a build that EasyBuild does")
          .withDetails(tried.obstacles())
          .withFix("set the parameter in a copy of the file");
    }
    Description description = describer.describe(reading, kinds);
    description.factsRead().forEach(reading::fact);
    EasyBuildCommand command = new EasyBuildCommand(program, describer.environment());
    Recipe recipe =
        kinds.guarded(
            reading.file(),
            () -> new EasyBuildRecipe(reading, description, kinds).recipe(command, tried, reason));
    return new Assembled(
        reading.notedIn(reading.ruling().applyTo(recipe)), List.of(), reading.factsRead());
  }

  private Recipe choose(Reading reading, Description description, boolean tied) {
    StandIn standIn = StandIn.find(catalog, reading, description, kinds).orElse(null);
    boolean hasKind = catalog.index().kinds().names().contains(description.main().kind());
    if (standIn != null && (!standIn.isShipped() || !hasKind)) {
      return standIn.recipe();
    } else if (standIn != null && tied) {
      return StandIn.offering(standIn.recipe(), true);
    }
    Assembly assembly = new Assembly(reading, description, kinds);
    Recipe recipe =
        kinds.guarded(reading.file(), (sketches == null ? assembly : assembly.sketching())::recipe);
    if (standIn == null) {
      return recipe;
    }
    // A new kind must not take away a build that the stand-in gave.
    boolean needed =
        !recipe.obstacles().isEmpty()
            && reading.request().options().isEmpty()
            && standIn.recipe().obstacles().isEmpty();
    return needed ? standIn.recipe() : StandIn.offering(recipe, false);
  }

  private void expectNeedsOf(Recipe outline, RecipeRequest request) {
    if (!isPlain(request)) {
      return;
    }
    List<ModuleName> needed = new ArrayList<>();
    outline.toolchain().module().ifPresent(needed::add);
    for (Dependency dependency : outline.dependencies()) {
      if (dependency instanceof Dependency.OnModule exact) {
        needed.add(exact.module());
      }
    }
    for (ModuleName module : needed) {
      catalog
          .index()
          .easyconfigOf(module)
          .ifPresent(next -> ahead.expect(key(next, request), () -> assemble(next, request)));
    }
  }
}
