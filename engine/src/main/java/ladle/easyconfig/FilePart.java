package ladle.easyconfig;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ladle.catalog.Choices;
import ladle.catalog.Chores;
import ladle.catalog.Description;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Shell;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.easyconfig.python.Py;
import ladle.easyconfig.python.Python;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Location;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** One thing that a file builds: its package, a component of its bundle, or an extension. */
final class FilePart implements Description.Part {
  private static final Set<String> OF_SOURCES =
      GeneralParameters.words("checksums modulename patches source_tmpl source_urls sources");

  private final FileDescription whole;
  private final Role role;
  private final String kind;
  private final Parameters parameters;
  private final Templates templates;
  private final String name;
  private final Choices choices;
  private final Sources sources;
  private List<Action> latePatches = List.of();
  private final Set<String> unwantedPatches = new HashSet<>();
  private int pass;
  private int repeats = 1;

  FilePart(
      FileDescription whole,
      Role role,
      String kind,
      Parameters parameters,
      Templates templates,
      String name,
      Choices choices) {
    this.choices = choices;
    this.whole = whole;
    this.role = role;
    this.kind = kind;
    this.parameters = parameters;
    this.templates = templates;
    this.name = name;
    this.sources = new Sources(this);
  }

  FileDescription whole() {
    return whole;
  }

  Parameters parameters() {
    return parameters;
  }

  @Override
  public Role role() {
    return role;
  }

  @Override
  public String kind() {
    return kind;
  }

  @Override
  public Choices choices() {
    return choices;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String version() {
    return templates.early("%(version)s");
  }

  @Override
  public Templates templates() {
    return templates;
  }

  @Override
  public @Nullable Object parameter(String parameter) {
    Py value = parameters.get(parameter);
    if (value instanceof Py.Seq list && GeneralParameters.REPEATED.contains(parameter)) {
      value =
          role == Role.PACKAGE && pass / repeats < list.items().size()
              ? list.items().get(pass / repeats)
              : Py.none();
    }
    return PlainData.of(value);
  }

  @Override
  public boolean isGiven(String parameter) {
    return parameters.isGiven(parameter);
  }

  @Override
  public Set<String> written() {
    return parameters.writtenNames();
  }

  @Override
  public void presume(String parameter, @Nullable Object value, boolean force) {
    if (force) {
      parameters.own().put(parameter, new Python.Variable(PlainData.toPython(value), 0, true));
    } else {
      parameters.presume(parameter, PlainData.toPython(value));
    }
    if (parameter.equals("start_dir") || parameter.equals("unpack_options")) {
      sources.findStart();
    }
  }

  @Override
  public Location location(String parameter) {
    return parameters.location(parameter);
  }

  @Override
  public List<Archive> archives() {
    return sources.archives;
  }

  @Override
  public List<Archive> addSources(List<Map<?, ?>> entries, String into) {
    return sources.add(entries, into);
  }

  @Override
  public void addPatches(List<String> names) {
    List<Py> all = new ArrayList<>(parameters.list("patches"));
    names.stream().map(Py::of).filter(patch -> !all.contains(patch)).forEach(all::add);
    parameters
        .own()
        .put("patches", new Python.Variable(Py.list(all), parameters.line("patches"), true));
  }

  @Override
  public void leaveOutPatches(List<String> names) {
    unwantedPatches.addAll(names);
  }

  boolean wantsPatch(String patch) {
    return !unwantedPatches.contains(patch);
  }

  List<String> urlsOf(String fileName) {
    return sources.urls(new Py.Dict(), fileName);
  }

  @Override
  public int repeat(int times) {
    repeats = times;
    return pass % times;
  }

  @Override
  public Value root() {
    return sources.root;
  }

  @Override
  public Value start() {
    return sources.start;
  }

  @Override
  public int maxJobs() {
    return parameters.maxJobs();
  }

  @Override
  public boolean has(Habit habit) {
    return switch (habit) {
      case BUILDS_IN_PREFIX -> parameters.isSet("buildininstalldir");
      case CREATES_PREFIX -> parameters.isSet("dontcreateinstalldir");
      case SETS_ONLY_SOURCES -> OF_SOURCES.containsAll(parameters.own().keySet());
      case NEEDS_ONLY_CHECKED_SOURCES -> !parameters.isSet("patches") && sources.haveChecksums();
      case ONLY_A_MODULE -> parameters.isSet("module_only");
      case MAY_HAVE_LIBRARIES ->
          !parameters.isSet("sanity_check_paths")
              || (parameters.get("sanity_check_paths").str()
                      + parameters.get("postinstallcmds").str())
                  .contains("lib");
      case RUNS_COMMANDS ->
          Stream.of("postinstallcmds", "install_cmd", "install_cmds", "preinstall_cmd")
              .anyMatch(parameters::isSet);
    };
  }

  @Override
  public boolean isOnlyChecked() {
    return role == Role.EXTENSION && sources.archives.isEmpty() && !parameters.isSet("nosource");
  }

  @Override
  public int passes() {
    int passes = 1;
    for (String option : role == Role.PACKAGE ? GeneralParameters.REPEATED : List.<String>of()) {
      passes = Math.max(passes, parameters.list(option).size());
    }
    return passes * repeats;
  }

  @Override
  public void startPass(int number) {
    pass = number;
  }

  @Override
  public boolean skips(String step) {
    return parameters.texts("skipsteps").contains(step);
  }

  @Override
  public boolean installsIn(String step) {
    return GeneralParameters.MAY_INSTALL.getOrDefault(step, List.of()).stream()
        .anyMatch(command -> String.valueOf(parameter(command)).contains("install"));
  }

  @Override
  public Description.Inputs inputs(Set<String> packed) {
    Description.Inputs inputs =
        new Description.Inputs(
            new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    latePatches = sources.addTo(inputs, packed);
    return inputs;
  }

  @Override
  public void objectToAllBut(Set<String> actedOn) {
    whole.objections().toUnusedInside(this, actedOn);
  }

  @Override
  public List<Action> afterInstalling() {
    List<Action> actions = new ArrayList<>();
    for (String command : parameters.texts("postinstallcmds")) {
      actions.addAll(run(command));
    }
    actions.addAll(latePatches);
    for (String message : parameters.texts("postinstallmsgs")) {
      actions.add(Action.Run.of(List.of(Value.of("echo"), templates.late(message))));
    }
    for (String parameter :
        List.of("fix_bash_shebang_for", "fix_perl_shebang_for", "fix_python_shebang_for")) {
      if (parameters.own().containsKey(parameter) && parameters.isSet(parameter)) {
        List<Value> patterns = parameters.texts(parameter).stream().map(templates::late).toList();
        actions.add(Chores.fixShebangs(parameter.split("_")[1], patterns));
      }
    }
    return actions;
  }

  @Override
  public boolean isChecked() {
    Parameters top = whole.file().parameters();
    return switch (role) {
      case PACKAGE -> !skips("sanitycheck");
      case COMPONENT ->
          top.isSet("sanity_check_all_components")
              || top.texts("sanity_check_components").contains(name);
      case EXTENSION -> true;
    };
  }

  @Override
  public List<Check> keptOf(List<Check> usual) {
    return usual.stream()
        .filter(
            check ->
                !replaces(
                    check instanceof Check.Exists ? "sanity_check_paths" : "sanity_check_commands"))
        .toList();
  }

  private boolean replaces(String checks) {
    return parameters.own().containsKey(checks)
        && parameters.isSet(checks)
        && !parameters.isSet("enhance_sanity_check");
  }

  @Override
  public List<Check> checks(Work.@Nullable Loading loading) {
    return new SanityChecks(this).all(loading);
  }

  @Override
  public List<Action.Env> moduleChanges() {
    return role == Role.EXTENSION ? List.of() : whole.moduleBlock().changesOf(this);
  }

  /** The actions of a command line, templates and shell syntax included. */
  List<Action> run(String line) {
    return Shell.actions(templates.late(line), whole.roots());
  }
}
