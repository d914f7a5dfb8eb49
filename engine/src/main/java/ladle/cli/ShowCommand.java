package ladle.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.app.Planning;
import ladle.catalog.Definitions;
import ladle.catalog.Kinds;
import ladle.fetch.Urls;
import ladle.model.About;
import ladle.model.CompilerCommands;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.ModuleName;
import ladle.model.Patch;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeOption;
import ladle.model.Requirement;
import ladle.model.Ruled;
import ladle.model.Source;
import ladle.model.Step;
import ladle.settings.Setting;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(description = "Show a recipe: its options, sources, dependencies and steps.")
final class ShowCommand extends LadleCommand {
  private record Shown(
      String name,
      String version,
      ModuleName module,
      String toolchain,
      @Nullable CompilerCommands compilers,
      String file,
      String description,
      String homepage,
      String license,
      boolean installed,
      List<RecipeOption> options,
      List<String> sources,
      List<String> patches,
      List<String> bundledSources,
      List<Download> downloads,
      List<String> dependencies,
      List<String> buildDependencies,
      List<String> osRequirements,
      List<String> steps,
      Map<String, List<Provenance.Definition>> stepKinds,
      @Nullable String standIn,
      @Nullable String builtBy,
      List<Ruled.Mark> policy,
      List<String> extensions,
      List<String> obstacles) {}

  @Parameters(
      paramLabel = "SPEC",
      description = "NAME, NAME/VERSION, a recipe file, a kind or a toolchain.")
  private String spec;

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring, Console console) {
    Planning planning = wiring.planning().withOptions(options.typed());
    Optional<Path> kind = planning.kindFile(spec);
    if (kind.isPresent()) {
      Definitions.Folder folder = Kinds.folderOf(kind.get()).orElse(Definitions.Folder.KINDS);
      KindOutput.print(folder, planning.catalog().defined(folder).lineage(kind.get()), console);
      return 0;
    }
    Shown shown = describe(planning.recipe(spec), planning, wiring.store());
    if (console.isJson()) {
      console.json(shown);
    } else {
      print(shown, console);
    }
    return 0;
  }

  private Shown describe(Recipe recipe, Planning planning, Store store) {
    Set<String> bundled =
        recipe.sources().stream()
            .filter(Source::bundled)
            .map(Source::name)
            .collect(Collectors.toSet());
    List<String> patches =
        recipe.patches().stream()
            .filter(patch -> !bundled.contains(patch.source()))
            .map(Patch::name)
            .toList();
    List<String> requirements =
        recipe.requirements().stream()
            .filter(Requirement.Os.class::isInstance)
            .map(requirement -> String.join(" or ", ((Requirement.Os) requirement).anyOf()))
            .toList();
    About about = recipe.about();

    Map<Dependency.Role, List<String>> needs = planning.dependencyNames(spec, recipe);
    return new Shown(
        recipe.name(),
        recipe.version(),
        recipe.module(),
        recipe.toolchain().toString(),
        recipe.namedCompilers().orElse(null),
        recipe.file(),
        about.description(),
        about.homepage(),
        about.license(),
        store.layers().isInstalled(recipe.module()),
        recipe.options(),
        fileNames(recipe, false),
        patches,
        fileNames(recipe, true),
        recipe.sources().stream()
            .flatMap(source -> source.downloads().stream())
            .map(ShowCommand::masked)
            .toList(),
        needs.getOrDefault(Dependency.Role.RUN, List.of()),
        needs.getOrDefault(Dependency.Role.BUILD, List.of()),
        requirements,
        recipe.steps().stream().map(Step::name).toList(),
        KindOutput.byStep(recipe),
        recipe.origins().standIn(),
        recipe.builtBy().orElse(null),
        recipe.ruled().marks(),
        recipe.moduleSpec().extensions(),
        recipe.obstacles());
  }

  private static Download masked(Download form) {
    return new Download(
        form.fileName(),
        form.urls().stream().map(Urls::mask).toList(),
        form.checksums(),
        form.git(),
        form.inner(),
        form.patches());
  }

  private static List<String> fileNames(Recipe recipe, boolean bundled) {
    return recipe.sources().stream()
        .filter(source -> source.bundled() == bundled)
        .map(source -> source.downloads().get(0).fileName())
        .toList();
  }

  private static void print(Shown shown, Console console) {
    console.line(shown.module() + (shown.installed() ? " (installed)" : ""));
    shown.description().strip().lines().forEach(line -> console.line("  " + line.strip()));
    Rows rows = new Rows();
    rows.add("homepage", List.of(shown.homepage()));
    rows.add("license", List.of(shown.license()));
    rows.add("recipe", List.of(shown.file()));
    rows.add(
        "built by",
        List.of(Objects.toString(shown.standIn(), Objects.toString(shown.builtBy(), ""))));
    rows.add("toolchain", List.of(shown.toolchain()));
    rows.add("compilers", List.of(Objects.toString(shown.compilers(), "")));
    rows.add("options", shown.options().stream().map(ShowCommand::describe).toList());
    rows.add(
        "sources",
        shown.downloads().stream()
            .map(form -> form.urls().isEmpty() ? form.fileName() : form.urls().get(0))
            .toList());
    rows.add("patches", shown.patches());
    rows.add("dependencies", shown.dependencies());
    rows.add("build dependencies", shown.buildDependencies());
    rows.add("from the system", List.of(String.join(", ", shown.osRequirements())));
    rows.add("steps", List.of(String.join(", ", shown.steps())));
    rows.add("from kinds", KindOutput.lines(shown.stepKinds()));
    rows.add("extensions", List.of(String.join(", ", shown.extensions())));
    rows.add("by the policy", shown.policy().stream().map(String::valueOf).toList());
    rows.add("cannot be built", shown.obstacles());
    rows.print(console);
  }

  private static String describe(RecipeOption option) {
    String choices =
        switch (option.type()) {
          case BOOLEAN -> "true or false";
          case TEXT ->
              option.choices().isEmpty()
                  ? "any text"
                  : "one of " + String.join(", ", option.choices());
          case LIST ->
              option.choices().isEmpty()
                  ? "a list"
                  : "any of " + String.join(", ", option.choices());
        };
    return (option.name() + "=" + option.value() + "  (" + choices + ")  " + option.help()).strip();
  }
}
