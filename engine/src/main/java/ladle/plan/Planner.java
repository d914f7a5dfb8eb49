package ladle.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import ladle.catalog.Catalog;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Recipe;
import ladle.model.Suggestions;
import ladle.store.Store;

/** Turns specs into the graph of what is installed and what must be built. */
public final class Planner {
  private final Catalog catalog;
  private final Store store;
  private final Predicate<ModuleName> isForeign;
  private final Events events;

  public Planner(Catalog catalog, Store store, Predicate<ModuleName> isForeign, Events events) {
    this.catalog = catalog;
    this.store = store;
    this.isForeign = isForeign;
    this.events = events;
  }

  public Plan plan(Request request) {
    store.layers().requireAllBases();
    RecipeFinder finder = new RecipeFinder(catalog, request.folder(), request.specs());
    Demands demands = new Demands();
    Plan plan;
    // An option that a late dependent demands may change a recipe that was already planned.
    do {
      plan = new Walk(request, finder, demands, store.layers(), isForeign).plan();
    } while (demands.takeChanged());
    demands.notices().forEach(events::notice);
    refuseOptionsForAbsentPackages(request, plan);
    VersionConflicts.refuse(plan);
    return plan;
  }

  /** Of these files and the request's specs, each as if it were planned alone. */
  @Internal
  public Survey survey(Request request, List<Path> files) {
    store.layers().requireAllBases();
    return walkAlone(request).survey(files);
  }

  /** The recipe of the request's first spec, whatever is installed and whatever it needs. */
  public Recipe recipeFor(Request request) {
    return walkAlone(request).recipeOf(request.specs().get(0));
  }

  /** The modules that a recipe names, less its toolchain; they need not all have recipes. */
  public Map<Dependency.Role, List<String>> dependencyNames(Request request, Recipe recipe) {
    Walk walk = walkAlone(request);
    return recipe.dependencies().stream()
        .collect(
            Collectors.groupingBy(
                Dependency::role,
                Collectors.mapping(
                    dependency -> walk.nameOf(dependency, recipe), Collectors.toList())));
  }

  private Walk walkAlone(Request request) {
    return new Walk(
        request,
        new RecipeFinder(catalog, request.folder(), request.specs()),
        new Demands(),
        store.layers(),
        isForeign);
  }

  private static void refuseOptionsForAbsentPackages(Request request, Plan plan) {
    for (String name : request.options().byPackage().keySet()) {
      List<String> names =
          plan.nodes().stream().map(node -> node.module().name()).distinct().toList();
      if (names.stream().noneMatch(name::equalsIgnoreCase)) {
        throw Failure.request("--option names the package '" + name + "', which is not in the plan")
            .withFix(Suggestions.didYouMean(name, names, "ladle plan lists the packages"));
      }
    }
  }
}
