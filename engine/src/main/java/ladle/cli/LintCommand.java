package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.app.Lint;
import ladle.authoring.Finding;
import ladle.model.Location;
import ladle.model.Units;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Find mistakes in recipes, with no download and no build.")
final class LintCommand extends LadleCommand {
  private record Printed(int recipes, long errors, long warnings, List<Finding> findings) {}

  @Parameters(
      paramLabel = "SPEC",
      arity = "0..*",
      description =
          "NAME, NAME/VERSION, a recipe file, a kind, or a folder's path (default: every Groovy recipe, and the site's kinds).")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--strict", description = "Fail on warnings too.")
  private boolean strict;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Lint.Result result = new Lint(wiring.planning()).run(specs);
    List<Finding> findings = result.findings();
    long errors = findings.stream().filter(Finding::countsAsError).count();
    print(new Printed(result.recipes(), errors, findings.size() - errors, findings), console);
    return errors > 0 || (strict && !findings.isEmpty()) ? 1 : 0;
  }

  private static void print(Printed printed, Console console) {
    if (console.isJson()) {
      console.json(printed);
      return;
    }
    for (Finding finding : printed.findings()) {
      Location at = new Location(finding.file(), finding.line(), 0, "");
      console.line(
          "%s: %s: %s [%s]".formatted(at, finding.severity(), finding.message(), finding.rule()));
      if (!finding.fix().isEmpty()) {
        console.line("  fix:    " + finding.fix());
      }
    }
    console.line(
        "%s: %s, %s"
            .formatted(
                Units.count(printed.recipes(), "recipe"),
                Units.count(printed.errors(), "error"),
                Units.count(printed.warnings(), "warning")));
  }
}
