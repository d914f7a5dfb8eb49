package ladle.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.build.Provided.LibraryPath;
import ladle.host.BinaryAudit;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.UsedDependency;
import ladle.store.ForeignModules;
import ladle.store.Store;

/**
 * Reads what dependencies provide: Ladle's own from their receipts, others' through Lmod. It
 * remembers receipts, so one reader serves one build, while that holds its locks.
 */
final class DependencyReader {
  private final Store store;
  private final Supplier<ForeignModules> foreign;
  private final Map<ModuleName, Optional<Receipt>> receipts = new HashMap<>();
  private final Set<ModuleName> expected = new HashSet<>();
  private final Set<Provided.Provider> absent = new HashSet<>();
  private boolean forgives;

  DependencyReader(Store store, Supplier<ForeignModules> foreign) {
    this.store = store;
    this.foreign = foreign;
  }

  /** For a dry run, in which a module that is not there is no error. */
  static DependencyReader forgiving(Store store, Supplier<ForeignModules> foreign) {
    DependencyReader reader = new DependencyReader(store, foreign);
    reader.forgives = true;
    return reader;
  }

  /** Takes a receipt for that of an installation that is still to come. */
  void expect(Receipt receipt) {
    if (store.receipt(receipt.module()).isEmpty()) {
      receipts.put(receipt.module(), Optional.of(receipt));
      expected.add(receipt.module());
    }
  }

  /** Those of the build's dependencies that are only expected. */
  List<ModuleName> expectedFor(PlannedBuild build) {
    return closure(build).stream().filter(expected::contains).toList();
  }

  /** Everything that the build needs, build tools included. */
  Provided forBuilding(PlannedBuild build) {
    return read(build, List.of(Dependency.Role.BUILD, Dependency.Role.RUN));
  }

  /** What the module loads. */
  Provided forRunning(PlannedBuild build) {
    return read(build, List.of(Dependency.Role.RUN));
  }

  /** Those of the build's dependencies that are there already. */
  Provided soFar(PlannedBuild build) {
    List<Provided.Provider> all = forBuilding(build).all();
    return new Provided(List.of(), all.stream().filter(each -> !absent.contains(each)).toList());
  }

  private Provided read(PlannedBuild build, List<Dependency.Role> roles) {
    List<Dependency> dependencies = dependenciesOf(build);
    Map<String, Provided.Provider> all = new LinkedHashMap<>();
    UsedDependency[] direct = new UsedDependency[dependencies.size()];
    for (Dependency.Role role : roles) {
      Map<String, Provided.Provider> ofRole = new LinkedHashMap<>();
      for (int i = 0; i < direct.length; i++) {
        if (dependencies.get(i).role() == role) {
          direct[i] =
              describe(
                  dependencies.get(i),
                  add(dependencies.get(i), build.recipe(), ofRole),
                  build.recipe().toolchain());
        }
      }
      all.keySet().removeAll(ofRole.keySet());
      all.putAll(ofRole);
    }
    return new Provided(
        Stream.of(direct).filter(Objects::nonNull).toList(), List.copyOf(all.values()));
  }

  private static List<Dependency> dependenciesOf(PlannedBuild build) {
    return Stream.<Dependency>concat(build.modules().stream(), build.recipe().externals().stream())
        .toList();
  }

  private Provided.Provider add(
      Dependency dependency, Recipe user, Map<String, Provided.Provider> all) {
    String key = moduleOf(dependency);
    Provided.Provider provider = all.get(key);
    if (provider != null) {
      return provider;
    }
    Optional<Receipt> receipt = receiptOf(dependency);
    if (receipt.isPresent()) {
      for (Dependency loaded : dependenciesOf(receipt.get().build())) {
        if (loaded.role() == Dependency.Role.RUN) {
          add(loaded, receipt.get().recipe(), all);
        }
      }
      provider = providerOf(receipt.get());
    } else {
      provider = foreignProvider(dependency, user);
    }
    all.put(key, provider);
    return provider;
  }

  private Provided.Provider foreignProvider(Dependency dependency, Recipe user) {
    String name = dependency.name();
    if (forgives
        && dependency instanceof Dependency.OnModule exact
        && !foreign.get().has(exact.module())) {
      String root = store.layout().prefixOf(exact.module()).toString();
      return absent(name, root);
    }
    try {
      ForeignModules.Loaded loaded =
          dependency instanceof Dependency.External external
              ? foreign.get().load(external, user.loadedBefore(external, this::recipeOf))
              : foreign.get().load(((Dependency.OnModule) dependency).module());
      if (!forgives) {
        requireFolders(loaded, moduleOf(dependency));
      }
      return new Provided.Provider(
          name, loaded.root(), loaded.environment(), null, LibraryPath.OWN);
    } catch (Failure missing) {
      // The doctor reports a missing external module by itself.
      if (forgives && dependency instanceof Dependency.External) {
        return absent(name, "");
      }
      throw missing;
    }
  }

  private Provided.Provider absent(String name, String root) {
    Provided.Provider provider =
        new Provided.Provider(name, root, List.of(), null, LibraryPath.NONE);
    absent.add(provider);
    return provider;
  }

  /** A module that outlived its software would let the build find the host's instead. */
  private static void requireFolders(ForeignModules.Loaded loaded, String module) {
    for (EnvChange change : loaded.environment()) {
      if (change.name().startsWith("EBROOT")
          && change.value().startsWith("/")
          && Files.notExists(Path.of(change.value()))) {
        throw Failure.work("the module " + module + " needs " + change.value() + ", which is gone")
            .withFix("put it back, or remove the module that sets " + change.name());
      }
    }
  }

  static Provided.Provider providerOf(Receipt receipt) {
    boolean builtHere = !receipt.adopted() && !receipt.recipe().conventions().prebuilt();
    boolean lacksRunPaths =
        receipt.checks().stream()
            .anyMatch(
                check ->
                    check.name().equals(BinaryAudit.LIBRARIES_RESOLVE)
                        && check.detail().contains("LD_LIBRARY_PATH"));
    return new Provided.Provider(
        receipt.module().name(),
        receipt.prefix(),
        receipt.environment(),
        receipt.recipe().compilers(),
        lacksRunPaths ? LibraryPath.WHOLE : builtHere ? LibraryPath.NONE : LibraryPath.OWN);
  }

  private UsedDependency describe(
      Dependency dependency, Provided.Provider provider, Toolchain toolchain) {
    String module = moduleOf(dependency);
    boolean isToolchain = module.equals(toolchain.toString());
    Optional<Receipt> receipt = receiptOf(dependency);
    if (receipt.isPresent()) {
      Recipe recipe = receipt.get().recipe();
      return new UsedDependency(
          dependency.name(),
          module,
          dependency.role(),
          UsedDependency.Origin.LADLE,
          provider.root(),
          receipt.get().buildId(),
          recipe.toolchain(),
          isToolchain || recipe.compilers() != null,
          receipt.get().asked().orElse(null));
    }
    UsedDependency.Origin origin =
        dependency instanceof Dependency.External
            ? UsedDependency.Origin.EXTERNAL
            : UsedDependency.Origin.FOREIGN;
    String loadedAs =
        dependency instanceof Dependency.OnModule exact
            ? foreign.get().loadName(exact.module()).orElse(module)
            : module;
    return new UsedDependency(
        dependency.name(),
        loadedAs,
        dependency.role(),
        origin,
        provider.root(),
        null,
        Toolchain.SYSTEM,
        isToolchain);
  }

  private Optional<Recipe> recipeOf(ModuleName module) {
    return receiptOf(new Dependency.OnModule(module, Dependency.Role.RUN)).map(Receipt::recipe);
  }

  private Optional<Receipt> receiptOf(Dependency dependency) {
    return dependency instanceof Dependency.OnModule exact
        ? receipts.computeIfAbsent(exact.module(), store.layers()::receipt)
        : Optional.empty();
  }

  /** The variables that restricted modules give this build, but for their own folders. */
  Set<String> secretVariablesOf(PlannedBuild build) {
    Set<String> names = new HashSet<>();
    for (ModuleName module : closure(build)) {
      Receipt loaded = receiptOf(new Dependency.OnModule(module, Dependency.Role.RUN)).orElse(null);
      String group = loaded == null ? null : loaded.recipe().ruled().group();
      if (loaded != null && group != null && !group.equals(build.recipe().ruled().group())) {
        loaded.environment().stream()
            .filter(change -> !change.value().startsWith(loaded.prefix()))
            .forEach(change -> names.add(change.name()));
      }
    }
    return names;
  }

  /** The modules that must stay as they are during the build. */
  List<ModuleName> closure(PlannedBuild build) {
    Set<ModuleName> closure = new LinkedHashSet<>();
    build.modules().forEach(need -> collect(need, closure));
    return List.copyOf(closure);
  }

  private void collect(Dependency.OnModule need, Set<ModuleName> closure) {
    if (closure.add(need.module())) {
      receiptOf(need).stream()
          .flatMap(receipt -> receipt.build().modules().stream())
          .filter(inner -> inner.role() == Dependency.Role.RUN)
          .forEach(inner -> collect(inner, closure));
    }
  }

  private static String moduleOf(Dependency dependency) {
    return dependency instanceof Dependency.External external
        ? external.module()
        : ((Dependency.OnModule) dependency).module().toString();
  }
}
