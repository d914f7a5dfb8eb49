package ladle.modulefile;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ladle.model.Failure;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Recipe;

/** Finds installations whose modules would be one file. */
final class Clashes {
  private Clashes() {}

  /** Among {@code modules}, and between them and what the tree has. */
  static Map<ModuleName, Failure> among(List<Placed> modules, Function<Placed, Path> fileOf) {
    Map<ModuleName, Failure> clashes = new LinkedHashMap<>();
    Map<Path, Recipe> taken = new HashMap<>();
    for (Placed module : modules) {
      Path file = fileOf.apply(module);
      Recipe recipe = module.recipe();
      String owner = ModuleMark.ownerOf(file).orElse(null);
      Recipe rival = owner == null ? taken.putIfAbsent(file, recipe) : null;
      if (rival != null) {
        Failure both = clash(file, rival.module().toString(), List.of(recipe, rival));
        clashes.putIfAbsent(rival.module(), both);
        clashes.put(recipe.module(), both);
      } else if (owner != null && !owner.equals(recipe.module().toString())) {
        clashes.put(recipe.module(), clash(file, owner, List.of(recipe)));
      }
    }
    return clashes;
  }

  private static Failure clash(Path file, String rival, List<Recipe> recipes) {
    Recipe first = recipes.get(0);
    Failure failure =
        Failure.request(rival + " and " + first.module() + " would both have the module " + file);
    List<String> namers =
        recipes.stream()
            .filter(recipe -> recipe.moduleSpec().noted().name() != null)
            .map(recipe -> recipe.module() + " is named by " + namerOf(recipe))
            .toList();
    return namers.isEmpty()
        ? failure.withFix(
            "uninstall one, or give one another name with moduleName in the policy and run"
                + "  ladle module --all --prune")
        : failure
            .withDetails(namers)
            .withFix("put what tells them apart into the name, as ${moduleVersion} does");
  }

  private static String namerOf(Recipe recipe) {
    return recipe.ruled().marks().stream()
        .filter(mark -> mark.change().contains("module: moduleName "))
        .map(mark -> mark.file() + ":" + mark.line())
        .reduce((earlier, later) -> later)
        .orElse(recipe.home());
  }
}
