package ladle.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recipe's own part of its module.
 *
 * @param searchPaths whether the usual folders that were installed enter PATH and its kin
 * @param aliases shell aliases, by name
 * @param extensions bundled packages, as NAME/VERSION
 * @param aliasOf set when this name only stands for another module, as Java/21 for Java/21.0.8
 * @param luaFooter code, not text, that ends a Lua module; likewise {@code tclFooter}
 * @param notes absent if there are none
 */
public record ModuleSpec(
    List<Action.Env> environment,
    boolean searchPaths,
    @Nullable String family,
    @Nullable String loadMessage,
    boolean hidden,
    boolean isDefault,
    List<String> conflicts,
    Map<String, String> aliases,
    List<String> extensions,
    @Nullable ModuleName aliasOf,
    String luaFooter,
    String tclFooter,
    @Internal @Nullable ModuleNotes notes) {
  public static final ModuleSpec PLAIN =
      new ModuleSpec(
          List.of(), true, null, null, false, false, List.of(), Map.of(), List.of(), null, "", "");

  public ModuleSpec(
      List<Action.Env> environment,
      boolean searchPaths,
      @Nullable String family,
      @Nullable String loadMessage,
      boolean hidden,
      boolean isDefault,
      List<String> conflicts,
      Map<String, String> aliases,
      List<String> extensions,
      @Nullable ModuleName aliasOf,
      String luaFooter,
      String tclFooter) {
    this(
        environment,
        searchPaths,
        family,
        loadMessage,
        hidden,
        isDefault,
        conflicts,
        aliases,
        extensions,
        aliasOf,
        luaFooter,
        tclFooter,
        null);
  }

  @Internal
  public ModuleNotes noted() {
    return notes == null ? ModuleNotes.NONE : notes;
  }

  @Internal
  public ModuleSpec withNotes(ModuleNotes others) {
    return new ModuleSpec(
        environment,
        searchPaths,
        family,
        loadMessage,
        hidden,
        isDefault,
        conflicts,
        aliases,
        extensions,
        aliasOf,
        luaFooter,
        tclFooter,
        others.isEmpty() ? null : others);
  }

  @Internal
  public ModuleSpec withEnvironment(List<Action.Env> changes) {
    return new ModuleSpec(
        changes,
        searchPaths,
        family,
        loadMessage,
        hidden,
        isDefault,
        conflicts,
        aliases,
        extensions,
        aliasOf,
        luaFooter,
        tclFooter,
        notes);
  }

  @Internal
  public ModuleSpec asHidden() {
    return new ModuleSpec(
        environment,
        searchPaths,
        family,
        loadMessage,
        true,
        isDefault,
        conflicts,
        aliases,
        extensions,
        aliasOf,
        luaFooter,
        tclFooter,
        notes);
  }
}
