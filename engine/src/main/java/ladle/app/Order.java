package ladle.app;

import java.util.List;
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
    @Nullable DependentRebuilds dependents) {
  public Order(Planning planning, List<String> specs, Manner manner, RunReport report) {
    this(planning, specs, manner, report, null);
  }

  /** One that also rebuilds what runs on the specs. */
  public Order with(DependentRebuilds rebuilds) {
    return new Order(planning, specs, manner, report, rebuilds);
  }

  /** With {@code keepGoing}, all is built that does not depend on a failure. */
  @Internal
  public record Manner(boolean rebuild, boolean resume, boolean keepGoing) {}

  Plan planFor(Platform platform, Events events) {
    Plan plan = planning.plan(specs, platform, manner.rebuild(), manner.resume());
    if (dependents != null) {
      plan = dependents.addTo(plan, platform, manner.resume());
    }
    plan.standInWarnings().forEach(events::warn);
    return plan;
  }
}
