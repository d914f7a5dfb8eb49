package ladle.cli;

import java.util.List;
import ladle.settings.Setting;

/** A subcommand. {@link Commands} finds the class {@code FooCommand} for the name foo. */
abstract class LadleCommand {
  /** Does the work and returns the exit code; a {@link Failure} brings its own. */
  abstract int run(Wiring wiring);

  /** The settings that its help lists besides the common ones. Every command takes them all. */
  List<Setting<?>> settingsInHelp() {
    return List.of();
  }
}
