package ladle.model;

/**
 * Says that EasyBuild builds a file in place of a kind.
 *
 * @param program the path of its eb
 * @param reason the obstacle that Ladle's own build would have
 */
@Internal
public record Handover(String program, String reason) {
  /** The option by which an installation is evaluated again for the program that built it. */
  public static final String OPTION = "easybuildProgram";

  /** The step that runs the program. It names the host's paths, and so is not {@link Asked}. */
  public static final String STEP = "easybuild";

  /** The captured text of the module that the program wrote, in Tcl. */
  public static final String MODULE = "easybuild-module";

  /** In the build folder: the dependencies' modules, under the names that the program expects. */
  public static final String MODULES_OF_NEEDS = "modules-of-needs";

  /** Beside that: a link to the tree's own modules, among which other tools' may lie. */
  public static final String MODULES_OF_TREE = "modules-of-tree";
}
