package ladle.authoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static ladle.authoring.GroovyActions.INDENT;
import static ladle.authoring.GroovyValues.quote;
import static ladle.authoring.GroovyValues.statement;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import ladle.catalog.Anatomy;
import ladle.catalog.Description.Part;
import ladle.catalog.Subject;
import ladle.catalog.Work;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.ModuleNotes;
import ladle.model.ModuleSpec;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Writes what an easyconfig describes as a Groovy recipe that names the same kinds. */
final class GroovyWriter {
  private static final Set<String> LAST_STEPS = Set.of("post-install", "sanity-check");

  private final Anatomy file;
  private final Recipe recipe;
  private final Part main;
  private final GroovyValues values;
  private final GroovyActions actions;
  private final GroovySources sources;
  private final GroovyBuilds builds;

  private GroovyWriter(Anatomy file) {
    this.file = file;
    recipe = file.recipe();
    main = file.parts().get(0);
    values = new GroovyValues(recipe.version());
    actions = new GroovyActions(values);
    sources = new GroovySources(file, values);
    builds = new GroovyBuilds(file, values, sources);
  }

  /** {@code obstacles} are those that the recipe would not find by itself. */
  static String write(Anatomy file, List<String> obstacles) {
    return new GroovyWriter(file).text(obstacles);
  }

  private String text(List<String> obstacles) {
    // The later paragraphs decide which sources and dependencies need a variable.
    List<String> last = List.of(lastSteps(), checks(), module());
    boolean partsHaveSources = recipe.sources().stream().anyMatch(Source::bundled);
    String preparation = preparation(partsHaveSources);
    String parts = builds.innerParts();
    String own = builds.ofPackage();
    List<String> paragraphs =
        new ArrayList<>(
            List.of(
                heading(obstacles),
                sources.statements(main) + sources.patches(main),
                needs(),
                settings()));
    paragraphs.addAll(
        partsHaveSources ? List.of(own, parts, preparation) : List.of(preparation, own, parts));
    paragraphs.addAll(last);
    paragraphs.removeIf(String::isEmpty);
    return String.join("\n", paragraphs);
  }

  private String heading(List<String> obstacles) {
    StringBuilder text =
        new StringBuilder(
            "// Imported from "
                + Path.of(recipe.file()).getFileName().toString().replaceAll("[\\s\\\\]", "_")
                + ".\n");
    text.append(statement("", "recipe", List.of(quote(recipe.name()), quote(recipe.version()))));
    List<String> about =
        new ArrayList<>(List.of(GroovyValues.wrapped(recipe.about().description(), INDENT)));
    addUnlessEmpty(about, "homepage", recipe.about().homepage());
    addUnlessEmpty(about, "license", recipe.about().license());
    text.append(statement("", "about", about));
    text.append(
        recipe.toolchain().isSystem()
            ? ""
            : statement("", "toolchain", List.of(quote(recipe.toolchain().toString()))));
    text.append(
        recipe.suffix().isEmpty() ? "" : statement("", "suffix", List.of(quote(recipe.suffix()))));
    obstacles.forEach(
        obstacle -> text.append(statement("", "cannotBuild", List.of(quote(obstacle)))));
    return text.toString();
  }

  private static void addUnlessEmpty(List<String> arguments, String name, String value) {
    if (!value.isEmpty()) {
      arguments.add(name + ": " + quote(value));
    }
  }

  private String needs() {
    StringBuilder text = new StringBuilder();
    Set<String> declared = new HashSet<>();
    for (Dependency dependency : file.description().outline().dependencies()) {
      boolean alsoToRun =
          dependency.role() == Dependency.Role.BUILD
              && recipe.dependencies().stream()
                  .anyMatch(
                      other ->
                          other.role() == Dependency.Role.RUN
                              && other.name().equals(dependency.name()));
      if (!alsoToRun && declared.add(dependency.name())) {
        String word = dependency.role() == Dependency.Role.RUN ? "dep" : "buildDep";
        text.append(
            statement(
                "",
                values.declaration("dep", dependency.name()) + word,
                List.of(need(dependency))));
      }
    }
    for (Requirement requirement : recipe.requirements()) {
      if (requirement instanceof Requirement.Os os
          && file.description().outline().requirements().contains(os)) {
        text.append(
            statement(
                "",
                "requiresOs",
                List.of(
                    os.kind().name().toLowerCase(Locale.ROOT)
                        + ": "
                        + GroovyValues.oneOrList(
                            os.anyOf().stream().map(GroovyValues::quote).toList()))));
      }
    }
    return text.toString();
  }

  private String need(Dependency dependency) {
    if (dependency instanceof Dependency.External external) {
      List<String> arguments = new ArrayList<>(List.of(quote(external.module())));
      addUnlessEmpty(
          arguments,
          "name",
          external.module().split("/")[0].equals(external.name()) ? "" : external.name());
      addUnlessEmpty(arguments, "rootFrom", Objects.requireNonNullElse(external.rootFrom(), ""));
      return "external(" + String.join(", ", arguments) + ")";
    }
    if (dependency instanceof Dependency.OnModule exact) {
      boolean byName = recipe.toolchain().isSystem() && recipe.moduleSpec().aliasOf() == null;
      return (byName ? "" : "module: ") + quote(exact.module().toString());
    }
    return quote(dependency.name() + "/" + ((Dependency.OnRecipe) dependency).version());
  }

  /** All that holds for the whole build. */
  private String settings() {
    StringBuilder text = new StringBuilder();
    if (!recipe.origins().toolchains().isEmpty()) {
      List<String> options = new ArrayList<>();
      file.description()
          .toolchainOptions()
          .forEach(
              (name, value) ->
                  options.add(
                      GroovyValues.key(name)
                          + ": "
                          + GroovyValues.data(value, same -> same, INDENT)));
      text.append(
          options.isEmpty()
              ? "toolchainVariables()\n"
              : statement("", "toolchainVariables", options));
    }
    Recipe outline = file.description().outline();
    List<String> unusual = new ArrayList<>();
    if (!outline.conventions().optimize()
        && (!recipe.steps().isEmpty() || !recipe.obstacles().isEmpty())) {
      unusual.add("optimize: false");
    }
    if (recipe.conventions().prebuilt()
        && builds.work().noneMatch(work -> work.recipe().conventions().prebuilt())) {
      unusual.add("prebuilt: true");
    }
    if (outline.conventions().maxJobs() > 0) {
      unusual.add("maxJobs: " + outline.conventions().maxJobs());
    }
    text.append(unlessEmpty("", "conventions", unusual));
    outline.environment().forEach(change -> text.append(actions.action("", change)));
    for (Action.Run probe :
        builds.work().flatMap(work -> work.probes().stream()).distinct().toList()) {
      if (values.isCaptured(requireNonNull(probe.captureAs()))) {
        text.append(actions.action("", probe).stripTrailing()).append(", first: true\n");
      }
    }
    return text.toString();
  }

  /** It goes in front of the other steps, but can name only the sources above it. */
  private String preparation(boolean isWrittenLast) {
    if (file.preparation().isEmpty() || main.has(Part.Habit.ONLY_A_MODULE)) {
      return "";
    }
    Optional<String> next =
        recipe.steps().stream()
            .map(Step::name)
            .filter(name -> isWrittenLast && !name.equals("prepare"))
            .findFirst()
            .filter(name -> !LAST_STEPS.contains(name));
    return actions.block(
        "",
        "step('prepare', in: buildDir"
            + next.map(name -> ", before: " + quote(name)).orElse("")
            + (main.has(Part.Habit.BUILDS_IN_PREFIX) ? ")" : ", installs: false)"),
        file.preparation());
  }

  private String lastSteps() {
    List<Step> steps =
        file.work().containsKey(main)
            ? recipe.steps().stream().filter(step -> LAST_STEPS.contains(step.name())).toList()
            : List.of(new Step("post-install", null, main.afterInstalling(), true));
    Value usual =
        recipe.sources().isEmpty()
            ? new Value.BuildDir()
            : new Value.SourceRoot(recipe.sources().get(0).name());
    StringBuilder text = new StringBuilder();
    for (Step step : steps) {
      Value folder = requireNonNullElse(step.directory(), usual);
      if (!step.actions().isEmpty()) {
        String place = folder.equals(usual) ? "" : ", in: " + values.of(folder);
        text.append(actions.block("", "step(" + quote(step.name()) + place + ")", step.actions()));
      }
    }
    return text.toString();
  }

  private String checks() {
    List<Check> own =
        new ArrayList<>(file.work().containsKey(main) ? recipe.checks() : main.checks(null));
    builds.checks().forEach(own::remove);
    List<String> files = new ArrayList<>();
    List<String> folders = new ArrayList<>();
    StringBuilder others = new StringBuilder();
    for (Check check : own) {
      if (check instanceof Check.Exists exists) {
        List<String> paths =
            exists.anyOf().stream()
                .map(
                    path ->
                        path instanceof Value.Text text
                            ? values.withVersion(text.text())
                            : values.of(path))
                .toList();
        if (paths.size() == 1) {
          (exists.folder() ? folders : files).add(paths.get(0));
        } else {
          others.append(statement(INDENT, exists.folder() ? "anyDir" : "anyFile", paths));
        }
      } else if (check instanceof Check.Script script) {
        script.actions().forEach(action -> others.append(actions.action(INDENT, action)));
      }
    }
    Work work = file.work().get(main);
    boolean hasUsual = work != null && !work.usualChecks().isEmpty() && main.isChecked();
    boolean inherits = hasUsual && KindArguments.keepsAll(main, requireNonNull(work));
    if (own.isEmpty() && (!hasUsual || inherits)) {
      return "";
    }
    return GroovyValues.block(
        "",
        inherits ? "check(inherit: true)" : "check",
        unlessEmpty(INDENT, "files", files) + unlessEmpty(INDENT, "dirs", folders) + others);
  }

  private String module() {
    ModuleSpec own = file.description().module();
    List<Action.Env> changes = new ArrayList<>(recipe.moduleSpec().environment());
    builds.work().forEach(work -> changes.removeAll(work.recipe().moduleSpec().environment()));
    List<String> extensions = new ArrayList<>(own.extensions());
    List<Part> built = builds.extensions();
    built.forEach(part -> extensions.remove(part.name() + "/" + part.version()));
    if (built.size()
            == file.parts().stream().filter(part -> part.role() == Subject.Role.EXTENSION).count()
        && !built.isEmpty()) {
      changes.removeIf(change -> change.name().startsWith("EBEXTSLIST"));
    }
    List<String> aliases = new ArrayList<>();
    own.aliases()
        .forEach((name, command) -> aliases.add(GroovyValues.key(name) + ": " + quote(command)));
    String body =
        changes.stream().map(change -> actions.action(INDENT, change)).collect(Collectors.joining())
            + unlessEmpty(INDENT, "alias", aliases)
            + unlessEmpty(
                INDENT, "extensions", extensions.stream().map(GroovyValues::quote).toList())
            + unlessEmpty("message", own.loadMessage())
            + unlessEmpty("luaFooter", footer(ModuleSpec::luaFooter))
            + unlessEmpty("tclFooter", footer(ModuleSpec::tclFooter))
            + notes(own.noted())
            + (own.hidden() ? INDENT + "hidden()\n" : "");
    return body.isEmpty() ? "" : GroovyValues.block("", "module", body);
  }

  private static String notes(ModuleNotes notes) {
    StringBuilder text = new StringBuilder(unlessEmpty("moduleClass", notes.moduleClass()));
    text.append(
        "".equals(notes.opens())
            ? INDENT + "opensLevel false\n"
            : unlessEmpty("opensLevel", notes.opens()));
    notes
        .texts()
        .forEach(
            (topic, texts) ->
                text.append(
                    unlessEmpty(
                        INDENT, topic.word, texts.stream().map(GroovyValues::quote).toList())));
    return text.toString();
  }

  /** The file's own, which follows its kind's. */
  private String footer(Function<ModuleSpec, String> ofModule) {
    Work work = file.work().get(main);
    return ofModule
        .apply(recipe.moduleSpec())
        .substring(work == null ? 0 : ofModule.apply(work.recipe().moduleSpec()).length());
  }

  private static String unlessEmpty(String indent, String word, List<String> arguments) {
    return arguments.isEmpty() ? "" : statement(indent, word, arguments);
  }

  private static String unlessEmpty(String word, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : statement(INDENT, word, List.of(quote(text)));
  }
}
