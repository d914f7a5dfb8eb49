package ladle.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What went into a recipe.
 *
 * @param variables the names of the caller's variables that it read
 * @param kinds those that ran, each after the ones that it extends
 * @param toolchains the toolchains' files that gave its variables, in the same order
 * @param steps the names of the kinds that shaped each step
 * @param standIn the Groovy recipe that builds a .eb file in place of its easyblock
 * @param gpus the vendors whose GPUs on the target it looked at
 * @param texts each file that it read and that Ladle does not ship, by path. With them a later
 *     Ladle can tell a site's edits from its own changes.
 */
@Internal
public record Provenance(
    List<String> variables,
    List<Definition> kinds,
    List<Definition> toolchains,
    Map<String, List<String>> steps,
    @Nullable String standIn,
    List<GpuVendor> gpus,
    Map<String, String> texts) {
  /** The option by which a .eb file takes a shipped stand-in although it has a kind. */
  public static final String STAND_IN = "standIn";

  public static final Provenance NONE =
      new Provenance(List.of(), List.of(), List.of(), Map.of(), null);

  /** A kind or a toolchain. It raises its {@code revision} when older builds are wrong. */
  public record Definition(String name, String file, int revision) {}

  public Provenance(
      List<String> variables,
      List<Definition> kinds,
      List<Definition> toolchains,
      Map<String, List<String>> steps,
      @Nullable String standIn) {
    this(variables, kinds, toolchains, steps, standIn, List.of(), Map.of());
  }

  public Provenance having(List<GpuVendor> gpusRead, Map<String, String> textsRead) {
    return new Provenance(variables, kinds, toolchains, steps, standIn, gpusRead, textsRead);
  }

  /** Its kinds, then its toolchains. */
  public List<Definition> definitions() {
    List<Definition> all = new ArrayList<>(kinds);
    all.addAll(toolchains);
    return all;
  }
}
