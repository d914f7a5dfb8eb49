package ladle.settings;

import java.util.List;

/** Who may read and change the install tree. */
public final class StoreSettings {
  public static final List<Setting<?>> ALL = List.of();

  private StoreSettings() {}
}
