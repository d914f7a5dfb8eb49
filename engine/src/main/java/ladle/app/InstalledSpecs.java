package ladle.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.ShellWords;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** The installations that a command's specs name. Only a recipe file's path needs the recipe. */
@Internal
public final class InstalledSpecs {
  private final Store store;
  private final Planning planning;
  private final Supplier<ForeignModules> foreign;
  private final List<Path> siteFolders;
  private final Events events;
  private final List<ModuleName> installed;
  private final Map<ModuleName, Path> namedFiles = new HashMap<>();

  /** It knows what is installed at this moment. */
  public InstalledSpecs(
      Store store,
      Planning planning,
      Supplier<ForeignModules> foreign,
      List<Path> siteFolders,
      Events events) {
    this(store, planning, foreign, siteFolders, events, store.installed());
  }

  private InstalledSpecs(
      Store store,
      Planning planning,
      Supplier<ForeignModules> foreign,
      List<Path> siteFolders,
      Events events,
      List<ModuleName> installed) {
    this.store = store;
    this.planning = planning;
    this.foreign = foreign;
    this.siteFolders = siteFolders;
    this.events = events;
    this.installed = installed;
  }

  /** One that finds the bases' installations too. */
  public InstalledSpecs withBases() {
    return new InstalledSpecs(
        store, planning, foreign, siteFolders, events, store.layers().installed());
  }

  /** For removal, where a name must not stand for more than the user knows of. */
  public ModuleName theOnly(String spec) {
    List<ModuleName> matches = require(spec);
    if (matches.size() > 1) {
      throw Failure.request("'" + spec + "' is installed " + matches.size() + " times")
          .withDetails(matches.stream().map(ModuleName::toString).toList())
          .withFix("name each one that you mean");
    }
    return matches.get(0);
  }

  /** A bare name stands for all of its installations, and no spec for everything. */
  public List<ModuleName> orAll(List<String> specs) {
    return specs.isEmpty()
        ? installed
        : specs.stream().flatMap(spec -> require(spec).stream()).distinct().toList();
  }

  /** The same, but no spec passes over what is restricted to others, and says so. */
  public List<ModuleName> orAllReadable(List<String> specs) {
    List<ModuleName> readable = new ArrayList<>();
    for (ModuleName module : orAll(specs)) {
      store
          .layers()
          .barrier(module)
          .filter(barrier -> specs.isEmpty())
          .ifPresentOrElse(
              barrier -> events.notice(barrier.what() + ", so it is passed over"),
              () -> readable.add(module));
    }
    return readable;
  }

  private List<ModuleName> require(String spec) {
    List<ModuleName> found = find(spec);
    if (found.isEmpty()) {
      throw notInstalled(spec);
    }
    return found;
  }

  public List<ModuleName> find(String spec) {
    if (RecipeFiles.isRecipe(spec)) {
      return findByRecipe(planning.pathOf(spec), spec);
    }
    Optional<Toolchain> toolchain = planning.toolchain();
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
        RecipeFiles.isRecipe(spec) && !Files.exists(planning.pathOf(spec)) && !isInCatalog(spec);
    return lost ? require(spec).stream().map(ModuleName::toString).toList() : List.of(spec);
  }

  /** Today's recipes, with the files that the specs have named so far. */
  public CurrentRecipes recipes() {
    return new CurrentRecipes(planning.catalog(), siteFolders, namedFiles);
  }

  public Failure notInstalled(String spec) {
    for (ModuleName module : withBases().find(spec)) {
      if (store.layers().isInBase(module)) {
        return store.layers().treeOf(module).leftAlone(module);
      }
    }
    if (isForeign(spec)) {
      return Failure.work(spec + " was not installed by Ladle, which leaves it alone");
    }
    String name = spec.split("/", -1)[0];
    List<String> versions =
        named(module -> module.name().equalsIgnoreCase(name)).stream()
            .map(ModuleName::toString)
            .toList();
    List<String> names = installed.stream().map(ModuleName::name).distinct().toList();
    return Failure.work(spec + " is not installed in " + store.layout().software())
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
    return isModuleName(spec) && foreign.get().has(ModuleName.parse(spec));
  }

  private List<ModuleName> findByRecipe(Path file, String spec) {
    if (Files.exists(file) || isInCatalog(spec)) {
      Recipe recipe = planning.recipe(spec);
      if (installed.contains(recipe.module())) {
        namedFiles.put(recipe.module(), Path.of(recipe.file()));
        return List.of(recipe.module());
      }
    }
    // The file is gone, or was installed with options that gave it another name.
    return new Installations(store, events)
        .all().stream()
            .filter(receipt -> Path.of(receipt.recipe().file()).equals(file))
            .map(Receipt::module)
            .toList();
  }

  private boolean isInCatalog(String fileName) {
    return !fileName.contains("/") && planning.catalog().find(fileName, null).isPresent();
  }

  private List<ModuleName> named(Predicate<ModuleName> matches) {
    return installed.stream().filter(matches).toList();
  }
}
