package ladle.catalog;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Release;
import ladle.model.Versions;

/** Finds a package among the extensions of others, by its whole name in any letter case. */
@Internal
public final class Extensions {
  /** An extension; {@code bundle} is the NAME/VERSION of the recipe that holds it. */
  public record Found(String name, String version, String bundle, Path file) {}

  private final RecipeIndex index;
  private final Function<Path, List<String>> listedIn;

  /** {@code listedIn} evaluates a file, and gives each of its extensions as NAME/VERSION. */
  Extensions(RecipeIndex index, Function<Path, List<String>> listedIn) {
    this.index = index;
    this.listedIn = listedIn;
  }

  /** Oldest first. It reads every .eb file. */
  public List<Found> named(String name) {
    return among(index.all(), name);
  }

  /** Quick enough for a plan, since it looks only at interpreters and what is called a bundle. */
  public Optional<Found> newestInBundles(String name) {
    List<Heading> bundles =
        index.all().stream()
            .filter(
                it ->
                    it.name().toLowerCase(Locale.ROOT).contains("bundle")
                        || PackageTables.list("interpreters").contains(it.name()))
            .toList();
    return among(bundles, name).stream().reduce((older, newer) -> newer);
  }

  private List<Found> among(List<Heading> recipes, String name) {
    return StreamSupport.stream(
            recipes.spliterator(), recipes.stream().anyMatch(Heading::isEasyconfig))
        .filter(recipe -> !recipe.name().equalsIgnoreCase(name) && mayList(recipe, name))
        .toList()
        .stream()
        .flatMap(recipe -> in(recipe, name))
        .sorted(
            Comparator.comparing(Found::version, Versions::compare)
                .thenComparing(Found::bundle, Versions::compare))
        .toList();
  }

  private Stream<Found> in(Heading recipe, String name) {
    try {
      return listedIn.apply(recipe.file()).stream()
          .map(listed -> listed.split("/", 2))
          .filter(parts -> parts.length == 2 && parts[0].equalsIgnoreCase(name))
          .map(
              parts ->
                  new Found(
                      parts[0], parts[1], recipe.name() + "/" + recipe.version(), recipe.file()));
    } catch (Failure toldWhenItIsUsed) {
      return Stream.of();
    }
  }

  private static boolean mayList(Heading recipe, String name) {
    if (!recipe.isEasyconfig() && !(recipe.mentionsExtensions() && Release.ships(recipe.file()))) {
      return recipe.mentionsExtensions();
    }
    try {
      String text = new String(Files.readAllBytes(recipe.file()), ISO_8859_1);
      String wanted = name.toLowerCase(Locale.ROOT);
      if (!recipe.isEasyconfig()) {
        // Ladle's own recipes spell the names out, which spares most searches any evaluation.
        return text.toLowerCase(Locale.ROOT).contains(wanted);
      }
      int list = text.indexOf("exts_list");
      String rest = list < 0 ? "" : text.substring(list).toLowerCase(Locale.ROOT);
      return rest.contains("'" + wanted + "'") || rest.contains('"' + wanted + '"');
    } catch (IOException toldWhenItIsUsed) {
      return false;
    }
  }
}
