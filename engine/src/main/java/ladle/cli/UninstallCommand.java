package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import ladle.model.ModuleName;
import ladle.stack.Uninstaller;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "uninstall", description = "Remove installations and their modules.")
final class UninstallCommand extends LadleCommand {
  private record Answer(boolean dryRun, List<Uninstaller.Removal> removed) {}

  @Parameters(paramLabel = "SPEC", arity = "1..*", description = "What to remove.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--dependents", description = "Also remove all that depends on them.")
  private boolean dependents;

  @Option(names = "--dry-run", description = "Show what would be removed.")
  private boolean dryRun;

  @Option(
      names = "--force",
      description = "Go on although another tool's modules load them, or a damaged receipt may.")
  private boolean force;

  @Override
  int run(Wiring wiring, Console console) {
    List<ModuleName> modules =
        specs.stream().map(wiring.installedSpecs()::theOnly).distinct().toList();
    Uninstaller uninstaller = wiring.uninstaller();
    List<Uninstaller.Removal> removals = uninstaller.plan(modules, dependents, force);
    Consumer<Uninstaller.Removal> tell =
        console.isJson() ? removal -> {} : removal -> console.line(describe(removal));
    if (dryRun) {
      removals.forEach(tell);
    } else {
      uninstaller.remove(removals, tell);
      wiring.publication().afterRemoval();
    }
    if (console.isJson()) {
      console.json(new Answer(dryRun, removals));
    }
    return 0;
  }

  private String describe(Uninstaller.Removal removal) {
    List<String> lines =
        new ArrayList<>(List.of((dryRun ? "would remove " : "removed ") + removal.module()));
    if (removal.kept()) {
      lines.add("but not " + removal.prefix() + ", which Ladle adopted and did not install");
    } else if (dryRun) {
      lines.add(removal.prefix());
    }
    if (dryRun) {
      lines.addAll(removal.moduleFiles());
    }
    return String.join("\n  ", lines);
  }
}
