package ladle.app;

import java.util.List;
import java.util.Optional;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.Plan;
import ladle.model.Platform;
import org.jspecify.annotations.Nullable;

/** What a user wants installed, and the report that will tell how it went. */
@Internal
public record Order(
    Planning planning,
    List<String> specs,
    Manner manner,
    RunReport report,
    @Nullable DependentRebuilds dependents,
    Optional<BinaryChoice> binaries) {
  public Order(Planning planning, List<String> specs, Manner manner, RunReport report) {
    this(planning, specs, manner, report, null, Optional.empty());
  }

  /** One that also rebuilds what runs on the specs. */
  public Order with(DependentRebuilds rebuilds) {
    return new Order(planning, specs, manner, report, rebuilds, binaries);
  }

  /** One that takes what fits from binary caches. */
  public Order with(Optional<BinaryChoice> choice) {
    return new Order(planning, specs, manner, report, dependents, choice);
  }

  /** With {@code keepGoing}, all is built that does not depend on a failure. */
  @Internal
  public record Manner(boolean rebuild, boolean resume, boolean keepGoing) {}

  Plan planFor(Platform platform, Events events) {
    Plan plan = planning.plan(specs, platform, manner.rebuild(), manner.resume());
    if (dependents != null) {
      plan = dependents.addTo(plan, platform, manner.resume());
    }
    if (binaries.isPresent()) {
      plan = binaries.get().applyTo(plan, manner.rebuild());
    }
    plan.standInWarnings().forEach(events::warn);
    return plan;
  }
}
