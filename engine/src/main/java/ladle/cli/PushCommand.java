package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.app.InstalledSpecs;
import ladle.app.Push;
import ladle.model.Failure;
import ladle.model.Units;
import ladle.settings.BinarySettings;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Store installations, and all that they need to run, in a binary cache.")
final class PushCommand extends LadleCommand {
  @Parameters(paramLabel = "SPEC", description = "What to push.")
  private List<String> specs = new ArrayList<>();

  @Option(
      names = "--to",
      paramLabel = "PLACE",
      required = true,
      description = "A folder, an http or https URL, or oci://HOST/NAME.")
  private String to = "";

  @Option(
      names = "--all",
      description = "Push every installation that can go and is not restricted.")
  private boolean all;

  @Option(names = "--force", description = "Send also what the cache seems to have, to mend it.")
  private boolean force;

  @Override
  List<Setting<?>> settingsInHelp() {
    return List.of(BinarySettings.KEY);
  }

  @Override
  int run(Wiring wiring, Console console) {
    if (all != specs.isEmpty()) {
      throw Failure.request("name what to push, or give --all");
    }
    Push push = wiring.push(wiring.settings().placeOf(to, wiring.launch().workingFolder()));
    InstalledSpecs installed = wiring.installedSpecs();
    List<Push.Pushed> pushed =
        all
            ? push.all(installed.orAllReadable(specs), force)
            : push.run(installed.withBases().orAll(specs), force);
    if (console.isJson()) {
      console.json(Map.of("pushed", pushed));
    } else {
      console.table(
          pushed.stream()
              .map(
                  each ->
                      List.of(
                          each.module().toString(),
                          each.error() != null
                              ? "FAILED"
                              : each.bytes() == 0 ? "already there" : Units.size(each.bytes())))
              .toList());
    }
    return exitCode(pushed.stream().allMatch(each -> each.error() == null));
  }
}
