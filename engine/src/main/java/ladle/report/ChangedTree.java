package ladle.report;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.RecipeFiles;
import ladle.model.TextFiles;

/** A pull request's tree on disk, and the recipes in it that its changes touch. */
public final class ChangedTree {
  private static final int MOST_RECIPE_BYTES = 4 << 20;
  private static final Pattern RECIPE_LINE = Pattern.compile("(?m)^[ \\t]*+recipe[ \\t(]");
  private static final Pattern COMPANION =
      Pattern.compile("(?:.*/)?(?:patches/([^/]+)/.+|checksums/([^/]+)\\.sha256)");

  private final Path tree;
  private final List<Path> changed;

  ChangedTree(Path tree, List<String> changedFiles) {
    this.tree = tree;
    this.changed =
        changedFiles.stream()
            .map(name -> tree.resolve(Names.requireInside("a file of a pull request", name)))
            .filter(Files::isRegularFile)
            .sorted()
            .toList();
  }

  /** Where its recipes lie, in Ladle's layout or EasyBuild's. */
  public Path recipeFolder() {
    return Stream.of("recipes", "easybuild/easyconfigs", "easyconfigs")
        .map(tree::resolve)
        .filter(Files::isDirectory)
        .findFirst()
        .orElse(tree);
  }

  /** The changed recipes, and those whose patches, includes, own files or checksums changed. */
  public List<Path> recipes() {
    Set<Path> found = new TreeSet<>();
    changed.stream().filter(this::isRecipe).forEach(found::add);
    List<List<Path>> unsure = new ArrayList<>();
    for (Path file : changed) {
      if (!isRecipe(file)) {
        List<Path> family = family(file);
        String name = file.getFileName().toString().replaceFirst("\\.groovy$", "");
        List<Path> users = family.stream().filter(recipe -> text(recipe).contains(name)).toList();
        found.addAll(users);
        if (users.isEmpty() && !recipeFolder().equals(file.getParent())) {
          unsure.add(family);
        }
      }
    }
    // A new version changes its package's checksums, which is no reason to build the old ones.
    unsure.removeIf(family -> !Collections.disjoint(family, found));
    unsure.forEach(found::addAll);
    return List.copyOf(found);
  }

  /** The recipes of the package that a file belongs to. */
  private List<Path> family(Path file) {
    Matcher companion = COMPANION.matcher(tree.relativize(file).toString());
    if (!companion.matches()) {
      return recipesIn(requireNonNull(file.getParent()), "");
    }
    String name = Objects.requireNonNullElse(companion.group(1), companion.group(2));
    return Stream.concat(
            recipesIn(recipeFolder().resolve(name), "").stream(),
            recipesIn(recipeFolder(), name + "-").stream())
        .toList();
  }

  private List<Path> recipesIn(Path folder, String start) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> name.startsWith(start))
        .map(folder::resolve)
        .filter(this::isRecipe)
        .toList();
  }

  /** An include has neither a recipe line nor a version in its name. */
  private boolean isRecipe(Path file) {
    String name = file.getFileName().toString();
    return file.startsWith(recipeFolder())
        && Files.isRegularFile(file)
        && (RecipeFiles.isEasyconfig(name)
            || (RecipeFiles.isGroovy(name)
                && (name.matches(".*-\\d.*") || RECIPE_LINE.matcher(text(file)).find())));
  }

  /** Empty for a file that is not text; loading it will say why. */
  private static String text(Path file) {
    try {
      return TextFiles.read(file, MOST_RECIPE_BYTES);
    } catch (Failure unreadable) {
      return "";
    }
  }
}
