package ladle.modulefile;

import ladle.model.Internal;
import ladle.model.ModuleNotes;
import ladle.model.Placement;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.RecipeFiles;
import ladle.model.Spot;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** A package with its module's place, whether or not it is installed yet. */
@Internal
public record Placed(Recipe recipe, Placement placement) {
  public static Placed of(Receipt receipt) {
    return new Placed(receipt.recipe(), receipt.placed());
  }

  /** What users load under the flat naming. */
  public static String flatName(Recipe recipe) {
    String own = recipe.moduleSpec().noted().name();
    return own == null ? recipe.module().toString() : own;
  }

  /** Whether loading its module opens that level, at least once something lies there. */
  public boolean opens(@Nullable String level) {
    return level != null && (level.equals(placement.at().opens()) || level.equals(spareLevel()));
  }

  /** The level in its own name, for what may serve as a toolchain and leads to no other. */
  @Nullable String spareLevel() {
    ModuleNotes notes = recipe.moduleSpec().noted();
    String own = Spot.levelOf(Toolchain.of(recipe.module()));
    boolean leadsOn =
        placement.at().opens() != null
            || placement.loads().stream().anyMatch(part -> part.opens() != null);
    boolean isEasyconfig = RecipeFiles.isEasyconfig(recipe.file());
    boolean mayBeNeeded =
        (isEasyconfig && (placement.kept() || notes.moduleClass() == null))
            || (notes.isOfClass("toolchain") && !leadsOn);
    return mayBeNeeded && !own.equals(placement.at().opens()) ? own : null;
  }
}
