package ladle.app;

import java.util.List;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.Plan;
import ladle.model.Platform;

/** What a user wants installed, and the report that will tell how it went. */
@Internal
public record Order(Planning planning, List<String> specs, Manner manner, RunReport report) {
  /** With {@code keepGoing}, all is built that does not depend on a failure. */
  @Internal
  public record Manner(boolean rebuild, boolean resume, boolean keepGoing) {}

  Plan planFor(Platform platform, Events events) {
    Plan plan = planning.plan(specs, platform, manner.rebuild(), manner.resume());
    plan.standInWarnings().forEach(events::warn);
    return plan;
  }
}
