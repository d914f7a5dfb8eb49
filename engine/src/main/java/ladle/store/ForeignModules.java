package ladle.store;

import java.nio.file.Path;
import java.util.Collection;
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
import ladle.model.Internal;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Placement;
import ladle.model.Spot;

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

  private final ModulePath modulePath;
  private final ModulePath otherTrees;
  private final Map<String, String> siteRoots;
  private final UnaryOperator<String> rootVariable;
  private final ModuleTool tool;
  private final Map<String, List<EnvChange>> loaded = new ConcurrentHashMap<>();

  /**
   * Looks in {@code ownTree}, then along the environment's MODULEPATH.
   *
   * @param siteRoots by module or package name: a folder, or the variable that holds it
   * @param rootVariable gives the variable in which EasyBuild keeps a package's root
   */
  public ForeignModules(
      Path ownTree,
      Map<String, String> environment,
      Optional<Path> tool,
      Map<String, String> siteRoots,
      UnaryOperator<String> rootVariable) {
    this(ownTree, List.of(), environment, tool, siteRoots, rootVariable);
  }

  /** The folders of bases' modules are looked in last. */
  @Internal
  public ForeignModules(
      Path ownTree,
      List<Path> ofBases,
      Map<String, String> environment,
      Optional<Path> tool,
      Map<String, String> siteRoots,
      UnaryOperator<String> rootVariable) {
    StringBuilder path = new StringBuilder(environment.getOrDefault("MODULEPATH", ""));
    ofBases.forEach(
        folder -> path.append(':').append(folder).append(':').append(folder.resolve("Core")));
    this.modulePath = new ModulePath(ownTree, path.toString(), ModulePath::isForeign);
    this.otherTrees =
        new ModulePath(
            ownTree,
            path.toString(),
            file -> !file.startsWith(ownTree) && file.toFile().isFile() && ModuleMark.isOn(file));
    this.siteRoots = siteRoots;
    this.rootVariable = rootVariable;
    this.tool = new ModuleTool(tool, environment);
  }

  /** The lmod or modulecmd that reads them, if there is one. */
  public Optional<Path> tool() {
    return tool.program();
  }

  public boolean has(ModuleName module) {
    return loadName(module).isPresent();
  }

  /** The file, if Ladle wrote it for another tree. Such a module satisfies nothing. */
  @Internal
  public Optional<Path> inAnotherLadleTree(ModuleName module) {
    return otherTrees.find(module).stream()
        .flatMap(
            found -> Stream.of(".lua", "").map(end -> found.folder().resolve(found.name() + end)))
        .filter(ModuleMark::isOn)
        .findFirst();
  }

  /** The name by which it loads, which differs where it is hidden or lies in a hierarchy. */
  public Optional<String> loadName(ModuleName module) {
    return modulePath.find(module).map(ModulePath.Found::name);
  }

  /** Where it lies in a hierarchy, and what opens the way there. */
  @Internal
  public Optional<Placement> placementOf(ModuleName module) {
    return modulePath.find(module).map(found -> Placement.found(found.spot(), found.way()));
  }

  /** The files of others' modules that load each of {@code modules}. */
  public Map<ModuleName, Set<Path>> usersOf(Collection<ModuleName> modules) {
    return modulePath.usersOf(modules);
  }

  public Loaded load(ModuleName module) {
    ModulePath.Found found =
        modulePath
            .find(module)
            .orElseThrow(
                () ->
                    Failure.work("the module " + module + " is not on MODULEPATH")
                        .withFix("run  module use DIR  for the folder that holds it"));
    List<Path> folders =
        Stream.concat(Stream.of(found.folder()), modulePath.folders().stream()).distinct().toList();
    Dependency.External named =
        new Dependency.External(module.name(), module.toString(), null, Dependency.Role.RUN);
    return load(named, namesOf(found), folders);
  }

  public Loaded load(Dependency.External external) {
    return load(external, List.of());
  }

  /** In a shell that has loaded these others, whose changes it then includes. */
  @Internal
  public Loaded load(Dependency.External external, List<Dependency> after) {
    Set<String> names = new LinkedHashSet<>();
    Set<Path> folders = new LinkedHashSet<>();
    for (Dependency earlier : after) {
      if (earlier instanceof Dependency.OnModule exact) {
        for (ModulePath.Found found : modulePath.find(exact.module()).stream().toList()) {
          names.addAll(namesOf(found));
          folders.add(found.folder());
        }
      } else {
        names.add(earlier.spec());
      }
    }
    names.remove(external.module());
    names.add(external.module());
    folders.addAll(modulePath.folders());
    return load(external, List.copyOf(names), List.copyOf(folders));
  }

  private static List<String> namesOf(ModulePath.Found found) {
    return Stream.concat(found.way().stream(), Stream.of(found.spot())).map(Spot::name).toList();
  }

  private Loaded load(Dependency.External external, List<String> names, List<Path> folders) {
    List<EnvChange> changes =
        loaded.computeIfAbsent(external.module() + names, same -> tool.load(names, folders));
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
