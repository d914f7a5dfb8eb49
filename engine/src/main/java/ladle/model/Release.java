package ladle.model;

import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;

/** Facts about this copy of Ladle. */
public final class Release {
  /** The code is in target/ or libexec/, beside the recipes. */
  private static final Path RECIPES =
      Path.of(
              URI.create(
                  Release.class.getProtectionDomain().getCodeSource().getLocation().toString()))
          .resolve("../../recipes")
          .normalize();

  private Release() {}

  /** The folder of the shipped recipes, kinds and toolchains. */
  @Internal
  public static Path recipes() {
    return RECIPES;
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
