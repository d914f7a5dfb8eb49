package ladle.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.catalog.Catalog;
import ladle.model.Attachment;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Release;
import ladle.model.Sha256;

/** Finds today's form of the recipe that an installation was made from. */
public final class CurrentRecipes {
  /** recipes/NAME/FILE, which stays the same when a recipe tree is moved or upgraded. */
  private static final int TREE_DEPTH = 3;

  private final Catalog catalog;

  private final List<Path> siteFolders;
  private final Map<ModuleName, Path> named;
  private final Map<ModuleName, PlannedBuild> planned;

  /**
   * Prefers, to the file that was installed from, a {@code named} one and then one in {@code
   * siteFolders}: both are how a user points at an edited copy.
   */
  public CurrentRecipes(Catalog catalog, List<Path> siteFolders, Map<ModuleName, Path> named) {
    this(catalog, siteFolders, named, Map.of());
  }

  private CurrentRecipes(
      Catalog catalog,
      List<Path> siteFolders,
      Map<ModuleName, Path> named,
      Map<ModuleName, PlannedBuild> planned) {
    this.planned = planned;
    this.catalog = catalog;
    this.siteFolders = siteFolders;
    this.named = named;
  }

  /** One that takes these builds' recipes for today's. */
  CurrentRecipes knowing(Map<ModuleName, PlannedBuild> builds) {
    return new CurrentRecipes(catalog, siteFolders, named, builds);
  }

  /** Evaluated as at the install. Absent if the recipe is gone, or now gives another module. */
  Optional<Recipe> of(Receipt receipt) {
    PlannedBuild known = planned.get(receipt.module());
    if (known != null) {
      return Optional.of(known.recipe());
    }
    return fileOf(receipt)
        .map(file -> catalog.load(file, receipt.requestAgain()))
        .filter(recipe -> recipe.module().equals(receipt.module()));
  }

  /**
   * What today's Ladle makes of the site's files as they were; absent if they no longer evaluate.
   */
  Optional<Recipe> asWritten(Receipt receipt) {
    Map<String, String> texts = receipt.recipe().origins().texts();
    Path file = Path.of(receipt.recipe().file());
    if (!texts.containsKey(file.toString())) {
      int count = file.getNameCount();
      file = Release.recipes().resolve(file.subpath(count - 2, count));
    }
    try {
      return Optional.of(catalog.asItWas(texts).load(file, receipt.requestAgain()));
    } catch (Failure mistake) {
      return Optional.empty();
    }
  }

  /** Where one of a recipe's patches or own files lies, if it is still there and has changed. */
  Optional<Path> changedFile(Recipe recipe, Attachment old) {
    PlannedBuild known = planned.get(recipe.module());
    if (known != null
        && known.attachments().stream()
            .anyMatch(
                file -> file.sha256().equals(old.sha256()) && file.name().equals(old.name()))) {
      return Optional.empty();
    }
    try {
      Path file = catalog.patchFile(recipe, old.name());
      return Sha256.of(file).equals(old.sha256()) ? Optional.empty() : Optional.of(file);
    } catch (IOException | Failure gone) {
      return Optional.empty();
    }
  }

  /** Absent if the recipe is gone. */
  @Internal
  public Optional<Path> fileOf(Receipt receipt) {
    if (named.containsKey(receipt.module())) {
      return Optional.of(named.get(receipt.module()));
    }
    Path original = Path.of(receipt.recipe().file());
    if (RecipeFiles.isToolchain(original.toString())) {
      return catalog.findModule(receipt.module()).map(Catalog.Match::file);
    }
    boolean stillThere = original.toFile().isFile();
    if (stillThere && (siteFolders.isEmpty() || original.startsWith(siteFolders.get(0)))) {
      return Optional.of(original);
    }
    // Another recipe of the same name, such as a shipped one, is no edit of a private one.
    return catalog
        .find(String.valueOf(original.getFileName()), null)
        .filter(
            file ->
                siteFolders.stream().anyMatch(file::startsWith)
                    || (!stillThere && endsAlike(file, original)))
        .or(() -> stillThere ? Optional.of(original) : Optional.empty());
  }

  private static boolean endsAlike(Path one, Path other) {
    int count = one.getNameCount();
    return other.endsWith(one.subpath(Math.max(0, count - TREE_DEPTH), count));
  }
}
