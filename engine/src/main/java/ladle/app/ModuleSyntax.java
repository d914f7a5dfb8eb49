package ladle.app;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import ladle.host.ModuleProgram;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Units;
import ladle.store.Store;

/** The language of the modules, and whether this host's tool can load it. */
@Internal
public final class ModuleSyntax {
  private final String named;
  private final Optional<Path> namedTool;
  private final Map<String, String> environment;
  private final Store store;

  public ModuleSyntax(
      String named, Optional<Path> namedTool, Map<String, String> environment, Store store) {
    this.named = named;
    this.namedTool = namedTool;
    this.environment = environment;
    this.store = store;
  }

  /** The one that was named, else one that this host's tool loads. */
  public String chosen() {
    if (!named.equals("auto")) {
      return named;
    }
    boolean tcl = tool().map(ModuleProgram::isEnvironmentModules).orElseGet(this::treeIsTcl);
    return tcl ? "tcl" : "lua";
  }

  /**
   * Under cron or sudo the site's tool may be out of sight, and the tree must keep its language.
   */
  private boolean treeIsTcl() {
    try {

      return store.installed().stream()
          .map(store::moduleFilesOf)
          .filter(files -> !files.isEmpty())
          .findFirst()
          .filter(files -> files.stream().noneMatch(ModuleSyntax::isLua))
          .isPresent();
    } catch (Failure unreadableTree) {
      return false;
    }
  }

  private static boolean isLua(Path file) {
    return file.toString().endsWith(".lua");
  }

  /** The warning, if this host's tool cannot load the modules that Ladle is told to write. */
  Optional<Failure> unloadable() {
    return chosen().equals("lua") && hasEnvironmentModules()
        ? Optional.of(
            Failure.work("module-syntax is lua, which this host's Environment Modules cannot load")
                .withFix("unset module-syntax, then run: ladle module --all --prune"))
        : Optional.empty();
  }

  /** The same for installations that have nothing but Lua modules. */
  Optional<Failure> luaLeftOver(String placeFlags) {
    if (!hasEnvironmentModules()) {
      return Optional.empty();
    }
    long count;
    try {

      count =
          store.installed().stream()
              .map(store::moduleFilesOf)
              .filter(files -> !files.isEmpty())
              .filter(files -> files.stream().allMatch(ModuleSyntax::isLua))
              .count();
    } catch (Failure unreadableTree) {
      return Optional.empty(); // That is a problem of its own, which must still be shown.
    }
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Failure.work("Environment Modules cannot load " + Units.count(count, "Lua module"))
                .withFix("ladle module --all --prune" + placeFlags));
  }

  private boolean hasEnvironmentModules() {
    return tool().filter(ModuleProgram::isEnvironmentModules).isPresent();
  }

  private Optional<Path> tool() {
    return ModuleProgram.candidates(namedTool, environment).findFirst();
  }
}
