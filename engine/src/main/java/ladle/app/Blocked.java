package ladle.app;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ladle.model.Dependency;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;

/** The builds of a plan that cannot start, because of themselves or of something that they need. */
record Blocked(Map<ModuleName, Outcome> outcomes) {

  /** {@code hindrance} tells why a module cannot be built; it is not asked about dependents. */
  static Blocked in(Plan plan, Function<Plan.Node, Optional<String>> hindrance) {
    Map<ModuleName, Outcome> outcomes = new LinkedHashMap<>();
    for (Plan.Node node : plan.toBuild()) {
      ModuleName module = node.module();
      node.needs().stream()
          .map(Dependency.OnModule::module)
          .filter(outcomes::containsKey)
          .findFirst()
          .map(
              need ->
                  Outcome.of(
                      module, Outcome.Status.SKIPPED, "needs " + need + ", which was not built"))
          .or(() -> hindrance.apply(node).map(why -> Outcome.of(module, Outcome.Status.FAIL, why)))
          .ifPresent(outcome -> outcomes.put(module, outcome));
    }
    return new Blocked(outcomes);
  }

  Plan rest(Plan plan) {
    return new Plan(
        plan.nodes().stream().filter(node -> !outcomes.containsKey(node.module())).toList());
  }
}
