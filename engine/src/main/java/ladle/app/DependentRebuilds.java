package ladle.app;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Receipt;
import ladle.model.RecipeFiles;
import ladle.model.Toolchain;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;
import org.jspecify.annotations.Nullable;

/** Adds to a plan the installations that run on what it rebuilds. */
@Internal
public final class DependentRebuilds {
  private final Installations installations;
  private final CurrentRecipes recipes;
  private final Function<@Nullable Toolchain, Planning> planningWith;
  private final Events events;

  public DependentRebuilds(
      Installations installations,
      CurrentRecipes recipes,
      Function<@Nullable Toolchain, Planning> planningWith,
      Events events) {
    this.events = events;
    this.installations = installations;
    this.recipes = recipes;
    this.planningWith = planningWith;
  }

  Plan addTo(Plan plan, Platform platform, boolean resume) {
    Map<ModuleName, Plan.Node> nodes = new LinkedHashMap<>();
    plan.nodes().forEach(node -> nodes.put(node.module(), node));
    List<ModuleName> rebuilt =
        plan.nodes().stream()
            .filter(node -> node.state() == Plan.State.REBUILD)
            .map(Plan.Node::module)
            .toList();
    for (ModuleName module : installations.withUsers(rebuilt)) {
      if (rebuilt.contains(module)) {
        continue;
      } else if (installations.require(module).adopted()) {
        events.notice("the dependent " + module + " was adopted, so Ladle cannot rebuild it");
        continue;
      }
      for (Plan.Node node : planFor(installations.require(module), platform, resume).nodes()) {
        Plan.Node known = nodes.get(node.module());
        if (known == null || (node.isToBuild() && !known.isToBuild())) {
          boolean requested = known != null && known.requested();
          nodes.put(
              node.module(),
              new Plan.Node(
                  node.module(),
                  node.state(),
                  requested,
                  node.needs(),
                  node.build(),
                  node.obstacles()));
        }
      }
    }
    return new Plan(
        Installations.deepestFirst(nodes.keySet(), module -> needsOf(nodes.get(module))).stream()
            .map(nodes::get)
            .toList());
  }

  private static List<ModuleName> needsOf(Plan.@Nullable Node node) {
    return node == null
        ? List.of()
        : node.needs().stream().map(Dependency.OnModule::module).toList();
  }

  /** From today's form of its own recipe, with the toolchain and the options that it has. */
  private Plan planFor(Receipt receipt, Platform platform, boolean resume) {
    ModuleName module = receipt.module();
    installations.requireReadable(module);
    String spec =
        RecipeFiles.isToolchain(receipt.recipe().file())
            ? module.toString()
            : recipes.fileOf(receipt).orElseThrow(() -> lost(receipt, "is gone")).toString();
    List<String> options =
        receipt.build().request().options().entrySet().stream()
            .map(option -> option.getKey() + "=" + option.getValue())
            .toList();
    Plan plan =
        planningWith
            .apply(receipt.build().request().toolchain())
            .withOptions(options)
            .plan(List.of(spec), platform, true, resume);
    if (plan.requested().stream().noneMatch(node -> node.module().equals(module))) {
      throw lost(receipt, "now gives " + plan.requested().get(0).module());
    }
    return plan;
  }

  private static Failure lost(Receipt receipt, String what) {
    return Failure.request(
            "cannot rebuild the dependent "
                + receipt.module()
                + ": its recipe "
                + receipt.recipe().file()
                + " "
                + what)
        .withFix("name its recipe among the specs, uninstall it, or leave out --dependents");
  }
}
