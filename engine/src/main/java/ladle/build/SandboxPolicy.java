package ladle.build;

import java.nio.file.Path;
import java.util.List;
import ladle.model.Internal;

/**
 * How far builds are confined.
 *
 * @param homes the user's home folders, which a strict sandbox hides
 */
@Internal
public record SandboxPolicy(Mode mode, List<Path> homes) {
  static final SandboxPolicy OFF = new SandboxPolicy(Mode.OFF, List.of());

  /** The values of the setting. */
  @Internal
  public enum Mode {
    AUTO,
    STRICT,
    OFF
  }
}
