package ladle.model;

import java.util.Objects;

/** Facts about this copy of Ladle. */
public final class Release {
  private Release() {}

  public static String version() {
    return Objects.requireNonNullElse(
        Release.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
