package ladle.settings;

import java.util.List;

/** How test reports are written and posted. */
public final class ReportSettings {
  public static final List<Setting<?>> ALL = List.of();

  private ReportSettings() {}
}
