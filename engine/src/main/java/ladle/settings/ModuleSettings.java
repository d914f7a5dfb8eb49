package ladle.settings;

import java.util.List;

/** How module files are written and found. */
public final class ModuleSettings {
  public static final List<Setting<?>> ALL = List.of();

  private ModuleSettings() {}
}
