package ladle.stack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import ladle.model.Asked;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.RecipeOption;
import ladle.store.Layers;
import org.jspecify.annotations.Nullable;

/** How a tree differs from what a stack wants: the plan that closes the gap, and its reasons. */
@Internal
public final class Drift {
  /** {@code recipes} gives what the stack wants of each installation. */
  @Internal
  public record Found(Plan plan, Map<ModuleName, List<String>> reasons, CurrentRecipes recipes) {}

  private final Installations installations;
  private final Layers layers;
  private final Predicate<ModuleName> isForeign;
  private final Function<Receipt, List<String>> tuning;

  /** {@code tuning} names the differences in CPU and -O level. */
  public Drift(
      Installations installations,
      Predicate<ModuleName> isForeign,
      Function<Receipt, List<String>> tuning) {
    this.installations = installations;
    this.layers = installations.layers();
    this.isForeign = isForeign;
    this.tuning = tuning;
  }

  /** With the receipts that it has read. */
  public Installations installations() {
    return installations;
  }

  /** With {@code exactly}, what a newer Ladle changed counts too. */
  public Found from(Plan wanted, CurrentRecipes usual, boolean exactly) {
    installations.readAhead(wanted.nodes().stream().map(Plan.Node::module).toList());
    Map<ModuleName, PlannedBuild> builds = new HashMap<>();
    List<ModuleName> own = new ArrayList<>();
    for (Plan.Node node : wanted.nodes()) {
      if (node.build() != null
          && layers.isInstalled(node.module())
          && !layers.isInBase(node.module())) {
        own.add(node.module());
        if (exactly || !isTiedToAStandIn(node.requireBuild())) {
          builds.put(node.module(), node.requireBuild());
        }
      }
    }
    CurrentRecipes recipes = usual.knowing(builds);
    Map<ModuleName, List<String>> stale = new HashMap<>();
    new Outdated(installations, recipes)
        .sparingEqualTools()
        .among(own, receipt -> reasons(receipt, builds.get(receipt.module()), exactly))
        .rebuild()
        .forEach(each -> stale.put(each.module(), each.reasons().stream().distinct().toList()));
    return closing(wanted, stale, recipes);
  }

  private boolean isTiedToAStandIn(PlannedBuild build) {
    return build.recipe().origins().standIn() == null
        && installations
            .readable(build.module())
            .filter(receipt -> receipt.recipe().origins().standIn() != null)
            .isPresent();
  }

  private List<String> reasons(Receipt receipt, @Nullable PlannedBuild wanted, boolean exactly) {
    List<String> reasons = new ArrayList<>(tuning.apply(receipt));
    if (wanted == null || receipt.adopted()) {
      return reasons;
    }
    PlannedBuild built = receipt.build();
    Map<String, String> options = built.recipe().optionValues();
    for (RecipeOption option : wanted.recipe().options()) {
      String had = options.getOrDefault(option.name(), option.defaultValue());
      // A default that changed is the recipe's edit, or a newer Ladle's.
      if (!had.equals(option.value())
          && (isChosen(option.name(), built) || isChosen(option.name(), wanted))) {
        reasons.add("its option " + option.name() + " is " + option.value() + ", and was " + had);
      }
    }
    for (GpuVendor vendor : wanted.recipe().origins().gpus()) {
      if (!wanted.target().gpus(vendor).equals(built.target().gpus(vendor))) {
        reasons.add(
            "its GPUs are "
                + wanted.target().gpus(vendor)
                + ", and were "
                + built.target().gpus(vendor));
      }
    }
    for (Dependency.OnModule need : wanted.modules()) {
      if (built.modules().stream().anyMatch(old -> old.name().equals(need.name()))
          && built.modules().stream().noneMatch(old -> old.module().equals(need.module()))) {
        reasons.add("it now needs " + need.module());
      }
    }
    if (exactly && reasons.isEmpty() && !askedAlone(built).equals(askedAlone(wanted))) {
      reasons.add("it differs from the lock");
    }
    return reasons;
  }

  private static boolean isChosen(String option, PlannedBuild build) {
    return build.request().options().keySet().stream().anyMatch(option::equalsIgnoreCase);
  }

  private static String askedAlone(PlannedBuild build) {
    return Asked.text(build, "", need -> Optional.empty());
  }

  /** From the specs down, so that a tool which is gone comes back only if a build needs it. */
  private Found closing(Plan wanted, Map<ModuleName, List<String>> stale, CurrentRecipes recipes) {
    Map<ModuleName, ModuleName> neededBy = new HashMap<>();
    Map<ModuleName, List<String>> reasons = new HashMap<>();
    List<Plan.Node> nodes = new ArrayList<>();
    for (int i = wanted.nodes().size() - 1; i >= 0; i--) {
      Plan.Node node = wanted.nodes().get(i);
      ModuleName module = node.module();
      if (!node.requested() && !neededBy.containsKey(module)) {
        continue;
      }
      Plan.Node settled = settle(node, stale.containsKey(module));
      nodes.add(settled);
      settled.needs().forEach(need -> neededBy.putIfAbsent(need.module(), module));
      if (settled.isToBuild()) {
        reasons.put(
            module,
            stale.getOrDefault(
                module,
                List.of(
                    node.requested() ? "the stack names it" : neededBy.get(module) + " needs it")));
      }
    }
    Collections.reverse(nodes);
    return new Found(new Plan(nodes), reasons, recipes);
  }

  private Plan.Node settle(Plan.Node node, boolean isStale) {
    ModuleName module = node.module();
    Optional<Receipt> receipt = installations.readable(module);
    if (receipt.isPresent() && !isStale) {
      List<Dependency.OnModule> needs =
          layers.isInBase(module)
              ? List.of()
              : node.needs().stream()
                  .filter(
                      need ->
                          need.role() == Dependency.Role.RUN || layers.isInstalled(need.module()))
                  .toList();
      return new Plan.Node(
          module, Plan.State.INSTALLED, node.requested(), needs, receipt.get().build(), List.of());
    }
    if (!isStale && isForeign.test(module)) {
      return new Plan.Node(
          module, Plan.State.FOREIGN, node.requested(), List.of(), node.build(), List.of());
    }
    PlannedBuild wanted = node.build();
    if (wanted == null) {
      throw Failure.request(
              "the stack needs " + module + ", which has no recipe and is not installed")
          .withFix("put the tool's modules that have it on MODULEPATH");
    }
    // The stack's claim says that it was asked for. A receipt says so only of what a user named.
    boolean byHand = receipt.map(old -> old.build().explicit()).orElse(isStale);
    PlannedBuild build =
        new PlannedBuild(
            wanted.recipe(), wanted.request(), wanted.modules(), wanted.attachments(), byHand);
    return new Plan.Node(
        module,
        isStale ? Plan.State.REBUILD : Plan.State.MISSING,
        node.requested(),
        build.modules(),
        build,
        node.obstacles());
  }
}
