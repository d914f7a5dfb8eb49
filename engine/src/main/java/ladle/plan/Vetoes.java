package ladle.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.catalog.Policy;
import ladle.catalog.Rule;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Recipe;
import org.jspecify.annotations.Nullable;

/** Refuses to build what a site's policy forbids, or anything on it, even where it is installed. */
final class Vetoes {
  private final Policy policy;
  private final Map<ModuleName, Plan.Node> nodes;
  private final Set<ModuleName> cleared = new HashSet<>();

  Vetoes(Policy policy, Map<ModuleName, Plan.Node> nodes) {
    this.policy = policy;
    this.nodes = nodes;
  }

  /**
   * {@code chain} leads to it, and ends in {@code dependent}, whose rules may have brought it in.
   */
  void check(
      String name, String version, Collection<ModuleName> chain, @Nullable Recipe dependent) {
    Rule.Forbid rule = policy.forbidding(name, version).orElse(null);
    if (rule == null) {
      return;
    }
    List<String> details = new ArrayList<>();
    if (!chain.isEmpty()) {
      details.add(
          "needed by " + chain.stream().map(String::valueOf).collect(Collectors.joining(" -> ")));
    }
    if (dependent != null) {
      dependent.ruled().marks().stream()
          .filter(mark -> mark.change().contains(name))
          .forEach(mark -> details.add(mark.toString()));
    }
    throw Failure.request(name + (version.isEmpty() ? "" : "/" + version) + " " + rule.verdict())
        .withDetails(details)
        .withFix(
            chain.isEmpty()
                ? "choose another package, or change the policy"
                : "swap or drop it in the policy, or choose something that does not need it");
  }

  /** Looks at all that a planned module loads. */
  void checkWhatItLoads(ModuleName module, Collection<ModuleName> chain) {
    Plan.Node node = policy.rules().isEmpty() ? null : nodes.get(module);
    if (node == null || node.isToBuild() || !cleared.add(module)) {
      return;
    }
    List<ModuleName> longer = new ArrayList<>(chain);
    longer.add(module);
    for (Dependency.OnModule need : node.needs()) {
      if (need.role() == Dependency.Role.RUN) {
        check(need.name(), need.module().version(), longer, null);
        checkWhatItLoads(need.module(), longer);
      }
    }
  }
}
