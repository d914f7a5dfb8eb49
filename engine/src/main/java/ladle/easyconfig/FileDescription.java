package ladle.easyconfig;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.catalog.Choices;
import ladle.catalog.Description;
import ladle.catalog.Description.Part;
import ladle.catalog.GeneralParameters;
import ladle.catalog.PackageTables;
import ladle.catalog.Reading;
import ladle.catalog.Ruling;
import ladle.catalog.Shell;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.About;
import ladle.model.Action;
import ladle.model.Conventions;
import ladle.model.Dependency;
import ladle.model.EnvChange;
import ladle.model.Location;
import ladle.model.ModuleSpec;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Ruled;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The description of one easyconfig, which is also what its parts share. */
final class FileDescription implements Description {
  private static final Set<String> NOT_FOR_COMPONENTS =
      GeneralParameters.words(
          "checksums easyblock modextrapaths modextravars patches postinstallpatches runtest source_urls sources");
  private static final Set<String> NOT_FOR_EXTENSIONS =
      GeneralParameters.words(
          "checksums data_sources easyblock options patches postinstallcmds postinstallmsgs postinstallpatches sanity_check_commands sanity_check_paths skipsteps source_urls sources start_dir unpack_options");

  private final Easyconfig file;
  private final Parameters parameters;
  private final Templates templates;
  private final Set<String> kinds;
  private final Reading reading;
  private final Ruling ruling;
  private final Ruling.Target target;
  private final Dependencies dependencies;
  private final Objections objections = new Objections();
  private final Set<String> names = new HashSet<>();
  private final Map<String, String> versions = new HashMap<>();
  private final Map<String, Value> roots;
  private final Recipe outline;
  private final FilePart main;
  private final ModuleBlock moduleBlock;

  /**
   * {@code recipe} has its identity and dependencies, and {@code choices} are in its parameters.
   */
  FileDescription(
      Easyconfig file,
      Recipe.Builder recipe,
      Reading reading,
      Choices choices,
      Dependencies dependencies) {
    this.reading = reading;
    this.ruling = reading.ruling();
    this.dependencies = dependencies;
    this.target = Ruling.Target.of(recipe);
    this.file = file;
    this.kinds = reading.index().kinds().names();
    parameters = file.parameters();
    templates = file.templates();
    roots = Shell.rootsOf(recipe.dependencies);
    ruling.rootVariables().forEach(root -> roots.put(root.name(), root.value()));
    if (!reading.index().policy().rules().isEmpty()) {
      dropParts("components");
      dropParts("exts_list");
    }
    file.needs().forEach(need -> versions.putIfAbsent(need.name(), need.version()));
    templates
        .define("installdir", new Value.Prefix())
        .define(
            "builddir",
            parameters.isSet("buildininstalldir") ? new Value.Prefix() : new Value.BuildDir())
        .define("parallel", new Value.Jobs(0))
        .define("module_name", String.valueOf(recipe.module))
        .define("mpi_cmd_prefix", "mpirun -n 1");
    outline = completed(recipe);
    main =
        new FilePart(
            this,
            Subject.Role.PACKAGE,
            parameters.text("easyblock", kindFor(file.name())),
            parameters,
            templates,
            file.name(),
            choices);
    moduleBlock = new ModuleBlock(outline, main);
  }

  private void dropParts(String list) {
    List<Py> kept = new ArrayList<>();
    for (Py entry : parameters.list(list)) {
      List<Py> fields = Parameters.items(entry);
      if (fields.isEmpty() || !ruling.drops(targetOf(fields))) {
        kept.add(entry);
      }
    }
    if (kept.size() < parameters.list(list).size()) {
      parameters
          .own()
          .computeIfPresent(
              list,
              (name, old) -> new Python.Variable(Py.list(kept), old.line(), old.scaffolding()));
    }
  }

  private Ruling.Target targetOf(List<Py> fields) {
    return target.inner(
        templates.early(fields.get(0).str()),
        fields.size() > 1 && fields.get(1).truth() ? templates.early(fields.get(1).str()) : "");
  }

  private Recipe completed(Recipe.Builder recipe) {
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
    for (String unwanted : parameters.texts("unwanted_env_vars")) {
      recipe.environment.add(
          new Action.Env(EnvChange.Operation.UNSET, unwanted, Value.of(""), ":"));
    }
    boolean tuned =
        !(parameters.dict("toolchainopts").get("optarch") instanceof Py.Bool wanted)
            || wanted.truth();
    recipe.conventions =
        new Conventions(hasFlags(recipe.toolchain) && tuned, false, false, parameters.maxJobs());
    if (parameters.isSet("group")) {
      restrict(recipe);
    }
    return recipe.build();
  }

  /** A pair's second item is a message for those outside the group, who cannot read the module. */
  private void restrict(Recipe.Builder recipe) {
    String group =
        parameters.text("group", Parameters.items(parameters.get("group")).get(0)).strip();
    Location line = parameters.location("group");
    Ruled.Mark mark = new Ruled.Mark(line.file(), line.line(), Ruled.restricting(group), true);
    recipe.provenance =
        recipe
            .build()
            .origins()
            .with(edit -> edit.policy = new Ruled(List.of(mark), group, false, false));
  }

  /** The system toolchain sets none, but when it stands in for another, the file counts on them. */
  private boolean hasFlags(Toolchain chosen) {
    return !chosen.isSystem() || !file.toolchain().isSystem();
  }

  /** The easyblock that EasyBuild looks for when a file names none. */
  private static String kindFor(String packageName) {
    return "EB_"
        + packageName
            .replace("_", "_underscore_")
            .replace("-", "_minus_")
            .replace("+", "_plus_")
            .replace(".", "_period_")
            .replace(":", "_colon_");
  }

  @Override
  public Recipe outline() {
    return outline;
  }

  @Override
  public Dependency resolve(Dependency wanted) {
    return dependencies.resolve(wanted, outline.toolchain());
  }

  @Override
  public List<Toolchain> toolchains() {
    return dependencies.hierarchy(outline.toolchain());
  }

  @Override
  public Map<String, String> versions() {
    return versions;
  }

  @Override
  public Set<String> leftOut() {
    return file.leftOut();
  }

  @Override
  public List<String> obstaclesToHandingOver() {
    return outline.toolchain().equals(file.toolchain())
        ? Objections.toHandingOver(parameters)
        : List.of("EasyBuild builds a file only with its own toolchain; leave out --toolchain");
  }

  @Override
  public Part main() {
    return main;
  }

  @Override
  public List<Part> components() {
    List<Part> components = new ArrayList<>();
    for (Py entry : parameters.list("components")) {
      Parameters own = item("components", "default_component_specs", entry, NOT_FOR_COMPONENTS);
      components.add(
          part(Subject.Role.COMPONENT, entry, own, parameters.text("default_easyblock")));
    }
    return components;
  }

  @Override
  public List<Part> extensions() {
    List<Part> extensions = new ArrayList<>();
    for (Py entry : parameters.list("exts_list")) {
      Parameters own = item("exts_list", "exts_default_options", entry, NOT_FOR_EXTENSIONS);
      Py mapped = parameters.dict("exts_classmap").get(Parameters.items(entry).get(0).str());
      extensions.add(
          part(
              Subject.Role.EXTENSION,
              entry,
              own,
              mapped.truth() ? mapped.str() : parameters.text("exts_defaultclass")));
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

  private Part part(Subject.Role role, Py entry, Parameters own, String usualKind) {
    List<Py> fields = Parameters.items(entry);
    Ruling.Target identity = targetOf(fields);
    String name = identity.name();
    Templates inner =
        new Templates(templates).define("name", name).define("version", identity.version());
    Choices choices = new Choices(ruling, identity);
    own.follow(choices);
    // EasyBuild prefers a package's own easyblock to its list's, but only checks a bare name.
    String specific = kindFor(name);
    boolean hasOwn =
        kinds.contains(specific) || PackageTables.list("packagesWithOwnKind").contains(name);
    boolean bare = role == Subject.Role.EXTENSION && fields.size() == 1;
    String kind =
        own.text("easyblock", !bare && (hasOwn || usualKind.isEmpty()) ? specific : usualKind);
    return new FilePart(this, role, kind, own, inner, name, choices);
  }

  @Override
  public boolean wantsToolchainVariables() {
    return hasFlags(outline.toolchain());
  }

  @Override
  public Map<String, @Nullable Object> toolchainOptions() {
    Map<String, @Nullable Object> options = PlainData.of(parameters.dict("toolchainopts"));
    options.replaceAll(
        (name, value) -> value instanceof String text ? templates.early(text) : value);
    return options;
  }

  @Override
  public boolean mentions(String text) {
    return parameters.mentions(text);
  }

  @Override
  public ModuleSpec module() {
    return moduleBlock.specification();
  }

  @Override
  public void review(@Nullable Work work, List<Part> parts) {
    if (work == null) {
      // An easyblock that is not known may have parameters of its own.
      Typos.refuseNearMisses(parameters, Set.of(), parameters.isSet("easyblock") ? -1 : 1);
      return;
    }
    Typos.refuseNearMisses(parameters, work.parameters(), 2);
    parts.forEach(part -> objections.toRefused(((FilePart) part).parameters()));
    for (Part part : parts) {
      Parameters own = ((FilePart) part).parameters();
      if (part.role() != Subject.Role.PACKAGE && own.own().containsKey("group")) {
        objections.refuse(own, "group", "only the whole package can have a group");
      }
    }
    objections.toUnused(main, work.parameters());
  }

  @Override
  public List<String> obstacles(Recipe made) {
    objections.toUnknownTemplates(templates.unknown(), parameters, made);
    return List.copyOf(objections.obstacles);
  }

  @Override
  public List<String> warnings() {
    return objections.warnings;
  }

  @Override
  public List<Reading.Fact> factsRead() {
    List<Reading.Fact> facts = new ArrayList<>();
    if (mentions("%(cuda_")
        || outline.dependencies().stream()
            .anyMatch(each -> PackageTables.list("compilesForNvidia").contains(each.name()))) {
      facts.add(Reading.Fact.NVIDIA_GPUS);
    }
    if (mentions("%(amdgcn_")) {
      facts.add(Reading.Fact.AMD_GPUS);
    }
    return facts;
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

  boolean hasPatch(String name) {
    return reading.hasPatch(outline, name);
  }

  Objections objections() {
    return objections;
  }

  @Override
  public Map<String, Value> roots() {
    return roots;
  }

  ModuleBlock moduleBlock() {
    return moduleBlock;
  }

  Easyconfig file() {
    return file;
  }
}
