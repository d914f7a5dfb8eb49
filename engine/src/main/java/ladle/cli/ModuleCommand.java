package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.app.Regenerate;
import ladle.model.Failure;
import ladle.settings.ModuleSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "module", description = "Write modules again from their receipts, with no rebuild.")
final class ModuleCommand extends LadleCommand {
  @Parameters(
      paramLabel = "SPEC",
      description = "What is installed; a bare name means all its versions.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--all", description = "Every installation.")
  private boolean all;

  @Option(
      names = {"--diff", "--dry-run"},
      description = "Show what would change, and change nothing.")
  private boolean diff;

  @Option(names = "--from-receipt", description = "Ignore edits to the recipes.")
  private boolean fromReceipt;

  @Option(
      names = "--prune",
      description = "Remove their files of another name, level or syntax from this module folder.")
  private boolean prune;

  @Override
  int run(Wiring wiring, Console console) {
    if (all != specs.isEmpty()) {
      throw Failure.request(all ? "--all takes no SPEC" : "no module was named")
          .withFix("run  ladle module SPEC  or  ladle module --all");
    }
    Regenerate.Manner manner = new Regenerate.Manner(fromReceipt, diff, prune);
    return RegenerationOutput.print(
        wiring.regenerate().run(wiring.planning(), specs, manner), console);
  }

  @Override
  List<Setting<?>> settingsInHelp() {
    return ModuleSettings.ALL;
  }
}
