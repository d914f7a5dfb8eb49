package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.host.ModuleProgram;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.TextFiles;
import ladle.model.Units;
import ladle.modulefile.ModuleEnvironment;
import ladle.modulefile.ModuleStyle;
import ladle.modulefile.ModuleTree;
import ladle.modulefile.ModuleWriter;
import ladle.modulefile.SpiderCache;
import ladle.settings.ModuleSettings;
import ladle.settings.Settings;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Builds what writes Ladle's modules and reads everyone else's. */
final class ModuleWiring {
  private static final int LARGEST_SITE_CODE = 1 << 20;

  private ModuleWiring() {}

  static ModuleWriter writer(Wiring wiring) {
    Settings settings = wiring.settings();
    boolean tcl = syntax(wiring).equals("tcl");
    ModuleStyle style =
        new ModuleStyle(
            tcl,
            settings.get(ModuleSettings.FILTER_ENV),
            settings.get(ModuleSettings.DEFAULTS),
            settings.get(ModuleSettings.HIDDEN),
            siteCode(settings.get(ModuleSettings.HEADERS), tcl),
            siteCode(settings.get(ModuleSettings.FOOTERS), tcl));
    Optional<SpiderCache.Place> cache =
        settings
            .get(ModuleSettings.SPIDER_CACHE)
            .map(
                folder ->
                    new SpiderCache.Place(
                        folder,
                        settings
                            .get(ModuleSettings.SPIDER_TIMESTAMP)
                            .orElse(folder.resolve("timestamp"))));
    return new ModuleWriter(
        tree(wiring),
        style,
        new SpiderCache(
            cache, settings.get(ModuleSettings.MODULE_TOOL), wiring.environment(), wiring.events()),
        StoreWiring.sharing(wiring));
  }

  /** The language of the modules: the one that was named, else one that this host's tool loads. */
  static String syntax(Wiring wiring) {
    String named = wiring.settings().get(ModuleSettings.SYNTAX);
    if (!named.equals("auto")) {
      return named;
    }
    boolean tcl =
        tool(wiring).map(ModuleProgram::isEnvironmentModules).orElseGet(() -> treeIsTcl(wiring));
    return tcl ? "tcl" : "lua";
  }

  /**
   * Under cron or sudo the site's tool may be out of sight, and the tree must keep its language.
   */
  private static boolean treeIsTcl(Wiring wiring) {
    try {
      Store store = StoreWiring.store(wiring);
      return store.installed().stream()
          .map(store::moduleFilesOf)
          .filter(files -> !files.isEmpty())
          .findFirst()
          .filter(files -> files.stream().noneMatch(ModuleWiring::isLua))
          .isPresent();
    } catch (Failure unreadableTree) {
      return false;
    }
  }

  private static boolean isLua(Path file) {
    return file.toString().endsWith(".lua");
  }

  /** The warning, if this host's tool cannot load the modules that Ladle is told to write. */
  static Optional<Failure> wrongSyntax(Wiring wiring) {
    return syntax(wiring).equals("lua") && hasEnvironmentModules(wiring)
        ? Optional.of(
            Failure.work("module-syntax is lua, which this host's Environment Modules cannot load")
                .withFix("unset module-syntax, then run: ladle module --all --prune"))
        : Optional.empty();
  }

  /** The same for installations that have nothing but Lua modules. */
  static Optional<Failure> luaLeftOver(Wiring wiring) {
    if (!hasEnvironmentModules(wiring)) {
      return Optional.empty();
    }
    long count;
    try {
      Store store = StoreWiring.store(wiring);
      count =
          store.installed().stream()
              .map(store::moduleFilesOf)
              .filter(files -> !files.isEmpty())
              .filter(files -> files.stream().allMatch(ModuleWiring::isLua))
              .count();
    } catch (Failure unreadableTree) {
      return Optional.empty(); // That is a problem of its own, which must still be shown.
    }
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Failure.work("Environment Modules cannot load " + Units.count(count, "Lua module"))
                .withFix("ladle module --all --prune" + InstallOutput.placeFlags(wiring)));
  }

  private static boolean hasEnvironmentModules(Wiring wiring) {
    return tool(wiring).filter(ModuleProgram::isEnvironmentModules).isPresent();
  }

  private static Optional<Path> tool(Wiring wiring) {
    return ModuleProgram.candidates(
            wiring.settings().get(ModuleSettings.MODULE_TOOL), wiring.environment())
        .findFirst();
  }

  static ForeignModules foreign(Wiring wiring) {
    Settings settings = wiring.settings();
    return new ForeignModules(
        wiring.layout().modules(),
        wiring.environment(),
        settings.get(ModuleSettings.MODULE_TOOL),
        settings.get(ModuleSettings.EXTERNAL_ROOTS),
        ModuleEnvironment::rootVariable);
  }

  /** Finishes an install: what was installed with other settings may lack a module in this tree. */
  static void published(Wiring wiring, List<Receipt> receipts, Set<ModuleName> built) {
    ModuleWriter writer = wiring.modules();
    List<Receipt> changed = new ArrayList<>();
    for (Receipt receipt : receipts) {
      if (!Files.exists(writer.fileOf(receipt))) {
        wiring.store().writeModules(receipt, writer.render(receipt));
        wiring.events().notice("wrote the missing module " + writer.fileOf(receipt));
        changed.add(receipt);
      } else if (built.contains(receipt.module())) {
        changed.add(receipt);
      }
    }
    writer.published(changed);
    wrongSyntax(wiring).ifPresent(warning -> wiring.events().warn(warning.getMessage()));
  }

  private static ModuleTree tree(Wiring wiring) {
    return new ModuleTree(
        wiring.layout().modules(),
        wiring.settings().get(ModuleSettings.NAMING).equals("hierarchical"));
  }

  private static String siteCode(List<Path> files, boolean tcl) {
    String otherSyntax = tcl ? ".lua" : ".tcl";
    return files.stream()
        .filter(file -> !file.toString().toLowerCase(Locale.ROOT).endsWith(otherSyntax))
        .map(file -> TextFiles.read(file, LARGEST_SITE_CODE).strip())
        .collect(Collectors.joining("\n"));
  }
}
