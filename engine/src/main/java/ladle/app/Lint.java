package ladle.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ladle.authoring.Finding;
import ladle.authoring.Linter;
import ladle.authoring.PolicyLinter;
import ladle.catalog.Catalog;
import ladle.catalog.Definitions;
import ladle.catalog.Kinds;
import ladle.model.Internal;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Release;

/** Finds the recipe files that specs name, and the mistakes in them. */
@Internal
public final class Lint {
  @Internal
  public record Result(int recipes, List<Finding> findings) {}

  private final Planning given;

  public Lint(Planning given) {
    this.given = given;
  }

  /**
   * No spec means every Groovy recipe, and the site's kinds and toolchains. A folder that is named
   * is searched before all others.
   */
  public Result run(List<String> specs) {
    Planning planning = given;
    Set<Path> files =
        new LinkedHashSet<>(specs.isEmpty() ? groovyRecipes(given.catalog()) : List.of());
    for (String spec : specs) {
      Optional<Path> folder = folderOf(spec);
      if (folder.isPresent()) {
        planning = planning.withFolder(folder.get());
        files.addAll(recipesIn(folder.get(), planning.catalog()));
      } else if (!isPolicy(spec)) {
        files.add(fileOf(spec, planning));
      }
    }
    boolean withPolicy = specs.isEmpty() || specs.stream().anyMatch(this::isPolicy);
    return new Result(files.size(), findings(files, withPolicy, planning));
  }

  private boolean isPolicy(String spec) {
    return given.catalog().index().policy().rules().stream()
        .anyMatch(rule -> rule.head().file().equals(given.pathOf(spec)));
  }

  private static List<Finding> findings(Set<Path> files, boolean withPolicy, Planning planning) {
    Linter linter = new Linter(planning.catalog(), file -> planning.plan(List.of(file.toString())));
    RecipeRequest request =
        new RecipeRequest(Map.of(), planning.platform(), planning.toolchain().orElse(null));
    List<Finding> ofPolicy =
        withPolicy ? new PolicyLinter(planning.catalog()).lint(request) : List.of();
    return Stream.concat(
            ofPolicy.stream(), files.stream().flatMap(file -> linter.lint(file, request).stream()))
        .distinct()
        .toList();
  }

  private static List<Path> groovyRecipes(Catalog catalog) {
    return Stream.concat(
            catalog.all().stream()
                .map(Catalog.Entry::file)
                .filter(file -> RecipeFiles.isGroovy(file.toString())),
            definitionsIn(catalog).filter(file -> !Release.ships(file)))
        .toList();
  }

  /** A bare word is a package's name if there is one, even where a folder has that name. */
  private Optional<Path> folderOf(String spec) {
    Path path = given.pathOf(spec);
    return Files.isDirectory(path)
            && (spec.startsWith(".") || spec.contains("/") || spec.equals("recipes"))
        ? Optional.of(path)
        : Optional.empty();
  }

  private static List<Path> recipesIn(Path folder, Catalog catalog) {
    Catalog around =
        Kinds.holds(folder.resolve("any.groovy"))
            ? catalog.withFolder(folder.resolve(".."))
            : catalog;
    return Stream.concat(catalog.all().stream().map(Catalog.Entry::file), definitionsIn(around))
        .filter(file -> file.startsWith(folder))
        .toList();
  }

  private static Stream<Path> definitionsIn(Catalog catalog) {
    return Stream.of(Definitions.Folder.values())
        .flatMap(folder -> catalog.defined(folder).files().stream());
  }

  private static Path fileOf(String spec, Planning planning) {
    Path file = planning.pathOf(spec);
    if (spec.matches(".*\\.(groovy|eb)") && Files.isRegularFile(file)) {
      return file;
    }
    Optional<Path> kind = planning.kindFile(spec);
    if (kind.isPresent()) {
      return kind.get();
    }
    String[] parts = spec.split("/", 2);
    // The planner knows the other forms of a spec, and words the error for an unknown one.
    return planning
        .catalog()
        .find(parts[0], parts.length > 1 ? parts[1] : null)
        .orElseGet(() -> Path.of(planning.recipe(spec).file()));
  }
}
