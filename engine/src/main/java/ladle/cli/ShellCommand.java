package ladle.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.build.BuildPolicy;
import ladle.build.Checkpoint;
import ladle.build.Secrets;
import ladle.build.TemporaryLink;
import ladle.host.Invocation;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.settings.BuildSettings;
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
  int run(Wiring wiring) {
    Layout layout = wiring.store().layout();
    ModuleName module =
        BuiltModules.find(
            wiring, options, spec, candidate -> Checkpoint.of(layout, candidate).isPresent());
    Checkpoint checkpoint =
        Checkpoint.of(layout, module)
            .orElseThrow(
                () ->
                    Failure.request(module + " has no unfinished build under " + layout.build())
                        .withFix("give the --prefix and --toolchain of the install that failed"));
    if (wiring.console().isJson()) {
      wiring
          .console()
          .json(
              new Place(
                  module, checkpoint.step(), checkpoint.directory(), checkpoint.environment()));
      return 0;
    }
    Map<String, String> environment =
        new HashMap<>(
            BuildPolicy.inherit(
                wiring.environment(),
                Stream.concat(
                        Stream.of("TERM"), wiring.settings().get(BuildSettings.PASS_ENV).stream())
                    .toList()));
    environment.putAll(Secrets.reveal(checkpoint.environment(), wiring.environment()));
    environment.put("PS1", "(" + module + ") \\W \\$ ");
    List<String> argv = new ArrayList<>(List.of("bash", "--noprofile", "--norc"));
    if (command == null) {
      wiring
          .events()
          .notice(
              "step "
                  + checkpoint.step()
                  + " of "
                  + module
                  + ", in "
                  + checkpoint.directory()
                  + "; leave with exit");
    } else {
      argv.addAll(List.of("-c", command));
    }
    try (TemporaryLink link = TemporaryLink.forShell(layout, module)) {
      environment.replace("TMPDIR", link.folder().toString(), link.path().toString());
      return new Invocation(argv, Path.of(checkpoint.directory()), environment)
          .toBuilder().inheritIO().start().waitFor();
    } catch (IOException e) {
      throw Failure.io("start a shell in " + checkpoint.directory(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    }
  }
}
