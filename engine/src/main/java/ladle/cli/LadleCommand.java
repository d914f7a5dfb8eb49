package ladle.cli;

import java.util.List;
import ladle.model.Failure;
import ladle.settings.Setting;

/** A subcommand. {@link Commands} finds the class {@code FooCommand} for the name foo. */
abstract class LadleCommand {
  /** Returns the exit code; a {@link Failure} brings its own. Only this method sees the wiring. */
  abstract int run(Wiring wiring, Console console);

  /** The settings that its help lists besides the common ones. Every command takes them all. */
  List<Setting<?>> settingsInHelp() {
    return List.of();
  }

  static int exitCode(boolean succeeded) {
    return succeeded ? 0 : Failure.Kind.WORK.exitCode();
  }

  /** That of the gravest failure. */
  static int exitCode(List<Failure> failures) {
    return failures.stream().mapToInt(failure -> failure.kind().exitCode()).max().orElse(0);
  }
}
