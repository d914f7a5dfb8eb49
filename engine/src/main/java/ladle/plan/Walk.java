package ladle.plan;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.model.Attachment;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Provenance;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Toolchain;
import ladle.model.Wish;
import ladle.plan.RecipeLoader.Loaded;
import ladle.store.Layers;

/** One pass over the graph, depth first, so that each module lands after those it needs. */
final class Walk {
  private final Request request;
  private final RecipeFinder finder;
  private final Demands demands;
  private final Layers layers;
  private final RecipeLoader loader;
  private final Vetoes vetoes;
  private final Predicate<ModuleName> isForeign;
  private final Map<ModuleName, Loaded> requested = new LinkedHashMap<>();
  private final Set<ModuleName> requestedWithoutRecipe = new LinkedHashSet<>();
  private final Map<ModuleName, Plan.Node> nodes = new LinkedHashMap<>();
  private final Set<ModuleName> toolchains = new HashSet<>();
  private final Set<ModuleName> chain = new LinkedHashSet<>();

  Walk(
      Request request,
      RecipeFinder finder,
      Demands demands,
      Layers layers,
      Predicate<ModuleName> isForeign) {
    this.request = request;
    this.finder = finder;
    this.demands = demands;
    this.layers = layers;
    this.isForeign = isForeign;
    this.loader = new RecipeLoader(request, finder, demands);
    this.vetoes = new Vetoes(finder.catalog().index().policy(), nodes);
  }

  Plan plan() {
    List<Wish> stack = request.stack();
    if (stack == null) {
      request.specs().forEach(spec -> request(spec, loader::loadSpec));
      loader.refuseUnknownBareOptions(requested.values());
      requested.values().forEach(this::visit);
    } else {
      Map<ModuleName, Wish> wishes = new HashMap<>();
      for (Wish wish : stack) {
        at(
            wish,
            () ->
                request(wish.spec(), match -> loader.loadWish(match, wish))
                    .ifPresent(module -> wishes.putIfAbsent(module, wish)));
      }
      requested.forEach(
          (module, loaded) -> at(requireNonNull(wishes.get(module)), () -> visit(loaded)));
    }
    requestedWithoutRecipe.forEach(this::visitModule);
    return new Plan(List.copyOf(nodes.values()));
  }

  /** Returns its module if it has a recipe. */
  private Optional<ModuleName> request(String spec, Function<Catalog.Match, Loaded> load) {
    Optional<Loaded> loaded = finder.find(spec).map(load);
    if (loaded.isPresent()) {
      requested.putIfAbsent(loaded.get().module(), loaded.get());
      finder.newerInBundle(spec, loaded.get().recipe()).ifPresent(demands::notice);
    } else {
      requestedWithoutRecipe.add(
          installedAs(spec).orElseThrow(() -> finder.missing(spec, List.of())));
    }
    return loaded.map(Loaded::module);
  }

  private static void at(Wish wish, Runnable planning) {
    try {
      planning.run();
    } catch (Failure failure) {
      throw failure.location() == null
          ? failure.at(wish.location())
          : failure.withDetails(List.of("asked for at " + wish.location().shortly()));
    }
  }

  /** A stack's plan must be the same for every tree. */
  private boolean heedsTheTree() {
    return request.stack() == null;
  }

  /** Goes on after a recipe that cannot be planned. */
  Survey survey(List<Path> files) {
    Map<String, Supplier<Catalog.Match>> wanted = new LinkedHashMap<>();
    files.forEach(file -> wanted.put(file.toString(), () -> new Catalog.Match(file, null)));
    for (String spec : request.specs()) {
      wanted.put(spec, () -> finder.find(spec).orElseThrow(() -> finder.missing(spec, List.of())));
    }
    Map<String, ModuleName> planned = new HashMap<>();
    Map<String, Failure> failed = new LinkedHashMap<>();
    wanted.forEach(
        (file, match) -> {
          try {
            planned.put(file, visit(loader.loadSpec(match.get())));
          } catch (Failure failure) {
            failed.put(file, failure);
            chain.clear();
          }
          if (Thread.currentThread().isInterrupted()) {
            throw Failure.work("interrupted");
          }
        });
    Survey.Builder survey = new Survey.Builder(new Plan(List.copyOf(nodes.values())));
    planned.forEach(survey::planned);
    failed.forEach(survey::failed);
    return survey.build();
  }

  Recipe recipeOf(String spec) {
    return finder
        .find(spec)
        .map(match -> loader.loadSpec(match).recipe())
        .or(() -> installedAs(spec).flatMap(layers::receipt).map(Receipt::recipe))
        .orElseThrow(() -> finder.missing(spec, List.of()));
  }

  private Optional<ModuleName> installedAs(String spec) {
    return layers.installed().stream()
        .filter(
            module ->
                spec.equalsIgnoreCase(module.toString()) || spec.equalsIgnoreCase(module.name()))
        .max(Comparator.naturalOrder());
  }

  private ModuleName visit(Loaded found) {
    ModuleName module = found.module();
    Plan.Node known = nodes.get(module);
    if (known != null) {
      if (known.state() != Plan.State.FOREIGN
          && !demands.unmetBy(known.requireBuild().recipe()).isEmpty()) {
        demands.markChanged();
      }
      return module;
    }
    Loaded loaded = requested.getOrDefault(module, found);
    boolean isRequested = requested.containsKey(module);
    if (!heedsTheTree()) {
      return add(loader.withOptions(loaded, Map.of()), Plan.State.MISSING, isRequested);
    }
    Optional<Map<String, String>> unfinished = request.unfinished().apply(module);
    Map<String, String> earlierOptions = unfinished.orElse(Map.of());
    Plan.State state = Plan.State.MISSING;
    if (layers.isInstalled(module)) {
      if (!(isRequested && (request.rebuild() || unfinished.isPresent()))
          && hasWhatIsDemanded(module)) {
        return addInstalled(layers.receipt(module).orElseThrow().build(), isRequested);
      }
      // A base keeps what it has, and the own tree gets a first copy.
      state = layers.isInBase(module) ? Plan.State.MISSING : Plan.State.REBUILD;
      earlierOptions = unfinished.orElseGet(() -> loader.installedOptions(loaded.recipe(), layers));
    } else if (isForeign.test(module)) {
      if (isRequested && request.rebuild()) {
        throw Failure.request(
                module + " was installed by another tool, so Ladle will not rebuild it")
            .withFix("remove it with that tool first, or choose another --prefix");
      }
      state = Plan.State.FOREIGN;
    }
    return add(loader.withOptions(loaded, earlierOptions), state, isRequested);
  }

  /** Whether the installation has the options that are demanded; it may differ under --rebuild. */
  private boolean hasWhatIsDemanded(ModuleName module) {
    List<String> unmet =
        demands.of(module).isEmpty()
            ? List.of()
            : demands.unmetBy(layers.receipt(module).orElseThrow().recipe());
    if (unmet.isEmpty() || request.rebuild()) {
      return unmet.isEmpty();
    }
    throw Failure.request(module + " is installed with " + String.join("; ", unmet))
        .withDetails(
            chain.isEmpty() ? List.of() : List.of("needed by " + String.join(" -> ", chainText())))
        .withFix(
            layers.isInBase(module)
                ? "it is in a base; add --rebuild to build a copy of your own"
                : "add --rebuild to replace it");
  }

  private ModuleName add(Loaded loaded, Plan.State state, boolean isRequested) {
    Recipe recipe = loaded.recipe();
    ModuleName module = recipe.module();
    List<Dependency.OnModule> needs =
        state == Plan.State.FOREIGN ? List.of() : visitNeedsOf(recipe);
    List<String> obstacles = new ArrayList<>();
    List<Attachment> attachments =
        state == Plan.State.FOREIGN
            ? List.of()
            : Inputs.gather(recipe, finder.catalog(), obstacles);
    boolean explicit =
        state == Plan.State.REBUILD ? wasRequested(module, isRequested) : isRequested;
    PlannedBuild build =
        new PlannedBuild(recipe, loaded.request(), List.copyOf(needs), attachments, explicit);
    nodes.put(
        module,
        new Plan.Node(module, state, isRequested, build.modules(), build, List.copyOf(obstacles)));
    return module;
  }

  private List<Dependency.OnModule> visitNeedsOf(Recipe recipe) {
    vetoes.check(recipe.name(), recipe.module().version(), chain, null);
    enter(recipe.module());
    List<Dependency> listed = new ArrayList<>();
    recipe
        .toolchainModule()
        .ifPresent(compiler -> listed.add(new Dependency.OnModule(compiler, Dependency.Role.RUN)));
    recipe.toolchainModule().ifPresent(toolchains::add);
    listed.addAll(recipe.dependencies());
    List<Dependency.OnModule> needs = new ArrayList<>();
    for (Dependency dependency : listed) {
      vetoes.check(dependency.name(), dependency.label(), chain, recipe);
      if (dependency instanceof Dependency.OnModule exact) {
        boolean hidden = recipe.origins().hiddenNeeds().contains(exact.name());
        needs.add(
            new Dependency.OnModule(
                visitModule(exact.module(), hidden ? Map.of(Provenance.HIDDEN, "true") : Map.of()),
                exact.role()));
      } else if (dependency instanceof Dependency.OnRecipe wanted) {
        ModuleName found = visitRecipe(wanted, recipe);
        vetoes.check(found.name(), found.version(), chain, recipe);
        needs.add(new Dependency.OnModule(found, wanted.role()));
      }
    }
    needs.forEach(need -> vetoes.checkWhatItLoads(need.module(), chain));
    chain.remove(recipe.module());
    return needs;
  }

  /** A rebuild does not change why something is installed. */
  private boolean wasRequested(ModuleName module, boolean ifUnknown) {
    try {
      return layers.receipt(module).map(receipt -> receipt.build().explicit()).orElse(ifUnknown);
    } catch (Failure damagedReceipt) {
      return ifUnknown;
    }
  }

  String nameOf(Dependency dependency, Recipe dependent) {
    return dependency instanceof Dependency.OnRecipe wanted
        ? loadDependency(wanted, dependent)
            .map(loaded -> loaded.module().toString())
            .orElse(wanted.spec())
        : dependency.spec();
  }

  private ModuleName visitRecipe(Dependency.OnRecipe wanted, Recipe dependent) {
    return loadDependency(wanted, dependent)
        .map(this::visit)
        .or(() -> presentWithoutRecipe(wanted, dependent.toolchain()).map(this::visitModule))
        .orElseThrow(() -> finder.missing(wanted.spec(), chainText()));
  }

  private Optional<Loaded> loadDependency(Dependency.OnRecipe wanted, Recipe dependent) {
    String by = dependent.module().toString();
    return finder
        .find(wanted.spec())
        .map(
            match -> {
              Path file = match.file();
              if (match.toolchain() != null
                  || (RecipeFiles.isEasyconfig(file.toString())
                      && !RecipeFiles.isEasyconfig(dependent.file()))) {
                // The dependency's own name or file says which toolchain it has.
                return loader.load(file, wanted.options(), match.toolchain(), by);
              }
              Loaded loaded = loader.load(file, wanted.options(), dependent.toolchain(), by);
              Recipe recipe = loaded.recipe();
              boolean systemToolServes =
                  wanted.role() == Dependency.Role.BUILD
                      && heedsTheTree()
                      && !isAtHand(loaded.module())
                      && isAtHand(
                          Toolchain.SYSTEM.moduleFor(
                              recipe.name(), recipe.version(), recipe.suffix()));
              return systemToolServes
                  ? loader.load(file, wanted.options(), Toolchain.SYSTEM, by)
                  : loaded;
            });
  }

  private Optional<ModuleName> presentWithoutRecipe(Dependency.OnRecipe wanted, Toolchain shared) {
    String version = wanted.version();
    if (version == null) {
      return installedAs(wanted.name());
    }
    return Stream.of(shared, Toolchain.SYSTEM)
        .map(with -> with.moduleFor(wanted.name(), version, ""))
        .filter(this::isAtHand)
        .findFirst();
  }

  private boolean isAtHand(ModuleName module) {
    return nodes.containsKey(module)
        || requested.containsKey(module)
        || layers.isInstalled(module)
        || isForeign.test(module);
  }

  /** A module that is wanted by its exact name, and so needs no recipe if it is installed. */
  private ModuleName visitModule(ModuleName module) {
    return visitModule(module, Map.of());
  }

  private ModuleName visitModule(ModuleName module, Map<String, String> optionsIfBuilt) {
    if (nodes.containsKey(module)) {
      return module;
    }
    boolean isRequested = requested.containsKey(module) || requestedWithoutRecipe.contains(module);
    if (requested.containsKey(module)) {
      return visit(requested.get(module));
    }
    boolean byRecipe = !heedsTheTree() && finder.catalog().findModule(module).isPresent();
    if (!byRecipe && layers.isInstalled(module)) {
      PlannedBuild built = layers.receipt(module).orElseThrow().build();
      if (request.options().of(module.name()).isEmpty()
          && demands.unmetBy(built.recipe()).isEmpty()) {
        return addInstalled(built, isRequested);
      }
      Path file =
          finder
              .catalog()
              .findModule(module)
              .map(Catalog.Match::file)
              .orElse(Path.of(built.recipe().file()));
      Loaded chosen = loader.load(file, Map.of(), built.request().toolchain(), RecipeLoader.USER);
      return visit(
          chosen.module().equals(module)
              ? chosen
              : loader.evaluate(file, built.request().options(), built.request().toolchain()));
    }
    if (!byRecipe && isForeign.test(module)) {
      nodes.put(
          module,
          new Plan.Node(module, Plan.State.FOREIGN, isRequested, List.of(), null, List.of()));
      return module;
    }
    Catalog.Match match =
        finder
            .catalog()
            .findModule(module)
            .orElseThrow(
                () ->
                    toolchains.contains(module)
                        ? finder.missingToolchain(module, chainText())
                        : finder.missing(module.toString(), chainText()));
    return visit(loader.load(match.file(), optionsIfBuilt, match.toolchain(), RecipeLoader.USER));
  }

  /** An installation's needs are those in its receipt, whatever its recipe says by now. */
  private ModuleName addInstalled(PlannedBuild build, boolean isRequested) {
    ModuleName module = build.module();
    if (requestedWithoutRecipe.contains(module) && request.rebuild()) {
      throw finder
          .missing(module.toString(), List.of())
          .withDetails(List.of("it is installed, but a rebuild needs its recipe"));
    }
    enter(module);
    List<Dependency.OnModule> needs = new ArrayList<>();
    for (Dependency.OnModule need : build.modules()) {
      // A tool that built it may be gone since, or may be about to be rebuilt with it.
      if (need.role() == Dependency.Role.RUN
          || (!layers.isInBase(module)
              && layers.isInstalled(need.module())
              && !chain.contains(need.module()))) {
        needs.add(new Dependency.OnModule(visitModule(need.module()), need.role()));
      }
    }
    chain.remove(module);
    nodes.put(
        module,
        new Plan.Node(
            module, Plan.State.INSTALLED, isRequested, List.copyOf(needs), build, List.of()));
    return module;
  }

  private void enter(ModuleName module) {
    if (!chain.add(module)) {
      List<String> path = chainText();
      List<String> cycle = path.subList(path.indexOf(module.toString()), path.size());
      throw Failure.request("dependency cycle: " + String.join(" -> ", cycle) + " -> " + module)
          .withFix("remove one of these dependencies");
    }
  }

  private List<String> chainText() {
    return chain.stream().map(ModuleName::toString).toList();
  }
}
