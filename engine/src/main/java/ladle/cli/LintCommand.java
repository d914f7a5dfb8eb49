package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.authoring.Finding;
import ladle.authoring.Linter;
import ladle.catalog.Catalog;
import ladle.model.Location;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Units;
import ladle.settings.BuildSettings;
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
          "NAME, NAME/VERSION, a recipe file, or a folder's path (default: every Groovy recipe).")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--strict", description = "Fail on warnings too.")
  private boolean strict;

  @Override
  List<Setting<?>> settingsInHelp() {
    return SpecOptions.SETTINGS;
  }

  @Override
  int run(Wiring wiring) {
    Set<Path> files =
        new LinkedHashSet<>(specs.isEmpty() ? groovyRecipes(wiring.catalog()) : List.of());
    specs.forEach(spec -> files.addAll(filesOf(spec, wiring)));
    SpecOptions defaults = new SpecOptions();
    Linter linter =
        new Linter(wiring.catalog(), file -> defaults.plan(wiring, List.of(file.toString())));
    RecipeRequest request =
        new RecipeRequest(
            Map.of(),
            wiring.platform(),
            wiring.settings().get(BuildSettings.TOOLCHAIN).orElse(null));
    List<Finding> findings =
        files.stream().flatMap(file -> linter.lint(file, request).stream()).distinct().toList();
    long errors = findings.stream().filter(Finding::countsAsError).count();
    print(new Printed(files.size(), errors, findings.size() - errors, findings), wiring.console());
    return errors > 0 || (strict && !findings.isEmpty()) ? 1 : 0;
  }

  private static List<Path> groovyRecipes(Catalog catalog) {
    return catalog.all().stream()
        .map(Catalog.Entry::file)
        .filter(file -> RecipeFiles.isGroovy(file.toString()))
        .toList();
  }

  /** A bare word is a package's name if there is one, even where a folder has that name. */
  private static Optional<Path> folderOf(String spec, Wiring wiring) {
    Path path = wiring.workingFolder().resolve(spec).normalize();
    return Files.isDirectory(path)
            && (spec.startsWith(".") || spec.contains("/") || spec.equals("recipes"))
        ? Optional.of(path)
        : Optional.empty();
  }

  private static List<Path> filesOf(String spec, Wiring wiring) {
    Optional<Path> folder = folderOf(spec, wiring);
    if (folder.isPresent()) {
      wiring.addRecipeFolder(folder.get());
      return wiring.catalog().all().stream()
          .map(Catalog.Entry::file)
          .filter(file -> file.startsWith(folder.get()))
          .toList();
    }
    Path file = wiring.workingFolder().resolve(spec).normalize();
    if (spec.matches(".*\\.(groovy|eb)") && Files.isRegularFile(file)) {
      return List.of(file);
    }
    String[] parts = spec.split("/", 2);
    // The planner knows the other forms of a spec, and words the error for an unknown one.
    return List.of(
        wiring
            .catalog()
            .find(parts[0], parts.length > 1 ? parts[1] : null)
            .orElseGet(() -> Path.of(new SpecOptions().recipe(wiring, spec).file())));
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
