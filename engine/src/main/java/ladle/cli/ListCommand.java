package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.app.Soundness;
import ladle.app.Tuning;
import ladle.model.Circumstances;
import ladle.model.Dependency;
import ladle.model.Language;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeOption;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import ladle.model.Units;
import ladle.model.UsedDependency;
import ladle.stack.Installations;
import ladle.store.KeptBuild;
import ladle.store.Layers;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;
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
      List<String> dependencies,
      @Nullable String cpu,
      @Nullable String optimize,
      List<Source> sources,
      @Nullable Map<Language, String> hostCompilers,
      @Nullable List<Circumstances.HostLibrary> hostLibraries,
      @Nullable List<String> variables,
      @Nullable Sha256 asked,
      @Nullable String binary,
      List<String> problems,
      @Nullable String base,
      @Nullable String restrictedTo,
      List<KeptBuild> kept) {}

  private record Source(String name, String file, Sha256 sha256, String origin) {}

  @Parameters(
      paramLabel = "WORD",
      arity = "0..1",
      description = "Only modules with this in their name.")
  private String word = "";

  @Option(names = "--explicit", description = "Only what was asked for by name.")
  private boolean explicitOnly;

  @Override
  int run(Wiring wiring, Console console) {
    Store store = wiring.store();
    Layers layers = store.layers();
    Installations installations = wiring.installations();
    Soundness soundness = wiring.soundness();
    String wanted = word.toLowerCase(Locale.ROOT);
    List<Receipt> receipts =
        layers.installed().stream()
            .filter(module -> module.toString().toLowerCase(Locale.ROOT).contains(wanted))
            .flatMap(module -> installations.readable(module).stream())
            .filter(receipt -> !explicitOnly || installations.isRequested(receipt))
            .toList();

    if (console.isJson()) {
      console.json(
          Map.of(
              "installed",
              receipts.stream()
                  .map(it -> entry(it, layers, soundness.problemsOf(it), installations))
                  .toList()));
    } else if (receipts.isEmpty()) {
      console
          .events()
          .notice(
              "nothing "
                  + (word.isEmpty() && !explicitOnly ? "" : "like that ")
                  + "is installed in "
                  + store.layout().software());
    } else {
      console.table(
          receipts.stream()
              .map(it -> row(it, layers, soundness.problemsOf(it), installations))
              .toList());
    }
    return 0;
  }

  private static List<String> row(
      Receipt receipt, Layers layers, List<String> problems, Installations installations) {
    List<KeptBuild> kept = installations.keptBuilds(receipt.module());
    List<String> notes = new ArrayList<>();
    layers
        .firstBaseWith(receipt.module())
        .ifPresent(
            base ->
                notes.add(
                    (layers.isInBase(receipt.module()) ? "in the base " : "hides that of the base ")
                        + base.place()));
    layers.groupOf(receipt.module()).ifPresent(group -> notes.add("restricted to " + group));
    if (receipt.adopted()) {
      notes.add("adopted");
    }
    receipt.recipe().builtBy().ifPresent(tool -> notes.add("built by " + tool));
    for (RecipeOption option : receipt.recipe().options()) {
      if (!option.value().equals(option.defaultValue())) {
        notes.add(option.name() + "=" + ShellWords.quote(option.value()));
      }
    }
    if (!kept.isEmpty()) {
      notes.add(
          "("
              + kept.size()
              + (kept.size() == 1 ? " kept build, " : " kept builds, ")
              + Units.size(kept.stream().mapToLong(KeptBuild::bytes).sum())
              + ")");
    }
    if (!problems.isEmpty()) {
      notes.add("BROKEN: " + String.join("; ", problems));
    }
    return List.of(
        receipt.module().toString(),
        receipt.installedAt().split("T", -1)[0],
        installations.isRequested(receipt) ? "requested" : "dependency",
        Tuning.describe(receipt),
        String.join(" ", notes));
  }

  private static Entry entry(
      Receipt receipt, Layers layers, List<String> problems, Installations installations) {
    List<KeptBuild> kept = installations.keptBuilds(receipt.module());
    Circumstances used = receipt.circumstances();
    Recipe recipe = receipt.recipe();
    return new Entry(
        recipe.module(),
        recipe.name(),
        recipe.version(),
        recipe.toolchain().toString(),
        recipe.about().description(),
        receipt.prefix(),
        receipt.installedAt(),
        installations.isRequested(receipt),
        receipt.adopted(),
        recipe.optionValues(),
        receipt.dependencies().stream()
            .filter(dependency -> dependency.role() == Dependency.Role.RUN)
            .map(UsedDependency::module)
            .toList(),
        Tuning.cpuOf(receipt).orElse(null),
        Tuning.optimizeOf(receipt).orElse(null),
        receipt.sources().stream()
            .map(it -> new Source(it.name(), it.knownAs(), it.sha256(), it.origin()))
            .toList(),
        used == null ? null : used.hostCompilers(),
        used == null ? null : used.hostLibraries(),
        used == null ? null : used.variables(),
        receipt.asked().orElse(null),
        receipt.binaryOrigin().orElse(null),
        problems,
        layers.baseOf(receipt.module()).orElse(null),
        layers.groupOf(receipt.module()).orElse(null),
        kept);
  }
}
