package ladle.easyconfig;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import ladle.catalog.Catalog;
import ladle.model.Action;
import ladle.model.Events;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Value;

/**
 * Builds an easyconfig whose easyblock is Python code for one package by the steps of Ladle's own
 * recipe for that version. The {@code .eb} file still names the module and its dependencies.
 */
public final class StandIns {
  private static final String NEEDS = "it needs the easyblock ";

  private StandIns() {}

  static String obstacle(String easyblock) {
    return NEEDS + easyblock + ", which Ladle does not have";
  }

  /** Clears the obstacles of the builds that have a stand-in, without evaluating any. */
  public static Plan mark(Plan plan, Catalog catalog) {
    List<Plan.Node> nodes = new ArrayList<>();
    for (Plan.Node node : plan.nodes()) {
      nodes.add(
          standIn(node, catalog).isPresent() ? with(node, node.requireBuild(), List.of()) : node);
    }
    return new Plan(nodes);
  }

  /** Gives those builds their stand-in's sources, steps, checks and module. */
  public static Plan apply(Plan plan, Catalog catalog, Events events) {
    List<Plan.Node> nodes = new ArrayList<>();
    for (Plan.Node node : plan.nodes()) {
      Optional<Path> file = standIn(node, catalog);
      nodes.add(file.isPresent() ? borrow(node, file.get(), catalog, events) : node);
    }
    return new Plan(nodes);
  }

  private static Optional<Path> standIn(Plan.Node node, Catalog catalog) {
    PlannedBuild build = node.build();
    if (build == null
        || !node.isToBuild()
        || build.recipe().obstacles().isEmpty()
        || !build.recipe().obstacles().get(0).startsWith(NEEDS)) {
      return Optional.empty();
    }
    // A suffix marks a variant, such as one with CUDA, that the plain recipe would not give.
    // The file is probed for by name, since listing each package's folders would slow a large plan.
    return build.recipe().suffix().isEmpty()
        ? catalog.index().locate(build.recipe().name() + "-" + build.recipe().version() + ".groovy")
        : Optional.empty();
  }

  private static Plan.Node borrow(Plan.Node node, Path file, Catalog catalog, Events events) {
    PlannedBuild build = node.requireBuild();
    Recipe easyconfig = build.recipe();
    Recipe own =
        catalog.load(file, new RecipeRequest(Map.of(), build.target(), easyconfig.toolchain()));
    List<String> obstacles = new ArrayList<>(own.obstacles());
    for (String name : unmetRoots(own, easyconfig)) {
      obstacles.add(
          easyconfig.obstacles().get(0)
              + ", and Ladle's own recipe needs "
              + name
              + ", on which the file does not depend");
    }
    Recipe.Builder merged = own.toBuilder();
    merged.file = easyconfig.file();
    merged.module = easyconfig.module();
    merged.toolchain = easyconfig.toolchain();
    merged.options.clear();
    merged.dependencies.clear();
    merged.dependencies.addAll(easyconfig.dependencies());
    merged.requirements.addAll(easyconfig.requirements());
    if (obstacles.isEmpty()) {
      events.warn(
          node.module()
              + " is built by "
              + file.getFileName()
              + " in place of its easyblock; the .eb file's own sources, patches and build parameters are not used");
    }
    return with(
        node,
        new PlannedBuild(
            merged.build(),
            build.request(),
            build.modules(),
            catalog.attachments(own),
            build.explicit()),
        obstacles);
  }

  /** The packages whose folders the recipe uses, and that the easyconfig does not bring. */
  private static Set<String> unmetRoots(Recipe own, Recipe easyconfig) {
    List<Action> actions = new ArrayList<>(own.environment());
    own.steps().forEach(step -> actions.addAll(step.actions()));
    actions.addAll(own.moduleSpec().environment());
    Set<String> names = new TreeSet<>();
    actions.stream()
        .flatMap(action -> action.values().stream())
        .flatMap(Value::refs)
        .forEach(
            ref -> {
              if (ref instanceof Value.DependencyRoot root) {
                names.add(root.name());
              }
            });
    names.remove(easyconfig.toolchain().name());
    easyconfig.dependencies().forEach(dependency -> names.remove(dependency.name()));
    return names;
  }

  private static Plan.Node with(Plan.Node node, PlannedBuild build, List<String> obstacles) {
    return new Plan.Node(
        node.module(), node.state(), node.requested(), node.needs(), build, obstacles);
  }
}
