package ladle.modulefile;

import java.util.List;
import ladle.model.Recipe;

/**
 * A site's choices about what its modules say.
 *
 * @param filtered variables that modules leave alone
 * @param defaults the NAME/VERSION that each bare name loads, whatever recipes say
 * @param hidden names, with or without a version
 * @param header code that starts every module, as {@code footer} ends it
 */
public record ModuleStyle(
    boolean tcl,
    List<String> filtered,
    List<String> defaults,
    List<String> hidden,
    String header,
    String footer) {
  Syntax syntax() {
    return tcl ? new Tcl() : new Lua();
  }

  boolean isDefault(Recipe recipe) {
    String anyVersion = recipe.name() + "/";
    for (String chosen : defaults) {
      if (chosen.regionMatches(true, 0, anyVersion, 0, anyVersion.length())) {
        return names(defaults, recipe.module().toString());
      }
    }
    return recipe.moduleSpec().isDefault();
  }

  boolean isHidden(Recipe recipe) {
    return recipe.moduleSpec().hidden()
        || names(hidden, recipe.name())
        || names(hidden, recipe.module().toString());
  }

  private static boolean names(List<String> words, String name) {
    return words.stream().anyMatch(name::equalsIgnoreCase);
  }
}
