package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import ladle.app.Cluster;
import ladle.app.Explaining;
import ladle.app.Launch;
import ladle.app.ModuleSyntax;
import ladle.app.Reporting;
import ladle.binary.Caches;
import ladle.build.Builder;
import ladle.catalog.Catalog;
import ladle.dsl.GroovyReader;
import ladle.easyconfig.EasyconfigReader;
import ladle.fetch.Fetcher;
import ladle.host.HostFacts;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.modulefile.ModuleEnvironment;
import ladle.modulefile.ModuleTree;
import ladle.modulefile.ModuleWriter;
import ladle.modulefile.SpiderCache;
import ladle.schedule.slurm.Batches;
import ladle.settings.DoctorSettings;
import ladle.settings.FetchSettings;
import ladle.settings.ModuleSettings;
import ladle.settings.Settings;
import ladle.settings.StoreSettings;
import ladle.store.ForeignModules;
import ladle.store.Store;
import ladle.store.Tree;
import org.jspecify.annotations.Nullable;

/**
 * The collaborators that all of a command's uses share. Each is made when it is first asked for.
 */
final class SharedParts {
  private final Launch launch;
  private final Settings settings;
  private final Layout layout;
  private final HostFacts host;
  private final Policies policies;
  private final Events events;
  private final Map<Class<?>, Object> made = new HashMap<>();
  private @Nullable Failure unusableTree;

  SharedParts(Launch launch, Settings settings, HostFacts host, Policies policies, Events events) {
    this.launch = launch;
    this.settings = settings;
    this.layout = settings.layout();
    this.host = host;
    this.policies = policies;
    this.events = events;
  }

  /** Puts right what a killed Ladle left. A tree that cannot be used stops only what needs it. */
  void recover() {
    try {
      uncheckedStore().recover();
    } catch (Failure failure) {
      unusableTree = failure;
    }
  }

  Explaining explaining() {
    return new Explaining(settings.get(DoctorSettings.RULES), this::catalog, events);
  }

  Reporting reporting() {
    return once(
        Reporting.class, () -> new Reporting(settings, launch, host, policies.sharing(), events));
  }

  Catalog catalog() {
    return once(
        Catalog.class,
        () ->
            new Catalog(
                    policies.recipeFolders(),
                    new GroovyReader(),
                    new EasyconfigReader(launch.environment(), this::hasModule, events),
                    settings.cache().resolve("recipes"))
                .under(policies.sitePolicy()));
  }

  Store store() {
    if (unusableTree != null) {
      throw unusableTree;
    }
    return uncheckedStore();
  }

  private Store uncheckedStore() {
    return once(
        Store.class,
        () ->
            new Store(
                layout,
                policies.sharing(),
                settings.get(StoreSettings.READ_ONLY),
                settings.get(StoreSettings.ROLLBACKS),
                policies.bases(),
                events));
  }

  private boolean hasModule(ModuleName module) {
    return uncheckedStore().layers().isInstalled(module) || foreignModules().has(module);
  }

  Platform platform() {
    return once(Platform.class, policies::platform);
  }

  Builder builder() {
    return once(
        Builder.class,
        () ->
            new Builder(
                new Builder.Tools(
                    store(), this::modules, this::foreignModules, explaining(), events),
                policies.build(),
                host));
  }

  Cluster cluster() {
    return once(
        Cluster.class,
        () ->
            new Cluster(
                settings, launch, new Batches(layout, policies.sharing()), syntax(), events));
  }

  Fetcher fetcher() {
    return once(Fetcher.class, () -> newFetcher(settings.get(FetchSettings.UPSTREAM)));
  }

  Fetcher newFetcher(boolean upstream) {
    List<Path> onlyRead = new ArrayList<>(baseFolders(Layout::sources));
    if (uncheckedStore().layers().isBasesFolder(layout.sources())) {
      onlyRead.add(layout.sources());
    }
    return new Fetcher(
        layout.sources(),
        onlyRead,
        settings.cache(),
        policies.fetch(upstream),
        policies.sharing(),
        launch.environment(),
        events);
  }

  ModuleWriter modules() {
    return once(
        ModuleWriter.class,
        () ->
            new ModuleWriter(
                new ModuleTree(
                    layout.modules(),
                    settings.get(ModuleSettings.NAMING).equals("hierarchical"),
                    settings.get(ModuleSettings.CLASSES)),
                policies.moduleStyle(syntax().chosen().equals("tcl")),
                new SpiderCache(ownSpiderCache(), moduleTool(), launch.environment(), events),
                policies.sharing()));
  }

  /** The site's settings may name the cache of its own tree for everyone. */
  private Optional<SpiderCache.Place> ownSpiderCache() {
    return policies
        .spiderCache()
        .filter(cache -> !uncheckedStore().layers().isBasesFolder(cache.folder()));
  }

  ForeignModules foreignModules() {
    return once(
        ForeignModules.class,
        () ->
            new ForeignModules(
                layout.modules(),
                baseFolders(Layout::modules),
                launch.environment(),
                moduleTool(),
                settings.get(ModuleSettings.EXTERNAL_ROOTS),
                ModuleEnvironment::rootVariable));
  }

  private List<Path> baseFolders(Function<Layout, Path> which) {
    return uncheckedStore().layers().bases().stream().map(Tree::layout).map(which).toList();
  }

  ModuleSyntax syntax() {
    return new ModuleSyntax(
        settings.get(ModuleSettings.SYNTAX), moduleTool(), launch.environment(), uncheckedStore());
  }

  private Optional<Path> moduleTool() {
    return settings.get(ModuleSettings.MODULE_TOOL);
  }

  private synchronized <T> T once(Class<T> type, Supplier<T> maker) {
    Object known = made.get(type);
    if (known == null) {
      known = maker.get();
      made.put(type, known);
    }
    return type.cast(known);
  }

  Caches caches() {
    return once(Caches.class, () -> binaryParts().caches(host, events));
  }

  BinaryParts binaryParts() {
    return new BinaryParts(settings, launch.environment(), policies.sharing());
  }
}
