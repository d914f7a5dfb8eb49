package ladle.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ladle.app.BinaryChoice;
import ladle.app.Planning;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.settings.Setting;
import ladle.store.Layers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the builds in order, and which are installed.")
final class PlanCommand extends LadleCommand {
  enum Graph {
    DOT,
    MERMAID
  }

  private record Build(
      ModuleName module,
      boolean installed,
      String state,
      boolean requested,
      @Nullable String recipe,
      Map<String, String> options,
      List<String> dependencies,
      List<String> buildDependencies,
      boolean buildable,
      List<String> obstacles,
      @Nullable String base,
      @Nullable String builtBy,
      @Nullable String binary,
      @Nullable List<String> misses) {}

  private record Summary(List<Build> builds, Platform platform) {}

  @Parameters(
      paramLabel = "SPEC",
      arity = "1..*",
      description = "NAME, NAME/VERSION or a recipe file.")
  private List<String> specs;

  @Mixin private SpecOptions options;

  @Option(
      names = "--graph",
      paramLabel = "dot|mermaid",
      description = "Print the graph, for Graphviz or Mermaid.")
  private @Nullable Graph graph;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning().withOptions(options.typed());
    // What is asked of a build includes its steps, which a sketch lacks.
    BinaryChoice.Chosen chosen =
        wiring
            .binaryChoice()
            .map(choice -> choice.choose(planning.plan(specs), false))
            .orElseGet(() -> new BinaryChoice.Chosen(planning.sketch(specs), Map.of()));
    Plan plan = chosen.plan();
    chosen.misses().values().stream()
        .flatMap(List::stream)
        .distinct()
        .forEach(console.events()::notice);
    Layers layers = wiring.store().layers();
    Map<ModuleName, Failure> faults = wiring.soundness().faultsIn(plan);
    faults.values().forEach(fault -> console.events().warn(fault.getMessage()));
    wiring.tuning().warnOfDifferences(plan, false);
    if (graph != null) {
      String text = graph == Graph.DOT ? PlanGraph.dot(plan) : PlanGraph.mermaid(plan);
      if (console.isJson()) {
        console.json(Map.of("graph", text));
      } else {
        console.line(text);
      }
    } else if (console.isJson()) {
      console.json(
          new Summary(
              plan.nodes().stream()
                  .map(node -> describe(node, layers, chosen.misses().get(node.module())))
                  .toList(),
              planning.platform()));
    } else {
      console.table(
          plan.nodes().stream()
              .map(
                  node ->
                      List.of(
                          node.module().toString(),
                          status(node, layers)
                              + builtBy(node)
                                  .filter(by -> node.obstacles().isEmpty())
                                  .map(by -> ", by " + by)
                                  .orElse("")
                              + (faults.containsKey(node.module()) ? ", but broken" : "")))
              .toList());
    }
    return 0;
  }

  private static String status(Plan.Node node, Layers layers) {
    return switch (node.state()) {
      case INSTALLED ->
          "installed" + baseOf(node, layers).map(base -> " in the base " + base).orElse("");
      case FOREIGN -> "installed by another tool";
      case MISSING, REBUILD ->
          node.obstacles().isEmpty()
              ? node.binary() == null ? "to build" : "binary from " + node.binary().place()
              : "cannot be built yet: " + node.obstacles().get(0).lines().findFirst().orElse("");
    };
  }

  private static Build describe(Plan.Node node, Layers layers, @Nullable List<String> misses) {
    Recipe recipe = node.build() == null ? null : node.build().recipe();
    return new Build(
        node.module(),
        !node.isToBuild(),
        node.state().name().toLowerCase(Locale.ROOT),
        node.requested(),
        recipe == null ? null : recipe.file(),
        recipe == null ? Map.of() : recipe.optionValues(),
        needs(node, Dependency.Role.RUN),
        needs(node, Dependency.Role.BUILD),
        node.obstacles().isEmpty(),
        node.obstacles(),
        baseOf(node, layers).orElse(null),
        builtBy(node).orElse(null),
        node.binary() == null ? null : node.binary().place(),
        misses);
  }

  private static Optional<String> baseOf(Plan.Node node, Layers layers) {
    return node.isToBuild() ? Optional.empty() : layers.baseOf(node.module());
  }

  private static List<String> needs(Plan.Node node, Dependency.Role role) {
    return PlanGraph.edges(node).stream()
        .filter(edge -> edge.role() == role)
        .map(PlanGraph.Edge::to)
        .toList();
  }

  private static Optional<String> builtBy(Plan.Node node) {
    return Optional.ofNullable(node.build()).flatMap(build -> build.recipe().builtBy());
  }
}
