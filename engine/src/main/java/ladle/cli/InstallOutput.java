package ladle.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ladle.app.Install;
import ladle.build.Checkpoint;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.settings.Settings;

/** The last words of an install: each failure explained, or how to load what was installed. */
final class InstallOutput {
  private record Summary(boolean success, List<Outcome> builds, List<String> load) {}

  private final Console console;
  private final Settings settings;
  private final List<String> typed;

  InstallOutput(Console console, Settings settings, List<String> typed) {
    this.console = console;
    this.settings = settings;
    this.typed = typed;
  }

  void print(Install.Result result, boolean asTable) {
    Plan plan = result.plan();
    List<Outcome> outcomes = result.outcomes();
    outcomes.stream()
        .filter(outcome -> outcome.status() == Outcome.Status.FAIL)
        .forEach(
            outcome ->
                console.error(
                    Outcomes.failure(outcome, settings.placeFlags(), resumeCommand(outcome))));
    boolean success = result.succeeded();
    if (console.isJson()) {
      console.json(new Summary(success, outcomes, result.load()));
      return;
    }
    if (asTable || (!success && outcomes.size() > 1)) {
      console.table(Outcomes.table(outcomes));
    }
    if (success) {
      for (Plan.Node node : plan.requested()) {
        console.line(
            node.module()
                + switch (node.state()) {
                  case MISSING, REBUILD ->
                      " is installed in " + settings.layout().prefixOf(node.module());
                  case INSTALLED -> " is already installed" + remarkOn(node, outcomes);
                  case FOREIGN -> " is already installed, by another tool";
                });
      }
      console.line("To use " + (plan.requested().size() == 1 ? "it" : "them") + ":");
      result.load().forEach(line -> console.line("  " + line));
    }
  }

  private static String remarkOn(Plan.Node node, List<Outcome> outcomes) {
    return outcomes.stream()
        .filter(outcome -> outcome.module().equals(node.module()) && !outcome.reason().isEmpty())
        .map(outcome -> " " + outcome.reason())
        .collect(Collectors.joining());
  }

  private Optional<String> resumeCommand(Outcome outcome) {
    return Checkpoint.of(settings.layout(), outcome.module())
        .filter(checkpoint -> outcome.log() != null)
        .map(checkpoint -> Outcomes.resumeCommand("install", typed));
  }
}
