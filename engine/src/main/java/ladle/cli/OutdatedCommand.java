package ladle.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import ladle.app.InstalledSpecs;
import ladle.app.Tuning;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.RecipeFiles;
import ladle.model.ShellWords;
import ladle.stack.Installations;
import ladle.stack.Outdated;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "outdated", description = "Show what must be rebuilt, in order, and why.")
final class OutdatedCommand extends LadleCommand {
  private record Rebuild(ModuleName module, List<String> reasons, String command) {}

  private record Answer(List<Rebuild> rebuild, List<ModuleName> regenerate) {}

  @Parameters(paramLabel = "SPEC", description = "Only these and what they were built with.")
  private List<String> specs = new ArrayList<>();

  @Option(
      names = "--all",
      description =
          "Also what only a newer Ladle, or a patch release of the host's compiler, changes.")
  private boolean all;

  @Override
  int run(Wiring wiring, Console console) {
    InstalledSpecs installed = wiring.installedSpecs();
    List<ModuleName> modules = installed.orAll(specs);
    Installations installations = wiring.installations();
    Tuning tuning = wiring.tuning();
    Outdated.Findings findings =
        new Outdated(installations, installed.recipes(), all)
            .among(modules, tuning::namedDifferences);
    Answer answer =
        new Answer(
            findings.rebuild().stream()
                .map(
                    stale ->
                        new Rebuild(
                            stale.module(),
                            stale.reasons(),
                            rebuildCommand(stale, installations.readable(stale.module()), tuning)))
                .toList(),
            findings.regenerate());
    if (console.isJson()) {
      console.json(answer);
    } else {
      print(console, answer);
    }
    return 0;
  }

  private static void print(Console console, Answer answer) {
    if (!answer.rebuild().isEmpty()) {
      console.table(
          answer.rebuild().stream()
              .map(stale -> List.of(stale.module().toString(), String.join("; ", stale.reasons())))
              .toList());
      console.line("\nRebuild in this order:");
      answer.rebuild().forEach(stale -> console.line("  " + stale.command()));
    } else {
      console.line(
          answer.regenerate().isEmpty() ? "everything is up to date" : "nothing needs a rebuild");
    }
    if (!answer.regenerate().isEmpty()) {
      console.line("\nEdited only where their modules are concerned:");
      console.line(
          "  ladle module "
              + answer.regenerate().stream()
                  .map(ModuleName::toString)
                  .collect(Collectors.joining(" ")));
    }
  }

  private static String rebuildCommand(
      Outdated.Stale stale, Optional<Receipt> receipt, Tuning tuning) {
    List<String> words = new ArrayList<>(List.of("ladle", "install", "--rebuild", stale.recipe()));
    // A .eb file has a toolchain of its own, which the system's must be told to replace.
    if (!stale.toolchain().isSystem()
        || (RecipeFiles.isEasyconfig(stale.recipe())
            && receipt.map(it -> it.build().request().toolchain()).isPresent())) {
      Collections.addAll(words, "--toolchain", stale.toolchain().toString());
    }
    new TreeMap<>(stale.options())
        .forEach((name, value) -> Collections.addAll(words, "--option", name + "=" + value));
    words.addAll(tuning.flagsToRebuild(receipt));
    return ShellWords.join(words);
  }
}
