package ladle.catalog;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import ladle.model.Internal;
import ladle.model.ModuleName;

/**
 * What one reading asked of the folders of recipes, so that a kept result can be checked against
 * them.
 */
@Internal
public final class Lookups {
  private final RecipeIndex index;
  private final Set<String> absent = new TreeSet<>();
  private final Set<String> read = new TreeSet<>();
  private boolean complete = true;

  Lookups(RecipeIndex index) {
    this.index = index;
  }

  /** One that is there becomes a dependency, and is checked as such. */
  public boolean hasFile(ModuleName module) {
    boolean found = index.easyconfigOf(module).isPresent();
    if (!found) {
      absent.add(RecipeIndex.easyconfigName(module));
    }
    return found;
  }

  /** The text of this module's file counts, or its absence. */
  public void noteRead(ModuleName module) {
    read.add(RecipeIndex.easyconfigName(module));
  }

  /** Something else counts too, such as what is installed. */
  public void noteOther() {
    complete = false;
  }

  boolean areAll() {
    return complete;
  }

  List<String> absent() {
    return List.copyOf(absent);
  }

  List<String> read() {
    return List.copyOf(read);
  }
}
