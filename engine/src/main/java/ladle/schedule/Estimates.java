package ladle.schedule;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import ladle.model.ModuleName;
import ladle.model.Plan;

/** How long each of a plan's builds should take: as last time, else as its recipe hints. */
final class Estimates {
  private final Map<ModuleName, Long> known = new HashMap<>();
  private final long usual;

  /** {@code lastMillis} gives 0 for a module that was never built. */
  Estimates(Plan plan, ToLongFunction<ModuleName> lastMillis) {
    for (Plan.Node node : plan.toBuild()) {
      long last = lastMillis.applyAsLong(node.module());
      long hinted = TimeUnit.MINUTES.toMillis(node.requireBuild().recipe().resources().minutes());
      if (last > 0 || hinted > 0) {
        known.put(node.module(), last > 0 ? last : hinted);
      }
    }
    // Only long builds have hints, so one without is taken to be short.
    usual =
        Math.min(TimeUnit.MINUTES.toMillis(1), median(known.values().stream().sorted().toList()));
  }

  boolean isKnown(ModuleName module) {
    return known.containsKey(module);
  }

  /** With nothing known, all are equal. */
  long millisOf(ModuleName module) {
    return known.getOrDefault(module, usual);
  }

  private static long median(List<Long> sorted) {
    return sorted.isEmpty() ? 1 : sorted.get(sorted.size() / 2);
  }
}
