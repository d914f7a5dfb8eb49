package ladle.dsl;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.GeneralParameters;
import ladle.catalog.PackageTables;
import ladle.catalog.Reading;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Late;
import ladle.dsl.language.Operators;
import ladle.dsl.language.Place;
import ladle.dsl.language.Values;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.Location;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Suggestions;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a recipe's {@code build 'KIND', parameter: value} gives the kind. */
final class RecipeSubject implements Subject {
  /** What {@code build} follows itself, whatever the kind. */
  private static final Set<String> GENERAL =
      GeneralParameters.words(
          "accept_eula buildininstalldir cuda_compute_capabilities amdgcn_capabilities dontcreateinstalldir exts_filter maxparallel modulename options skipsteps start_dir toolchainopts");

  private final Draft draft;
  private final Place place;
  private final Map<String, Argument> written;
  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Templates templates = new Templates();
  private final List<Archive> archives = new ArrayList<>();
  private final Role role;
  private final String name;
  private final String version;
  private final Value root;
  private final Value from;
  private Value start;
  private int pass;
  private int repeats = 1;

  RecipeSubject(Draft draft, Call call) {
    this.draft = draft;
    place = call.place();
    written = new LinkedHashMap<>(call.allNamed());
    written.keySet().removeAll(List.of("from", "as", "sources", "extension", "component"));
    written.forEach((parameter, value) -> values.put(parameter, value.data()));
    role =
        call.named("extension").isPresent()
            ? Role.EXTENSION
            : call.named("component").isPresent() ? Role.COMPONENT : Role.PACKAGE;
    String[] identity =
        call.named("extension", "component")
            .map(it -> it.text().split("/", 2))
            .orElse(new String[] {draft.recipe().name, draft.recipe().version});
    name = identity[0];
    version = identity.length > 1 ? identity[1] : "";
    if (name.isBlank()) {
      throw call.mistake("this part has no name", "write extension: 'NAME/VERSION'");
    }
    defineTemplates();
    List<Source> own =
        sourcesOf(call).stream()
            .distinct()
            .map(
                source ->
                    role == Role.EXTENSION ? draft.sources().placeAsExtension(source) : source)
            .toList();
    Value buildFolder = templates.late("%(builddir)s");
    for (Source source : own) {
      archives.add(
          new Archive(
              source.name(),
              source.downloads().get(0).fileName(),
              Templates.under(buildFolder, Value.of(source.into())),
              source.downloads().get(0)::checksums));
    }
    from =
        call.named("from").isPresent()
            ? StageWords.sourceOf(draft, call)
            : own.isEmpty() ? buildFolder : new Value.SourceRoot(own.get(0).name());
    root = Values.parts(from).get(0);
    start = Templates.under(from, call.named("start_dir").map(this::filled).orElse(Value.of("")));
    templates.define("start_dir", start);
  }

  /** Those that it lists, or else the one that it starts in. The package has all by default. */
  private List<Source> sourcesOf(Call call) {
    Sources sources = draft.sources();
    Optional<Argument> listed = call.named("sources");
    if (listed.isPresent()) {
      return listed.get().items().stream().map(sources::find).toList();
    } else if (call.named("from").isPresent()
        && Values.parts(StageWords.sourceOf(draft, call)).get(0) instanceof Value.SourceRoot one) {
      return sources.named(one.source()).stream().toList();
    }
    return role == Role.PACKAGE ? sources.all() : List.of();
  }

  private Value filled(Argument text) {
    return text.value() instanceof Value.Text plain ? templates.late(plain.text()) : text.value();
  }

  private void defineTemplates() {
    templates
        .define("name", name)
        .define("version", version)
        .define("installdir", Values.PREFIX)
        .define("builddir", isSet("buildininstalldir") ? Values.PREFIX : new Value.BuildDir())
        .define("parallel", new Value.Jobs(0));
    Toolchain toolchain = draft.readToolchain();
    templates
        .define("arch", draft.reading().fact(Reading.Fact.ARCH).get(0))
        .define("versionsuffix", draft.recipe().suffix)
        .define("toolchain_name", toolchain.name())
        .define("toolchain_version", toolchain.version());
    draft.needs().packageVersions().forEach(templates::defineVersionOf);
    boolean nvidia =
        mentions(values, "%(cuda_")
            || draft.needs().dependencies().stream()
                .anyMatch(each -> PackageTables.list("compilesForNvidia").contains(each.name()));
    templates.defineGpus(
        nvidia ? gpus(Reading.Fact.NVIDIA_GPUS, "cuda_compute_capabilities") : List.of(),
        mentions(values, "%(amdgcn_")
            ? gpus(Reading.Fact.AMD_GPUS, "amdgcn_capabilities")
            : List.of());
  }

  private List<String> gpus(Reading.Fact fact, String parameter) {
    List<String> ofTarget = draft.reading().fact(fact);
    return ofTarget.isEmpty() ? texts(values.get(parameter)) : ofTarget;
  }

  private List<String> texts(@Nullable Object data) {
    return data == null ? List.of() : new Argument(data, place).texts();
  }

  private static boolean mentions(@Nullable Object data, String text) {
    if (data instanceof Map<?, ?> entries) {
      return mentions(entries.values(), text);
    } else if (data instanceof Collection<?> items) {
      return items.stream().anyMatch(item -> mentions(item, text));
    }
    return data instanceof Late late
        ? Values.knownText(late.value()).contains(text)
        : data instanceof String plain && plain.contains(text);
  }

  /** The kind, after those that fill the templates in its parameters. */
  Set<String> kindsFor(String kind) {
    List<Dependency> needs = role == Role.PACKAGE ? draft.needs().all() : List.of();
    Set<String> kinds = PackageTables.helperKinds(text -> mentions(values, text), needs);
    kinds.add(kind);
    return kinds;
  }

  String stageName() {
    return archives.isEmpty() ? name.replaceAll("[^\\w.+-]", "-") : archives.get(0).source();
  }

  int passes() {
    int passes = 1;
    for (String option : GeneralParameters.REPEATED) {
      passes = Math.max(passes, values.get(option) instanceof List<?> list ? list.size() : 1);
    }
    return passes * repeats;
  }

  void startPass(int number) {
    pass = number;
  }

  boolean startsAfresh() {
    return passes() > 1 && !archives.isEmpty() && !isSet("buildininstalldir");
  }

  boolean isSet(String parameter) {
    return values.get(parameter) instanceof Late || Operators.isTrue(values.get(parameter));
  }

  boolean skips(String step) {
    return texts(values.get("skipsteps")).contains(step);
  }

  boolean installsIn(String step) {
    return GeneralParameters.MAY_INSTALL.getOrDefault(step, List.of()).stream()
        .anyMatch(command -> mentions(parameter(command), "install"));
  }

  /** The proof that an interpreter finds it. */
  List<Check> loadingChecks(Work.@Nullable Loading ofKind) {
    Work.Loading usual = ofKind != null ? ofKind : new Work.Loading(name, "", "");
    List<String> filter =
        isSet("exts_filter")
            ? texts(values.get("exts_filter"))
            : List.of(usual.command(), usual.input());
    Object named =
        values.get("options") instanceof Map<?, ?> options && !isGiven("modulename")
            ? options.get("modulename")
            : values.get("modulename");
    if (filter.get(0).isEmpty() || Boolean.FALSE.equals(named)) {
      return List.of();
    }
    String input = filter.size() > 1 ? filter.get(1) : "";
    return (named != null && !named.equals("") ? texts(named) : List.of(usual.name()))
        .stream()
            .map(
                each ->
                    new Work.Loading(each, filter.get(0), input).check(templates, draft.roots()))
            .toList();
  }

  /** Takes into the recipe what the kind left for its user to place, and objects to the rest. */
  void finish(KindRun run) {
    Recipe.Builder recipe = draft.recipe();
    Set<String> actedOn = run.parametersActedOn();
    draft
        .rules()
        .actedOn(
            this, Stream.concat(actedOn.stream(), GENERAL.stream()).collect(Collectors.toSet()));
    for (String parameter : written.keySet()) {
      String where = location(parameter).shortly() + ": ";
      if (parameter.equals("components") || parameter.equals("exts_list")) {
        recipe.obstacles.add(
            where
                + "a recipe has no "
                + parameter
                + "; write build 'KIND', "
                + (parameter.equals("components") ? "component" : "extension")
                + ": 'NAME/VERSION' for each");
      } else if (!actedOn.contains(parameter) && !GENERAL.contains(parameter)) {
        recipe.obstacles.add(
            where
                + "the kind does not act on the parameter "
                + parameter
                + "; "
                + Suggestions.didYouMean(
                    parameter, actedOn, "ladle show KIND lists those that it has"));
      }
    }
    Set<String> own = archives.stream().map(Archive::source).collect(Collectors.toSet());
    recipe.sources.replaceAll(
        source ->
            own.contains(source.name())
                ? new Source(
                    source.name(),
                    source.downloads(),
                    source.into(),
                    run.packed.contains(source.name()) ? Source.Unpack.COPY : source.unpack(),
                    role != Role.PACKAGE)
                : source);
    for (String template : templates.unknown()) {
      recipe.obstacles.add(
          template.startsWith("cuda_") || template.startsWith("amdgcn_")
              ? "it needs to know the GPUs to build for: give "
                  + (template.startsWith("cuda_") ? "--nvidia-gpus" : "--amd-gpus")
              : place.location().shortly() + ": the template %(" + template + ")s has no value");
    }
  }

  @Override
  public Role role() {
    return role;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String version() {
    return version;
  }

  @Override
  public @Nullable Object parameter(String parameter) {
    Object value = values.get(parameter);
    if (value instanceof List<?> list && GeneralParameters.REPEATED.contains(parameter)) {
      return pass / repeats < list.size() ? list.get(pass / repeats) : null;
    }
    return value;
  }

  @Override
  public boolean isGiven(String parameter) {
    return values.containsKey(parameter);
  }

  @Override
  public void presume(String parameter, @Nullable Object value, boolean force) {
    if (force || !isGiven(parameter)) {
      values.put(parameter, value);
      if (parameter.equals("start_dir") && value != null) {
        start = Templates.under(from, filled(new Argument(value, place)));
        templates.define("start_dir", start);
      }
    }
  }

  @Override
  public Location location(String parameter) {
    return (written.containsKey(parameter) ? written.get(parameter).place() : place).location();
  }

  @Override
  public Templates templates() {
    return templates;
  }

  @Override
  public List<Archive> archives() {
    return archives;
  }

  @Override
  public List<Archive> addSources(List<Map<?, ?>> entries, String into) {
    List<Archive> added = new ArrayList<>();
    for (Map<?, ?> entry : entries) {
      Source source = draft.sources().addForKind(new Argument(entry, place), into, templates);
      Download file = source.downloads().get(0);
      added.add(
          new Archive(
              source.name(),
              file.fileName(),
              new Value.BuildDir().resolve(source.into()),
              file::checksums));
    }
    return added;
  }

  @Override
  public void addPatches(List<String> names) {
    names.forEach(
        patch ->
            draft
                .sources()
                .patchForKind(patch, archives.isEmpty() ? "" : archives.get(0).source()));
  }

  @Override
  public int repeat(int times) {
    repeats = times;
    return pass % times;
  }

  @Override
  public Value root() {
    return root;
  }

  @Override
  public Value start() {
    return start;
  }

  @Override
  public int maxJobs() {
    Argument own = written.get("maxparallel");
    return own != null ? own.count() : draft.recipe().conventions.maxJobs();
  }
}
