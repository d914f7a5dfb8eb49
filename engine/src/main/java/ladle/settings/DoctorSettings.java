package ladle.settings;

import java.util.List;

/** How failures are explained. */
public final class DoctorSettings {
  public static final List<Setting<?>> ALL = List.of();

  private DoctorSettings() {}
}
