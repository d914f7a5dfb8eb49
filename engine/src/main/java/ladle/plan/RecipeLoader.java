package ladle.plan;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import ladle.catalog.Catalog;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.RecipeRequest;
import ladle.model.Toolchain;
import ladle.model.Wish;
import ladle.store.Layers;
import org.jspecify.annotations.Nullable;

/** Evaluates recipes with the options that the user, dependents and earlier builds ask for. */
final class RecipeLoader {
  static final String USER = "the command line";

  /** A recipe with what it was evaluated for. */
  record Loaded(Path file, RecipeRequest request, Recipe recipe) {
    ModuleName module() {
      return recipe.module();
    }
  }

  private final Request request;
  private final RecipeFinder finder;
  private final Demands demands;
  private final @Nullable Toolchain toolchain;
  private final Map<List<Object>, Loaded> evaluated = new HashMap<>();

  RecipeLoader(Request request, RecipeFinder finder, Demands demands) {
    this.request = request;
    this.finder = finder;
    this.demands = demands;
    this.toolchain = finder.spell(request.toolchain());
  }

  /** With several specs, a bare option goes to those that have it. */
  Loaded loadSpec(Catalog.Match match) {
    Toolchain chosen = match.toolchain() != null ? match.toolchain() : toolchain;
    Map<String, String> bare = new TreeMap<>(request.options().bare());
    if (request.specs().size() > 1 && !bare.isEmpty()) {
      Recipe plain = evaluate(match.file(), Map.of(), chosen).recipe();
      bare.keySet().removeIf(name -> !hasOption(plain, name));
    }
    return loadSpec(match, bare, chosen, USER);
  }

  Loaded loadWish(Catalog.Match match, Wish wish) {
    Toolchain chosen = wish.toolchain() != null ? finder.spell(wish.toolchain()) : toolchain;
    return loadSpec(
        match,
        OptionChoices.parse(wish.options()).bare(),
        match.toolchain() != null ? match.toolchain() : chosen,
        wish.location().shortly());
  }

  private Loaded loadSpec(
      Catalog.Match match, Map<String, String> bare, @Nullable Toolchain chosen, String by) {
    Loaded loaded = load(match.file(), bare, chosen, by);
    boolean isTheToolchain =
        chosen != null
            && !RecipeFiles.isToolchain(match.file().toString())
            && chosen.name().equals(loaded.recipe().name())
            && chosen.version().equals(loaded.recipe().version() + loaded.recipe().suffix());
    return isTheToolchain ? load(match.file(), bare, null, by) : loaded;
  }

  void refuseUnknownBareOptions(Collection<Loaded> requested) {
    for (String name : request.options().bare().keySet()) {
      if (requested.stream().noneMatch(loaded -> hasOption(loaded.recipe(), name))) {
        throw Failure.request("none of the named recipes has an option '" + name + "'")
            .withFix("ladle show SPEC lists a recipe's options");
      }
    }
  }

  private static boolean hasOption(Recipe recipe, String name) {
    return recipe.options().stream().anyMatch(option -> option.name().equalsIgnoreCase(name));
  }

  Loaded load(Path file, Map<String, String> options, @Nullable Toolchain with, String by) {
    Loaded loaded = evaluate(file, options, with);
    Map<String, String> users = request.options().of(loaded.recipe().name());
    Set<String> dependents = new HashSet<>(options.keySet());
    if (!users.isEmpty()) {
      if (!by.equals(USER)) {
        demands.add(loaded.recipe(), dependents, by);
      }
      loaded = evaluate(file, merged(options, users), with);
      demands.add(loaded.recipe(), users.keySet(), USER);
    }
    demands.add(loaded.recipe(), dependents, by);
    return loaded;
  }

  Loaded evaluate(Path file, Map<String, String> options, @Nullable Toolchain with) {
    Loaded loaded = evaluateOnce(file, options, with);
    // Under --toolchain system, a .eb file that is SYSTEM already takes its tools from the host
    // too.
    boolean takesHostTools =
        with == null
            && toolchain != null
            && toolchain.isSystem()
            && RecipeFiles.isEasyconfig(file.toString())
            && loaded.recipe().toolchain().isSystem();
    return takesHostTools ? evaluateOnce(file, options, toolchain) : loaded;
  }

  private Loaded evaluateOnce(Path file, Map<String, String> options, @Nullable Toolchain with) {
    RecipeRequest asked = new RecipeRequest(options, request.platform(), with);
    return evaluated.computeIfAbsent(
        List.of(file, String.valueOf(with), Map.copyOf(options)),
        key -> new Loaded(file, asked, finder.catalog().load(file, asked)));
  }

  private static Map<String, String> merged(
      Map<String, String> weaker, Map<String, String> stronger) {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(weaker);
    all.putAll(stronger);
    return all;
  }

  /** A rebuild keeps what was chosen for the installation, unless told otherwise. */
  Map<String, String> installedOptions(Recipe recipe, Layers layers) {
    Map<String, String> options = new TreeMap<>();
    try {
      layers
          .receipt(recipe.module())
          .ifPresent(receipt -> options.putAll(receipt.requestAgain().options()));
    } catch (Failure damagedReceipt) {
      demands.notice(
          recipe.module() + "'s receipt cannot be read, so its earlier options are not kept");
    }
    options.keySet().removeIf(name -> !hasOption(recipe, name) && !name.equals(Provenance.HIDDEN));
    return options;
  }

  Loaded withOptions(Loaded loaded, Map<String, String> earlier) {
    Map<String, String> now = merged(loaded.request().options(), demands.of(loaded.module()));
    earlier.forEach(
        (name, value) -> {
          if (!now.containsKey(name)) {
            demands.notice(loaded.module() + " keeps its option " + name + "=" + value);
          }
        });
    Map<String, String> all = merged(earlier, now);
    if (all.isEmpty()) {
      return loaded;
    }
    Loaded again = evaluate(loaded.file(), all, loaded.request().toolchain());
    if (!again.module().equals(loaded.module()) || !demands.unmetBy(again.recipe()).isEmpty()) {
      throw Failure.request(
          "the options wanted for " + loaded.module() + " cannot be combined: " + all);
    }
    return again;
  }
}
