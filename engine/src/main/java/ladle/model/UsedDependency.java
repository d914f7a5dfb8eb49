package ladle.model;

import org.jspecify.annotations.Nullable;

/**
 * A dependency as a build found it.
 *
 * @param module its flat name; for an external module, the name that the site gives it
 * @param root empty for an external module whose root is not known
 * @param buildId of its receipt, if Ladle installed it
 * @param toolchain the one it was built with, which places it in a module hierarchy
 * @param isCompiler whether it opens a level of a module hierarchy
 * @param asked the digest of what was asked of it, if that is known
 */
public record UsedDependency(
    String name,
    String module,
    Dependency.Role role,
    Origin origin,
    String root,
    @Nullable String buildId,
    Toolchain toolchain,
    boolean isCompiler,
    @Internal @Nullable Sha256 asked) {
  public UsedDependency(
      String name,
      String module,
      Dependency.Role role,
      Origin origin,
      String root,
      @Nullable String buildId,
      Toolchain toolchain,
      boolean isCompiler) {
    this(name, module, role, origin, root, buildId, toolchain, isCompiler, null);
  }

  /** Who installed a dependency. */
  public enum Origin {
    LADLE,
    FOREIGN,
    EXTERNAL
  }
}
