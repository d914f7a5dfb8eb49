package ladle.easyconfig;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.About;
import ladle.model.Dependency;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Toolchain;
import ladle.model.Value;

/** Makes the recipe of one easyconfig, and is what its parts share meanwhile. */
final class Translation {
  private static final Set<String> NOT_FOR_COMPONENTS =
      Vocabulary.words(
          "checksums easyblock modextrapaths modextravars patches postinstallpatches runtest source_urls sources");
  private static final Set<String> NOT_FOR_EXTENSIONS =
      Vocabulary.words(
          "checksums data_sources easyblock options patches postinstallcmds postinstallmsgs postinstallpatches sanity_check_commands sanity_check_paths skipsteps source_urls sources start_dir unpack_options");

  private final Easyconfig file;
  private final Parameters parameters;
  private final Platform platform;
  private final List<String> warnings = new ArrayList<>();
  private final Recipe.Builder recipe;
  private final Set<String> obstacles = new LinkedHashSet<>();
  private final Set<String> names = new HashSet<>();
  private final Map<String, Value> variables = new HashMap<>();
  private final Templates templates;
  private int objectFolders;

  Translation(Easyconfig file, Toolchain toolchain, Platform platform) {
    this.file = file;
    this.parameters = file.parameters();
    this.platform = platform;

    templates = file.templates();
    ModuleName module = file.moduleWith(toolchain);
    recipe = new Recipe.Builder(parameters.file().toString(), module.name(), file.version());
    recipe.module = module;
    recipe.toolchain = toolchain;
    recipe.suffix = file.suffix();
  }

  /** Settles the dependencies, which comes first, and returns the modules that the build needs. */
  List<ModuleName> resolve(Dependencies dependencies) {
    dependencies.addTo(recipe, file);
    defineLateValues();
    List<ModuleName> modules = new ArrayList<>();
    recipe.toolchain.module().ifPresent(modules::add);
    for (Dependency dependency : recipe.dependencies) {
      if (dependency instanceof Dependency.OnModule exact) {
        modules.add(exact.module());
      }
    }
    return modules;
  }

  List<String> warnings() {
    return warnings;
  }

  Recipe translate() {
    String description = templates.prose(parameters.text("description")).strip();
    recipe.about =
        new About(
            String.join(
                " ",
                description.lines().map(String::strip).filter(line -> !line.isEmpty()).toList()),
            templates.prose(String.join(" ", parameters.texts("homepage"))),
            parameters.text("software_license").replaceFirst("^License", ""));
    for (Py choices : parameters.list("osdependencies")) {
      recipe.requirements.add(
          new Requirement.Os(
              Requirement.Kind.PACKAGE, parameters.texts("osdependencies", choices), null, null));
    }
    Easyblock block = Easyblock.named(file.easyblock());
    Part main = new Part(this, Part.Kind.MAIN, block, parameters, templates, file.name());
    Sources.add(main);
    List<Part> parts = new ArrayList<>(List.of(main));
    if (block != null) {
      parts.addAll(components(block));
      parts.addAll(extensions(block));
      build(parts, block);
    }
    recipe.moduleSpec = new ModuleBlock(this, main).specification(parts);
    if (block == null) {
      recipe.obstacles.add(StandIns.obstacle(file.easyblock()));
    } else {
      reportUnknownTemplates();
      recipe.obstacles.addAll(obstacles);
    }
    return recipe.build();
  }

  private void defineLateValues() {
    boolean inPrefix = parameters.isSet("buildininstalldir");
    templates
        .define("installdir", new Value.Prefix())
        .define("builddir", inPrefix ? new Value.Prefix() : new Value.BuildDir());
    templates
        .define("parallel", new Value.Jobs(0))
        .define("module_name", requireNonNull(recipe.module).toString());
    templates.define("mpi_cmd_prefix", "mpirun -n 1");
    for (Dependency dependency : recipe.dependencies) {
      if (!(dependency instanceof Dependency.External)) {
        variables.put(rootVariable(dependency.name()), new Value.DependencyRoot(dependency.name()));
      }
    }
    templates.define("python", has("Python") ? "python" : "python3");
    if (usesHostPython()) {
      templates.define("pyshortver", Interpreters.PYTHON_VERSION);
    }
  }

  /** Whether it uses a Python that is no dependency, whose version only the build can find out. */
  boolean usesHostPython() {
    String easyblocks =
        file.easyblock()
            + parameters.text("exts_defaultclass")
            + parameters.text("default_easyblock");
    return !has("Python")
        && (easyblocks.contains("Python") || parameters.mentions("%(pyshortver)s"));
  }

  /** EasyBuild's names for the folders of out-of-source builds, which files refer to. */
  String nextObjectFolder() {
    objectFolders++;
    return objectFolders == 1 ? "easybuild_obj" : "easybuild_obj_" + (objectFolders - 2);
  }

  void forgetObjectFolders() {
    objectFolders = 0;
  }

  private List<Part> components(Easyblock block) {
    List<Part> components = new ArrayList<>();
    for (Py entry : block.isBundle() ? parameters.list("components") : List.<Py>of()) {
      Parameters own = item("components", "default_component_specs", entry, NOT_FOR_COMPONENTS);
      String fallback =
          parameters.text("default_easyblock", block.isPython() ? "PythonPackage" : "");
      components.add(part(Part.Kind.COMPONENT, entry, own, own.text("easyblock", fallback)));
    }
    return components;
  }

  private List<Part> extensions(Easyblock block) {
    List<Part> extensions = new ArrayList<>();
    String fallback =
        block == Easyblock.PYTHON_BUNDLE
            ? "PythonPackage"
            : block == Easyblock.PERL_BUNDLE ? "PerlModule" : parameters.text("exts_defaultclass");
    Py.Dict classes = parameters.dict("exts_classmap");
    for (Py entry : parameters.list("exts_list")) {
      Parameters own = item("exts_list", "exts_default_options", entry, NOT_FOR_EXTENSIONS);
      Py mapped = classes.get(Parameters.items(entry).get(0).str());
      extensions.add(
          part(
              Part.Kind.EXTENSION,
              entry,
              own,
              own.text("easyblock", mapped.truth() ? mapped.str() : fallback)));
    }
    return extensions;
  }

  private Parameters item(String list, String defaults, Py entry, Set<String> hidden) {
    List<Py> fields = Parameters.items(entry);
    if (fields.isEmpty() || fields.size() > 3) {
      throw parameters.wrong(list, "(name, version, {…})", entry);
    }
    return parameters.item(
        list,
        parameters.dict(defaults),
        parameters.dict(list, fields.size() > 2 ? fields.get(2) : Py.none()),
        hidden);
  }

  private Part part(Part.Kind kind, Py entry, Parameters own, String easyblock) {
    List<Py> fields = Parameters.items(entry);
    String name = templates.early(fields.get(0).str());
    Templates inner = new Templates(templates).define("name", name);
    inner.define(
        "version",
        fields.size() > 1 && fields.get(1).truth() ? templates.early(fields.get(1).str()) : "");
    String label =
        SpecificEasyblocks.replaces(name, own) || easyblock.isEmpty()
            ? Easyblock.specificTo(name)
            : easyblock;
    Easyblock block = Easyblock.named(label);
    if (kind == Part.Kind.EXTENSION && fields.size() == 1) {
      block = Easyblock.named(easyblock); // Only a name: it comes with the package, and is checked.
    } else if (block == null || block.isBundle() || block == Easyblock.MODULE_RC) {
      obstacles.add(
          "its "
              + kind.name().toLowerCase(Locale.ROOT)
              + " "
              + name
              + " needs the easyblock "
              + label
              + ", which Ladle does not have");
      block = null;
    }
    Part part = new Part(this, kind, block, own, inner, name);
    Sources.add(part);
    return part;
  }

  private void build(List<Part> parts, Easyblock block) {
    for (Part part : parts) {
      reportRefusedParameters(part);
    }
    for (String stray : Typos.strays(parameters, block)) {
      if (Typos.belongsToAnEasyblock(stray)) {
        warnings.add(
            shortly(parameters.location(stray))
                + ": "
                + stray
                + " has no effect on the easyblock "
                + block);
      } else {
        refuse(
            parameters,
            stray,
            "no parameter is named '" + stray + "'; correct it, or rename it to local_" + stray);
      }
    }
    if (!parameters.list("builddependencies").isEmpty()
        && parameters.list("builddependencies").get(0) instanceof Py.Seq first
        && first.truth()
        && first.items().get(0) instanceof Py.Seq) {
      refuse(
          parameters,
          "builddependencies",
          "Ladle cannot repeat a build for several lists of builddependencies");
    }
    new CompilerVariables(this).add(parts);
    if (!parameters.isSet("module_only")) {
      new BuildOrder(this, parts).addSteps();
    }
    new SanityChecks(this).add(parts);
  }

  private void reportRefusedParameters(Part part) {
    for (Map.Entry<String, Python.Variable> variable : part.parameters().own().entrySet()) {
      if (Vocabulary.isRefused(variable.getKey()) && variable.getValue().value().truth()) {
        refuse(
            part.parameters(),
            variable.getKey(),
            "Ladle does not support the parameter " + variable.getKey());
      } else if (Vocabulary.isLeftOut(variable.getKey()) && variable.getValue().value().truth()) {
        warnings.add(
            shortly(part.parameters().location(variable.getKey()))
                + ": Ladle leaves "
                + variable.getKey()
                + " out of the module");
      }
    }
  }

  private void reportUnknownTemplates() {
    for (String key : templates.unknown()) {
      String where = shortly(parameters.locationOf("%(" + key + ")s"));
      if (key.startsWith("cuda_") || key.startsWith("amdgcn_")) {
        needsGpus(key.startsWith("cuda_") ? "--nvidia-gpus" : "--amd-gpus");
      } else {
        obstacles.add(where + ": the template %(" + key + ")s has no value");
      }
    }
  }

  void needsGpus(String flag) {
    obstacles.add("it needs to know the GPUs to build for: give " + flag);
  }

  /** Marks the file as one that can be planned but not built. */
  void refuse(Parameters where, String parameter, String why) {
    obstacles.add(shortly(where.location(parameter)) + ": " + why);
  }

  private String shortly(Location location) {
    return parameters.file().getFileName() + (location.line() > 0 ? ":" + location.line() : "");
  }

  /** A name for a source or a stage that nothing else in this recipe has. */
  String uniqueName(String wanted) {
    StringBuilder plain = new StringBuilder();
    for (int i = 0; i < wanted.length(); i++) {
      char c = wanted.charAt(i);
      if ((c < 128 && Character.isLetterOrDigit(c))
          || (!plain.isEmpty() && "._-".indexOf(c) >= 0)) {
        plain.append(c);
      }
    }
    String stem = plain.isEmpty() ? "source" : plain.toString();
    String name = stem;
    for (int count = 2; !names.add(name); count++) {
      name = stem + "-" + count;
    }
    return name;
  }

  /** Whether a module of this name is among the direct dependencies. */
  boolean has(String dependency) {
    return variables.containsKey(rootVariable(dependency));
  }

  static String rootVariable(String name) {
    return "EBROOT"
        + name.toUpperCase(Locale.ROOT).replace("+", "PLUS").replace("-", "MIN").replace(".", "");
  }

  /** The version that the file asks of a dependency; empty if it has no such dependency. */
  String versionOf(String dependency) {
    for (Easyconfig.Need need : file.needs()) {
      if (need.name().equals(dependency)) {
        return need.version();
      }
    }
    return "";
  }

  /** The variables of a build whose values are known here. */
  Map<String, Value> variables() {
    return variables;
  }

  Py toolchainOption(String name) {
    return parameters.dict("toolchainopts").get(name);
  }

  Easyconfig file() {
    return file;
  }

  Platform platform() {
    return platform;
  }

  Recipe.Builder recipe() {
    return recipe;
  }
}
