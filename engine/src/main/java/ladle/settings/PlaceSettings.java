package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.model.Internal;

/** Where things are. */
public final class PlaceSettings {
  public static final Setting<Optional<Path>> PREFIX =
      Setting.path("prefix", "DIR", "Where everything goes (default: ~/.local/ladle).");
  public static final Setting<List<Path>> RECIPES =
      Setting.paths("recipes", "DIR", "A folder of recipes, searched before the shipped ones.");

  @Internal
  public static final Setting<List<Path>> POLICY =
      Setting.paths("policy", "FILE", "A file of the site's rules, which every recipe follows.");

  @Internal
  public static final Setting<List<String>> ACCEPT_EULA_FOR =
      Setting.words("accept-eula-for", "NAME", "Accept the licence of this package; '.*' for all.");

  @Internal
  public static final Setting<Optional<Path>> EASYBUILD =
      Setting.path("easybuild", "PATH", "The eb that builds the .eb files which no kind can.");

  @Internal
  public static final Setting<List<Path>> BASES =
      Setting.paths("bases", "PREFIX", "Another Ladle tree to build on, which is only read.")
          .withFlags("--base");

  public static final Setting<Optional<Path>> SOFTWARE =
      Setting.path("software-dir", "DIR", "The installations (default: PREFIX/software).");
  public static final Setting<Optional<Path>> MODULES =
      Setting.path("modules-dir", "DIR", "The module files (default: PREFIX/modules/all).");
  public static final Setting<Optional<Path>> SOURCES =
      Setting.path("sources-dir", "DIR", "The source cache (default: PREFIX/sources).");
  public static final Setting<Optional<Path>> BUILD =
      Setting.path("build-dir", "DIR", "The build folders (default: PREFIX/build).");
  public static final Setting<Optional<Path>> STATE =
      Setting.path("state-dir", "DIR", "Receipts, logs and locks (default: PREFIX/state).");
  public static final Setting<Optional<Path>> CACHE =
      Setting.path("cache-dir", "DIR", "Evaluated recipes (default: ~/.cache/ladle).");

  public static final List<Setting<?>> ALL =
      List.of(
          PREFIX,
          BASES,
          RECIPES,
          POLICY,
          ACCEPT_EULA_FOR,
          EASYBUILD,
          SOFTWARE,
          MODULES,
          SOURCES,
          BUILD,
          STATE,
          CACHE);

  private PlaceSettings() {}
}
