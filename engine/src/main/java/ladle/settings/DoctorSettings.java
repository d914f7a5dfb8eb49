package ladle.settings;

import java.nio.file.Path;
import java.util.List;

/** How failures are explained. */
public final class DoctorSettings {
  public static final Setting<List<Path>> RULES =
      Setting.paths(
          "explain-rules",
          "PATH",
          "A .rules file, or a folder of them, with the site's own causes of failure.");

  public static final List<Setting<?>> ALL = List.of(RULES);

  private DoctorSettings() {}
}
