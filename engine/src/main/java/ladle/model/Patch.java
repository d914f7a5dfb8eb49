package ladle.model;

import org.jspecify.annotations.Nullable;

/**
 * A diff for one source. Its bytes are the {@link Attachment} of the same name.
 *
 * @param directory where it applies, relative to the source's root; "." for the root
 * @param level leading folders to strip from its paths; found by trying when absent
 * @param sha256 the digest that the recipe itself states, if any
 * @param byStep the engine does not apply it: a step reads it as a {@link Value.RecipeFile}
 * @param keptWith another package, among whose recipes it lies
 */
public record Patch(
    String name,
    String source,
    String directory,
    @Nullable Integer level,
    @Nullable Sha256 sha256,
    boolean byStep,
    @Internal @Nullable String keptWith) {
  public Patch {
    Names.requireInside("a patch's name", name);
  }

  public Patch(
      String name,
      String source,
      String directory,
      @Nullable Integer level,
      @Nullable Sha256 sha256) {
    this(name, source, directory, level, sha256, false);
  }

  public Patch(
      String name,
      String source,
      String directory,
      @Nullable Integer level,
      @Nullable Sha256 sha256,
      boolean byStep) {
    this(name, source, directory, level, sha256, byStep, null);
  }
}
