package ladle.store;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Failure;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;

/** Modules that others installed, such as EasyBuild or a vendor. Ladle only ever reads them. */
public final class ForeignModules {
  private static final List<String> ROOT_SUFFIXES =
      List.of("_ROOT", "_HOME", "_DIR", "_PATH", "_PREFIX");

  /**
   * A module as it loads, its dependencies' changes included.
   *
   * @param root where it is installed; empty if nothing says so
   */
  public record Loaded(String root, List<EnvChange> environment) {}

  private final List<Path> modulePath;
  private final Map<String, String> siteRoots;
  private final UnaryOperator<String> rootVariable;
  private final ModuleTool tool;
  private final Map<String, List<EnvChange>> loaded = new ConcurrentHashMap<>();

  /**
   * Looks in {@code ownFolders}, then along the environment's MODULEPATH.
   *
   * @param siteRoots by module or package name: a folder, or the variable that holds it
   * @param rootVariable gives the variable in which EasyBuild keeps a package's root
   */
  public ForeignModules(
      List<Path> ownFolders,
      Map<String, String> environment,
      Optional<Path> tool,
      Map<String, String> siteRoots,
      UnaryOperator<String> rootVariable) {
    Set<Path> folders = new LinkedHashSet<>(ownFolders);
    for (String folder : environment.getOrDefault("MODULEPATH", "").split(":", -1)) {
      if (folder.startsWith("/")) {
        folders.add(Path.of(folder));
      }
    }
    this.modulePath = List.copyOf(folders);
    this.siteRoots = siteRoots;
    this.rootVariable = rootVariable;
    this.tool = new ModuleTool(tool, environment);
  }

  public boolean has(ModuleName module) {
    return loadName(module).isPresent();
  }

  /** The name by which it loads: EasyBuild hides a module with a dot before its version. */
  public Optional<String> loadName(ModuleName module) {
    for (String name : List.of(module.toString(), module.name() + "/." + module.version())) {
      for (Path folder : modulePath) {
        if (isForeign(folder.resolve(name + ".lua")) || isForeign(folder.resolve(name))) {
          return Optional.of(name);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isForeign(Path file) {
    return file.toFile().isFile() && !ModuleMark.isOn(file);
  }

  public Loaded load(ModuleName module) {
    return load(
        new Dependency.External(
            module.name(), loadName(module).orElse(module.toString()), null, Dependency.Role.RUN));
  }

  public Loaded load(Dependency.External external) {
    List<EnvChange> changes =
        loaded.computeIfAbsent(external.module(), module -> tool.load(module, modulePath));
    Map<String, String> variables = new TreeMap<>();
    changes.forEach(change -> change.applyTo(variables));
    return new Loaded(rootOf(external, variables), changes);
  }

  /** The site knows its own modules best, then the recipe; failing both, the usual names serve. */
  private String rootOf(Dependency.External external, Map<String, String> variables) {
    String told =
        siteRoots.getOrDefault(
            external.module(), siteRoots.getOrDefault(external.name(), external.rootFrom()));
    if (told == null) {
      String stem = external.name().toUpperCase(Locale.ROOT).replace('-', '_');
      return Stream.concat(
              Stream.of(rootVariable.apply(external.name())),
              ROOT_SUFFIXES.stream().map(suffix -> stem + suffix))
          .map(name -> variables.getOrDefault(name, ""))
          .filter(root -> root.startsWith("/"))
          .findFirst()
          .orElse("");
    }
    String root = told.startsWith("/") ? told : variables.getOrDefault(told, "");
    if (root.isEmpty()) {
      throw Failure.work(
              "the module "
                  + external.module()
                  + " does not set "
                  + told
                  + ", which should hold its root")
          .withDetails(List.of("it sets: " + String.join(" ", variables.keySet())))
          .withFix(
              "name the variable or the folder with --external-root "
                  + external.module()
                  + "=ROOT");
    }
    return root;
  }
}
