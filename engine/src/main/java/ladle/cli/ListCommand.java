package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.model.Dependency;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeOption;
import ladle.model.ShellWords;
import ladle.model.UsedDependency;
import ladle.stack.Installations;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List what is installed.")
final class ListCommand extends LadleCommand {
  private record Entry(
      ModuleName module,
      String name,
      String version,
      String toolchain,
      String description,
      String prefix,
      String installedAt,
      boolean explicit,
      boolean adopted,
      Map<String, String> options,
      List<String> dependencies) {}

  @Parameters(
      paramLabel = "WORD",
      arity = "0..1",
      description = "Only modules with this in their name.")
  private String word = "";

  @Option(names = "--explicit", description = "Only what was asked for by name.")
  private boolean explicitOnly;

  @Override
  int run(Wiring wiring) {
    Installations installations = new Installations(wiring.store(), wiring.events());
    String wanted = word.toLowerCase(Locale.ROOT);
    List<Receipt> receipts =
        wiring.store().installed().stream()
            .filter(module -> module.toString().toLowerCase(Locale.ROOT).contains(wanted))
            .flatMap(module -> installations.readable(module).stream())
            .filter(receipt -> !explicitOnly || receipt.build().explicit())
            .toList();
    if (wiring.console().isJson()) {
      wiring
          .console()
          .json(Map.of("installed", receipts.stream().map(ListCommand::entry).toList()));
    } else if (receipts.isEmpty()) {
      wiring
          .events()
          .notice(
              "nothing "
                  + (word.isEmpty() && !explicitOnly ? "" : "like that ")
                  + "is installed in "
                  + wiring.layout().software());
    } else {
      wiring.console().table(receipts.stream().map(ListCommand::row).toList());
    }
    return 0;
  }

  private static List<String> row(Receipt receipt) {
    List<String> notes = new ArrayList<>();
    if (receipt.adopted()) {
      notes.add("adopted");
    }
    for (RecipeOption option : receipt.recipe().options()) {
      if (!option.value().equals(option.defaultValue())) {
        notes.add(option.name() + "=" + ShellWords.quote(option.value()));
      }
    }
    return List.of(
        receipt.module().toString(),
        receipt.installedAt().split("T", -1)[0],
        receipt.build().explicit() ? "requested" : "dependency",
        String.join(" ", notes));
  }

  private static Entry entry(Receipt receipt) {
    Recipe recipe = receipt.recipe();
    return new Entry(
        recipe.module(),
        recipe.name(),
        recipe.version(),
        recipe.toolchain().toString(),
        recipe.about().description(),
        receipt.prefix(),
        receipt.installedAt(),
        receipt.build().explicit(),
        receipt.adopted(),
        recipe.optionValues(),
        receipt.dependencies().stream()
            .filter(used -> used.role() == Dependency.Role.RUN)
            .map(UsedDependency::module)
            .toList());
  }
}
