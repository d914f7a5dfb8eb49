package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.ShellWords;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import ladle.settings.BuildSettings;
import ladle.settings.PlaceSettings;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;

/** The installations that a command's specs name. Only a recipe file's path needs the recipe. */
final class InstalledSpecs {
  private final Wiring wiring;
  private final List<ModuleName> installed;
  private final Map<ModuleName, Path> namedFiles = new HashMap<>();

  InstalledSpecs(Wiring wiring) {
    this.wiring = wiring;
    this.installed = wiring.store().installed();
  }

  /** A bare name stands for all of its installations, and no spec for everything. */
  List<ModuleName> orAll(List<String> specs) {
    return specs.isEmpty()
        ? installed
        : specs.stream().flatMap(spec -> require(spec).stream()).distinct().toList();
  }

  List<ModuleName> require(String spec) {
    List<ModuleName> found = find(spec);
    if (found.isEmpty()) {
      throw notInstalled(spec);
    }
    return found;
  }

  List<ModuleName> find(String spec) {
    if (RecipeFiles.isRecipe(spec)) {
      return findByRecipe(wiring.workingFolder().resolve(spec).normalize(), spec);
    }
    Optional<Toolchain> toolchain = wiring.settings().get(BuildSettings.TOOLCHAIN);
    String label =
        toolchain
            .filter(chosen -> !chosen.isSystem())
            .map(chosen -> "-" + chosen.name() + "-" + chosen.version())
            .orElse("");
    for (String wanted : List.of(spec + label, spec)) {
      List<ModuleName> exact = named(module -> module.toString().equals(wanted));
      List<ModuleName> found =
          exact.isEmpty() ? named(module -> module.toString().equalsIgnoreCase(wanted)) : exact;
      if (!found.isEmpty()) {
        return found;
      }
    }
    List<ModuleName> all = named(module -> module.name().equalsIgnoreCase(spec));
    List<ModuleName> withToolchain =
        all.stream().filter(module -> module.version().contains(label)).toList();
    return withToolchain.isEmpty() ? all : withToolchain;
  }

  /** The spec itself, or the modules that were installed from it if it is a file that is gone. */
  List<String> withoutLostFile(String spec) {
    boolean lost =
        RecipeFiles.isRecipe(spec)
            && !Files.exists(wiring.workingFolder().resolve(spec))
            && !isInCatalog(spec);
    return lost ? require(spec).stream().map(ModuleName::toString).toList() : List.of(spec);
  }

  /** Today's recipes, with the files that the specs have named so far. */
  CurrentRecipes recipes() {
    return new CurrentRecipes(
        wiring.catalog(), wiring.settings().get(PlaceSettings.RECIPES), namedFiles);
  }

  Failure notInstalled(String spec) {
    if (isForeign(spec)) {
      return Failure.work(spec + " was not installed by Ladle, which leaves it alone");
    }
    String name = spec.split("/", -1)[0];
    List<String> versions =
        named(module -> module.name().equalsIgnoreCase(name)).stream()
            .map(ModuleName::toString)
            .toList();
    List<String> names = installed.stream().map(ModuleName::name).distinct().toList();
    return Failure.work(spec + " is not installed in " + wiring.layout().software())
        .withFix(
            versions.isEmpty()
                ? Suggestions.didYouMean(
                    name,
                    names,
                    "ladle list shows what is; ladle install "
                        + ShellWords.quote(spec)
                        + " builds it")
                : "there is " + String.join(", ", versions));
  }

  static boolean isModuleName(String spec) {
    return spec.matches("\\w[\\w.+~-]*/\\.?\\w[\\w.+~-]*");
  }

  private boolean isForeign(String spec) {
    return isModuleName(spec) && wiring.foreignModules().has(ModuleName.parse(spec));
  }

  private List<ModuleName> findByRecipe(Path file, String spec) {
    if (Files.exists(file) || isInCatalog(spec)) {
      Recipe recipe = new SpecOptions().recipe(wiring, spec);
      if (installed.contains(recipe.module())) {
        namedFiles.put(recipe.module(), Path.of(recipe.file()));
        return List.of(recipe.module());
      }
    }
    // The file is gone, or was installed with options that gave it another name.
    return new Installations(wiring.store(), wiring.events())
        .all().stream()
            .filter(receipt -> Path.of(receipt.recipe().file()).equals(file))
            .map(Receipt::module)
            .toList();
  }

  private boolean isInCatalog(String fileName) {
    return !fileName.contains("/") && wiring.catalog().find(fileName, null).isPresent();
  }

  private List<ModuleName> named(Predicate<ModuleName> matches) {
    return installed.stream().filter(matches).toList();
  }
}
