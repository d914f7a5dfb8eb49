package ladle.model;

import java.nio.file.Path;

/** Where a site keeps things. All paths are absolute; {@code modules} is for {@code module use}. */
public record Layout(Path software, Path modules, Path sources, Path build, Path state) {
  @Internal public static final String RESTRICTED = "restricted";

  public static Layout under(Path prefix) {
    return new Layout(
        prefix.resolve("software"),
        prefix.resolve("modules/all"),
        prefix.resolve("sources"),
        prefix.resolve("build"),
        prefix.resolve("state"));
  }

  public Path prefixOf(ModuleName module) {
    return software.resolve(module.toString());
  }

  /**
   * Where a recipe installs. A restricted package gets a prefix inside its closed folder, so that
   * its installer may widen, remove and remake the prefix without opening anything.
   */
  @Internal
  public Path installPrefixOf(Recipe recipe) {
    Path folder = prefixOf(recipe.module());
    return recipe.ruled().group() == null ? folder : folder.resolve(RESTRICTED);
  }

  public Path buildFolderOf(ModuleName module) {
    return build.resolve(module.toString());
  }
}
