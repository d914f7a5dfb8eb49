package ladle.easyconfig;

import ladle.catalog.Catalog;
import ladle.model.Events;
import ladle.model.Plan;

/** The catalog chooses stand-ins by itself, so a plan has them already. */
@Deprecated
public final class StandIns {
  private StandIns() {}

  public static Plan mark(Plan plan, Catalog catalog) {
    return plan;
  }

  public static Plan apply(Plan plan, Catalog catalog, Events events) {
    plan.standInWarnings().forEach(events::warn);
    return plan;
  }
}
