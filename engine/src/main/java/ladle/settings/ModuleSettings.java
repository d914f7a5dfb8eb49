package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Internal;

/** How module files are written and found. */
public final class ModuleSettings {
  public static final Setting<String> SYNTAX =
      Setting.choice(
          "module-syntax",
          List.of("auto", "lua", "tcl"),
          "The language of module files (default: auto, which is tcl for Environment Modules, else lua).");
  public static final Setting<String> NAMING =
      Setting.choice(
          "naming",
          List.of("flat", "hierarchical"),
          "How modules are named and arranged (default: flat).");

  @Internal
  public static final Setting<Boolean> CLASSES =
      Setting.toggle(
          "module-classes", false, "Link each module of a flat tree into a folder for its class.");

  public static final Setting<List<String>> FILTER_ENV =
      Setting.words(
          "filter-env", "NAME", "A variable that modules leave alone, such as LD_LIBRARY_PATH.");
  public static final Setting<List<String>> DEFAULTS =
      Setting.words("default-modules", "NAME/VERSION", "The version that a bare name loads.")
          .withFlags("--default-module");
  public static final Setting<List<String>> HIDDEN =
      Setting.words("hidden-modules", "NAME[/VERSION]", "A module that module avail does not show.")
          .withFlags("--hidden-module");
  public static final Setting<List<Path>> HEADERS =
      Setting.paths(
          "module-header",
          "FILE",
          "Code that starts every module (only Lua's if FILE.lua, Tcl's if FILE.tcl).");
  public static final Setting<List<Path>> FOOTERS =
      Setting.paths(
          "module-footer", "FILE", "Code that ends every module, chosen as the header is.");
  public static final Setting<Optional<Path>> SPIDER_CACHE =
      Setting.path("spider-cache", "DIR", "Lmod's system cache, to refresh after each change.");
  public static final Setting<Optional<Path>> SPIDER_TIMESTAMP =
      Setting.path(
          "spider-timestamp", "FILE", "That cache's timestamp file (default: DIR/timestamp).");
  public static final Setting<Map<String, String>> EXTERNAL_ROOTS =
      Setting.table(
              "external-roots",
              "MODULE=ROOT",
              "An external module's root: a folder, or a variable that it sets.")
          .withFlags("--external-root");
  public static final Setting<Optional<Path>> MODULE_TOOL =
      Setting.path(
          "module-tool",
          "FILE",
          "The lmod or modulecmd that loads modules (default: the shell's).");

  public static final List<Setting<?>> ALL =
      List.of(
          SYNTAX,
          NAMING,
          CLASSES,
          FILTER_ENV,
          DEFAULTS,
          HIDDEN,
          HEADERS,
          FOOTERS,
          SPIDER_CACHE,
          SPIDER_TIMESTAMP,
          EXTERNAL_ROOTS,
          MODULE_TOOL);

  private ModuleSettings() {}
}
