package ladle.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What went into a recipe.
 *
 * @param variables the names of the caller's variables that it read
 * @param kinds those that ran, each after the ones that it extends
 * @param toolchains the toolchains' files that gave its variables, in the same order
 * @param compilers absent unless its toolchain's file names them
 * @param steps the names of the kinds that shaped each step
 * @param standIn the Groovy recipe that builds a .eb file in place of its easyblock
 * @param hiddenNeeds the dependencies whose modules it wants hidden, by name
 * @param policy absent where no rule reached it
 * @param gpus the vendors whose GPUs on the target it looked at
 * @param texts each file that it read and that Ladle does not ship, by path. With them a later
 *     Ladle can tell a site's edits from its own changes.
 * @param sandbox absent unless it asks for more than the sandbox gives
 * @param handover absent unless EasyBuild builds it
 */
@Internal
public record Provenance(
    List<String> variables,
    List<Definition> kinds,
    List<Definition> toolchains,
    @Nullable CompilerCommands compilers,
    Map<String, List<String>> steps,
    @Nullable String standIn,
    List<String> hiddenNeeds,
    @Nullable Ruled policy,
    List<GpuVendor> gpus,
    Map<String, String> texts,
    @Nullable Allowances sandbox,
    @Nullable Handover handover) {
  /** The option by which a .eb file takes a shipped stand-in although it has a kind. */
  public static final String STAND_IN = "standIn";

  /** The option by which a dependent hides any recipe's module. */
  public static final String HIDDEN = "hiddenModule";

  public static final Provenance NONE =
      new Provenance(
          List.of(), List.of(), List.of(), null, Map.of(), null, List.of(), null, List.of(),
          Map.of(), null, null);

  /** A kind or a toolchain. It raises its {@code revision} when older builds are wrong. */
  public record Definition(String name, String file, int revision) {}

  /** Its components, to be changed. */
  public static final class Edit {
    public List<String> variables;
    public List<Definition> kinds;
    public List<Definition> toolchains;
    public @Nullable CompilerCommands compilers;
    public Map<String, List<String>> steps;
    public @Nullable String standIn;
    public List<String> hiddenNeeds;
    public @Nullable Ruled policy;
    public List<GpuVendor> gpus;
    public Map<String, String> texts;
    public Allowances sandbox;
    public @Nullable Handover handover;

    private Edit(Provenance from) {
      variables = from.variables;
      kinds = from.kinds;
      toolchains = from.toolchains;
      compilers = from.compilers;
      steps = from.steps;
      standIn = from.standIn;
      hiddenNeeds = from.hiddenNeeds;
      policy = from.policy;
      gpus = from.gpus;
      texts = from.texts;
      sandbox = from.allowances();
      handover = from.handover;
    }
  }

  public Provenance with(Consumer<Edit> change) {
    Edit edit = new Edit(this);
    change.accept(edit);
    return new Provenance(
        edit.variables,
        edit.kinds,
        edit.toolchains,
        edit.compilers,
        edit.steps,
        edit.standIn,
        edit.hiddenNeeds,
        edit.policy,
        edit.gpus,
        edit.texts,
        edit.sandbox.isEmpty() ? null : edit.sandbox,
        edit.handover);
  }

  /** Its kinds, then its toolchains. */
  public List<Definition> definitions() {
    List<Definition> all = new ArrayList<>(kinds);
    all.addAll(toolchains);
    return all;
  }

  public Allowances allowances() {
    return sandbox == null ? Allowances.NONE : sandbox;
  }
}
