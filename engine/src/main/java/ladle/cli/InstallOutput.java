package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ladle.build.Checkpoint;
import ladle.fetch.Urls;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.model.ShellWords;

/** The last words of an install: each failure explained, or how to load what was installed. */
final class InstallOutput {
  private record Summary(boolean success, List<Outcome> builds, List<String> load) {}

  private final Wiring wiring;
  private final Plan plan;

  InstallOutput(Wiring wiring, Plan plan) {
    this.wiring = wiring;
    this.plan = plan;
  }

  void print(List<Outcome> outcomes, boolean asTable) {
    Console console = wiring.console();
    outcomes.stream()
        .filter(outcome -> outcome.status() == Outcome.Status.FAIL)
        .forEach(
            outcome ->
                console.error(
                    Outcomes.failure(outcome, placeFlags(wiring), resumeCommand(outcome))));
    boolean success = outcomes.stream().allMatch(Outcome::isInstalled);
    List<String> load = success ? howToLoad() : List.of();
    if (console.isJson()) {
      console.json(new Summary(success, outcomes, load));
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
                      " is installed in " + wiring.layout().prefixOf(node.module());
                  case INSTALLED -> " is already installed";
                  case FOREIGN -> " is already installed, by another tool";
                });
      }
      console.line("To use " + (plan.requested().size() == 1 ? "it" : "them") + ":");
      load.forEach(line -> console.line("  " + line));
    }
  }

  private List<String> howToLoad() {
    List<Receipt> receipts = Installation.receipts(wiring, plan.requested());
    List<String> lines =
        new ArrayList<>(receipts.isEmpty() ? List.of() : wiring.modules().howToLoad(receipts));
    plan.requested().stream()
        .filter(node -> node.state() == Plan.State.FOREIGN)
        .forEach(node -> lines.add("module load " + node.module()));
    return lines;
  }

  /** The flags that lead a later command to the same tree. */
  static String placeFlags(Wiring wiring) {
    return wiring.settings().typedFlags().stream()
        .filter(flag -> flag.matches("(?s)--(prefix|state-dir|build-dir)=.*"))
        .map(flag -> " " + ShellWords.quote(flag))
        .collect(Collectors.joining());
  }

  private Optional<String> resumeCommand(Outcome outcome) {
    List<String> arguments = new ArrayList<>(wiring.arguments());
    arguments.removeAll(List.of("--resume", "--rebuild"));
    arguments.add(arguments.indexOf("install") + 1, "--resume");
    String command = "ladle " + ShellWords.join(arguments.stream().map(Urls::mask).toList());
    return Checkpoint.of(wiring.layout(), outcome.module())
        .filter(checkpoint -> outcome.log() != null)
        .map(checkpoint -> command);
  }
}
