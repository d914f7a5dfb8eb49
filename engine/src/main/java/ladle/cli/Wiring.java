package ladle.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.catalog.Catalog;
import ladle.fetch.Fetcher;
import ladle.host.HostFacts;
import ladle.model.Events;
import ladle.model.Layout;
import ladle.model.Platform;
import ladle.modulefile.ModuleWriter;
import ladle.plan.Planner;
import ladle.settings.Settings;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Makes each collaborator from the settings, once, and only when a command asks for it. */
final class Wiring {
  private final Caller caller;
  private final List<String> arguments;
  private final Settings settings;
  private final Console console;
  private final Map<Class<?>, Object> made = new HashMap<>();

  Wiring(Caller caller, List<String> arguments, Settings settings, Console console) {
    this.caller = caller;
    this.arguments = List.copyOf(arguments);
    this.settings = settings;
    this.console = console;
  }

  Settings settings() {
    return settings;
  }

  Layout layout() {
    return once(Layout.class, settings::layout);
  }

  Map<String, String> environment() {
    return caller.environment();
  }

  Path workingFolder() {
    return caller.workingFolder();
  }

  /** The folder that holds the shipped recipes. */
  Path home() {
    return caller.home();
  }

  Path launcher() {
    return caller.launcher();
  }

  /** The command line as it was typed, less the program's name. */
  List<String> arguments() {
    return arguments;
  }

  Console console() {
    return console;
  }

  Events events() {
    return console.events();
  }

  HostFacts host() {
    return once(HostFacts.class, () -> new HostFacts(environment()));
  }

  Platform platform() {
    return once(Platform.class, () -> BuildWiring.platform(this));
  }

  Catalog catalog() {
    return once(Catalog.class, () -> CatalogWiring.catalog(this));
  }

  /** Puts a folder of recipes before all others. */
  synchronized void addRecipeFolder(Path folder) {
    made.put(Catalog.class, catalog().withFolder(folder));
  }

  /** The store, with whatever a killed Ladle left unfinished put right. */
  Store store() {
    return once(
        Store.class,
        () -> {
          Store store = StoreWiring.store(this);
          store.recover();
          return store;
        });
  }

  Fetcher fetcher() {
    return once(Fetcher.class, () -> FetchWiring.fetcher(this));
  }

  ModuleWriter modules() {
    return once(ModuleWriter.class, () -> ModuleWiring.writer(this));
  }

  ForeignModules foreignModules() {
    return once(ForeignModules.class, () -> ModuleWiring.foreign(this));
  }

  Planner planner() {
    return new Planner(catalog(), store(), module -> foreignModules().has(module), events());
  }

  Builder builder() {
    return once(Builder.class, () -> BuildWiring.builder(this));
  }

  private synchronized <T> T once(Class<T> type, Supplier<T> maker) {
    Object known = made.get(type);
    if (known == null) {
      known = maker.get();
      made.put(type, known);
    }
    return type.cast(known);
  }
}
