package ladle.dsl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.catalog.PackageTables;
import ladle.catalog.Reading;
import ladle.catalog.Subject;
import ladle.catalog.Templates;
import ladle.catalog.Work;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Place;
import ladle.dsl.language.Values;
import ladle.model.Location;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Suggestions;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** What a recipe's {@code build 'KIND', parameter: value} gives the kind. */
final class RecipeSubject implements Subject {
  private final Draft draft;
  private final Place place;
  private final Map<String, Argument> written;
  private final Map<String, @Nullable Object> values = new HashMap<>();
  private final Templates templates = new Templates();
  private final List<Archive> archives = new ArrayList<>();
  private final Value start;

  RecipeSubject(Draft draft, Call call) {
    this.draft = draft;
    place = call.place();
    written = new LinkedHashMap<>(call.allNamed());
    written.keySet().removeAll(List.of("from", "as"));
    written.forEach((name, value) -> values.put(name, value.data()));
    start = StageWords.sourceOf(draft, call);
    for (Source source : draft.sources().all()) {
      Value root = new Value.SourceRoot(source.name());
      if (call.named("from").isEmpty() || root.equals(root())) {
        archives.add(new Archive(source.name(), source.downloads().get(0).fileName(), root));
      }
    }
    templates
        .define("name", name())
        .define("version", version())
        .define("installdir", Values.PREFIX)
        .define("builddir", new Value.BuildDir())
        .define("start_dir", start)
        .define("parallel", new Value.Jobs(0));
    if (draft.needs().dependencies().stream()
        .anyMatch(each -> PackageTables.list("compilesForNvidia").contains(each.name()))) {
      templates.defineGpus(draft.reading().fact(Reading.Fact.NVIDIA_GPUS), List.of());
    }
  }

  /** Takes into the recipe what the kind left for its user to place. */
  void finish(KindRun run, boolean hasOwnChecks) {
    Recipe.Builder recipe = draft.recipe();
    Set<String> actedOn = run.parametersActedOn();
    written.forEach(
        (name, value) -> {
          if (!actedOn.contains(name)) {
            recipe.obstacles.add(
                value.place().location().shortly()
                    + ": the kind does not act on the parameter "
                    + name
                    + "; "
                    + Suggestions.didYouMean(
                        name, actedOn, "ladle show KIND lists those that it has"));
          }
        });
    recipe.sources.replaceAll(
        source ->
            run.packed.contains(source.name())
                ? new Source(source.name(), source.downloads(), source.into(), Source.Unpack.COPY)
                : source);
    recipe.checks.addAll(hasOwnChecks ? List.of() : run.usualChecks);
    Work.Loading usual = run.loading;
    Object named =
        values.get("options") instanceof Map<?, ?> options ? options.get("modulename") : null;
    if (usual != null && !usual.command().isEmpty() && !Boolean.FALSE.equals(named)) {
      for (String name :
          named == null ? List.of(usual.name()) : new Argument(named, place).texts()) {
        recipe.checks.add(
            new Work.Loading(name, usual.command(), usual.input()).check(templates, draft.roots()));
      }
    }
    for (String template : templates.unknown()) {
      recipe.obstacles.add(
          template.startsWith("cuda_")
              ? "it needs to know the GPUs to build for: give --nvidia-gpus"
              : place.location().shortly() + ": the template %(" + template + ")s has no value");
    }
  }

  @Override
  public Role role() {
    return Role.PACKAGE;
  }

  @Override
  public String name() {
    return draft.recipe().name;
  }

  @Override
  public String version() {
    return draft.recipe().version;
  }

  @Override
  public @Nullable Object parameter(String name) {
    return values.get(name);
  }

  @Override
  public boolean isGiven(String name) {
    return values.containsKey(name);
  }

  @Override
  public void presume(String name, @Nullable Object value, boolean force) {
    if (force || !isGiven(name)) {
      values.put(name, value);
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
  public Value root() {
    return Values.parts(start).get(0);
  }

  @Override
  public Value start() {
    return start;
  }

  @Override
  public int maxJobs() {
    return draft.recipe().conventions.maxJobs();
  }
}
