package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A module as a hierarchy has it.
 *
 * @param module the flat name of one of Ladle's installations; null for a module of someone else's
 * @param tree the top of the hierarchy in which the latter was found, if it was found in one
 * @param level its folder below the top, such as Compiler/GCC/14.2.0; empty outside a hierarchy
 * @param name what users load
 * @param opens the level that loading it opens
 */
@Internal
public record Spot(
    @Nullable ModuleName module,
    @Nullable String tree,
    String level,
    String name,
    @Nullable String opens) {
  public static final String CORE = "Core";
  public static final String COMPILER = "Compiler";
  public static final String MPI = "MPI";
  public static final String TOOLCHAIN = "Toolchain";

  /** The folders that lie beside Core. */
  public static final List<String> BRANCHES = List.of(COMPILER, MPI, TOOLCHAIN);

  /** A module that is loaded by this name at any level. */
  public static Spot outside(String name) {
    return new Spot(null, null, "", name, null);
  }

  /** The level that is named after a toolchain. Release 0.1 knew no others. */
  public static String levelOf(Toolchain toolchain) {
    return toolchain.isSystem() ? CORE : COMPILER + "/" + toolchain;
  }

  /** In a hierarchy, a version does not repeat the toolchain. */
  public static String nameOf(ModuleName module, Toolchain toolchain) {
    String label = "-" + toolchain.name() + "-" + toolchain.version();
    String version = module.version();
    int at = toolchain.isSystem() ? -1 : version.indexOf(label);
    return at < 0
        ? module.toString()
        : module.name() + "/" + version.substring(0, at) + version.substring(at + label.length());
  }

  public String path() {
    return level + "/" + name;
  }

  public boolean isInCore() {
    return level.equals(CORE);
  }

  public Spot opening(@Nullable String other) {
    return new Spot(module, tree, level, name, other);
  }
}
