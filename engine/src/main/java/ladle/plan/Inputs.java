package ladle.plan;

import java.util.List;
import ladle.catalog.Catalog;
import ladle.model.Attachment;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.Recipe;
import ladle.model.ShellWords;
import ladle.model.Source;

/** Gathers what a build needs besides its recipe, and notes what is lacking. */
final class Inputs {
  private Inputs() {}

  /** Returns the recipe's patches and files, and adds to {@code obstacles} what stops its build. */
  static List<Attachment> gather(Recipe recipe, Catalog catalog, List<String> obstacles) {
    obstacles.addAll(recipe.obstacles());
    if (!obstacles.isEmpty()) {
      return List.of();
    }
    for (Source source : recipe.sources()) {
      if (source.downloads().stream().noneMatch(Download::isVerifiable)) {
        obstacles.add(
            source.downloads().get(0).fileName()
                + " has no SHA-256 checksum; record one with: ladle checksum "
                + ShellWords.quote(recipe.file()));
      }
    }
    try {
      return catalog.attachments(recipe);
    } catch (Failure lacking) {
      obstacles.add(lacking.getMessage());
      return List.of();
    }
  }
}
