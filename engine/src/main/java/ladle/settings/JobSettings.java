package ladle.settings;

import java.util.List;

/** What batch jobs ask for. */
public final class JobSettings {
  public static final List<Setting<?>> ALL = List.of();

  private JobSettings() {}
}
