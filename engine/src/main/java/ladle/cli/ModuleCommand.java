package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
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
      description = "Remove their files of another naming or syntax from this module folder.")
  private boolean prune;

  @Override
  int run(Wiring wiring) {
    if (all != specs.isEmpty()) {
      throw Failure.request(all ? "--all takes no SPEC" : "no module was named")
          .withFix("run  ladle module SPEC  or  ladle module --all");
    }
    InstalledSpecs installed = new InstalledSpecs(wiring);
    List<ModuleName> modules = installed.orAll(specs);
    return new Regeneration(wiring, fromReceipt ? null : installed.recipes(), diff, prune)
        .run(modules);
  }

  @Override
  List<Setting<?>> settingsInHelp() {
    return ModuleSettings.ALL;
  }

  /** Regenerates what is installed, and first adopts what lies in its prefix with no receipt. */
  static int moduleOnly(Wiring wiring, SpecOptions options, List<String> specs) {
    InstalledSpecs before = new InstalledSpecs(wiring);
    Plan plan =
        options.plan(
            wiring, specs.stream().flatMap(spec -> before.withoutLostFile(spec).stream()).toList());
    new Adoption(wiring, plan).run();
    InstalledSpecs installed = new InstalledSpecs(wiring);
    specs.forEach(installed::find);
    List<ModuleName> modules = plan.requested().stream().map(Plan.Node::module).toList();
    return new Regeneration(wiring, installed.recipes(), false, false).run(modules);
  }
}
