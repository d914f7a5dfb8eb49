package ladle.cli;

import java.util.Map;
import ladle.app.DebugShell;
import ladle.build.Checkpoint;
import ladle.model.ModuleName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Open a shell in the folder and environment of a build's failed step.")
final class ShellCommand extends LadleCommand {
  private record Place(
      ModuleName module, String step, String directory, Map<String, String> environment) {}

  @Parameters(paramLabel = "SPEC", description = "NAME, a module's name or a recipe file.")
  private String spec;

  @Mixin private SpecOptions options;

  @Option(
      names = {"-c", "--command"},
      paramLabel = "COMMAND",
      description = "Run this there, instead of a shell.")
  private @Nullable String command;

  @Override
  int run(Wiring wiring, Console console) {
    DebugShell shell = wiring.debugShell(wiring.planning().withOptions(options.typed()));
    DebugShell.Halted halted = shell.find(spec);
    if (!console.isJson()) {
      return shell.open(halted, command);
    }
    Checkpoint at = halted.checkpoint();
    console.json(new Place(halted.module(), at.step(), at.directory(), at.environment()));
    return 0;
  }
}
