package ladle.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Action;
import ladle.model.CompilerCommands;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Release;
import ladle.model.Ruled;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/**
 * What a toolchain's file says, for one version and one set of options.
 *
 * @param below its direct subtoolchains in the order in which they are tried, each with the version
 *     that it usually has, or empty text if there is no custom; null if the file does not say
 * @param parents the toolchains that it extends itself
 * @param parts the package that gives each of compiler, mpi, blas and fft, as far as it has them
 * @param modules what its module loads, before the site's policy; empty if another file tells
 * @param environment what .eb files count on beyond the engine's own variables
 */
@Internal
public record ToolchainFacts(
    @Nullable Map<String, String> below,
    List<String> parents,
    Map<String, String> parts,
    @Nullable CompilerCommands compilers,
    List<Dependency> modules,
    List<Action.Env> environment,
    List<String> obstacles,
    List<Provenance.Definition> files,
    List<Ruled.Mark> marks) {

  /** The obstacle to compiling with a toolchain that has no file, or none that names a compiler. */
  public static String unknown(Toolchain toolchain) {
    return "Ladle does not know the compilers of the toolchain "
        + toolchain.name()
        + "; name them in "
        + fileFor(toolchain);
  }

  public static String fileFor(Toolchain toolchain) {
    return "toolchains/" + toolchain.name() + ".groovy, in a folder of recipes";
  }

  /**
   * The toolchain whose compilers a recipe has: its own, or for a module that only loads others,
   * the one that this module may be.
   */
  public static Optional<Toolchain> servingFor(Recipe.Builder recipe, boolean compiles) {
    if (!recipe.toolchain.isSystem()) {
      return Optional.of(recipe.toolchain);
    }
    return compiles || !recipe.sources.isEmpty()
        ? Optional.empty()
        : Optional.of(new Toolchain(recipe.name, recipe.version + recipe.suffix));
  }

  /** Whether the site wrote none of its files. */
  public boolean isShipped() {
    return files.stream().allMatch(file -> Release.ships(Path.of(file.file())));
  }
}
