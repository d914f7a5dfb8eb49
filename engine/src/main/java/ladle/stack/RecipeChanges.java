package ladle.stack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import ladle.model.Attachment;
import ladle.model.Download;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Value;

/** How a recipe differs from the one that an installation was made from. */
final class RecipeChanges {
  private final Receipt receipt;
  private final Recipe then;
  private final Recipe now;
  private final CurrentRecipes recipes;

  RecipeChanges(Receipt receipt, Recipe now, CurrentRecipes recipes) {
    this.receipt = receipt;
    this.then = receipt.recipe();
    this.now = now;
    this.recipes = recipes;
  }

  /** Whether there is an edit that regenerating the module takes. */
  boolean touchModule() {
    return !then.about().equals(now.about()) || !then.moduleSpec().equals(now.moduleSpec());
  }

  /** The installed recipe with that edit, and no other. */
  Recipe withModuleEdit() {
    Recipe.Builder edited = then.toBuilder();
    edited.about = now.about();
    edited.moduleSpec = now.moduleSpec();
    return edited.build();
  }

  /** What only a rebuild can take, each as a clause. */
  List<String> needingRebuild() {
    List<String> changes = new ArrayList<>();
    if (!sameSources()) {
      changes.add("its sources changed");
    }
    if (!then.patches().equals(now.patches())) {
      changes.add("its list of patches changed");
    }
    for (Attachment file : receipt.build().attachments()) {
      if (entersBuild(file.name())
          && recipes
              .digestOf(now, file.name())
              .filter(digest -> !digest.equals(file.sha256()))
              .isPresent()) {
        changes.add(file.name() + " changed");
      }
    }
    if (!then.dependencies().equals(now.dependencies())) {
      changes.add("its list of dependencies changed");
    }
    if (!then.steps().equals(now.steps())
        || !then.environment().equals(now.environment())
        || !then.conventions().equals(now.conventions())
        || !Objects.equals(then.compilers(), now.compilers())) {
      changes.add("its build steps changed");
    }
    return changes;
  }

  /** A new URL or a new alternative changes nothing, as long as the same bytes are accepted. */
  private boolean sameSources() {
    boolean same = then.sources().size() == now.sources().size();
    for (int i = 0; same && i < then.sources().size(); i++) {
      Source old = then.sources().get(i);
      Source source = now.sources().get(i);
      same =
          old.name().equals(source.name())
              && old.into().equals(source.into())
              && old.unpack() == source.unpack()
              && old.downloads().stream()
                  .filter(this::wasUsed)
                  .allMatch(
                      used ->
                          source.downloads().stream()
                              .anyMatch(download -> sameContent(used, download)));
    }
    return same;
  }

  private boolean wasUsed(Download download) {
    return receipt.adopted()
        || receipt.sources().stream().anyMatch(used -> used.fileName().equals(download.fileName()));
  }

  private static boolean sameContent(Download old, Download download) {
    return (old.checksums().isEmpty()
            || !Collections.disjoint(old.checksums(), download.checksums()))
        && Objects.equals(old.git(), download.git())
        && old.patches().equals(download.patches());
  }

  /** A test program that only the checks use is no reason to rebuild. */
  private boolean entersBuild(String name) {
    return now.allPatches().stream().anyMatch(patch -> patch.name().equals(name))
        || now.steps().stream()
            .flatMap(step -> step.actions().stream())
            .flatMap(action -> action.values().stream())
            .flatMap(Value::refs)
            .anyMatch(ref -> ref instanceof Value.RecipeFile file && file.name().equals(name));
  }
}
