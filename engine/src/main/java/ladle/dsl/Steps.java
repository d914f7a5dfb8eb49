package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import ladle.catalog.GeneralParameters;
import ladle.catalog.Subject;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Call;
import ladle.dsl.language.Values;
import ladle.dsl.language.WordTable;
import ladle.model.Action;
import ladle.model.Failure;
import ladle.model.Step;
import ladle.model.Suggestions;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** A recipe's steps in order, and the words that edit them by name. */
final class Steps {
  private static final String AFTER_INSTALLING = "after-installing";
  private static final Pattern STEP_NAME = Pattern.compile("[\\w.+-]+([: ][\\w.+-]+)*");

  /** Inside a named stage, {@code qualifier} is its name and a colon. */
  record Edits(Steps steps, String qualifier) {}

  static final WordTable<Edits> EDITS =
      new WordTable<Edits>()
          .does(
              "before",
              (in, call) ->
                  in.steps.edited(call, in.qualifier).before.addAll(in.steps.actions(call)))
          .does(
              "after",
              (in, call) ->
                  in.steps.edited(call, in.qualifier).after.addAll(in.steps.actions(call)))
          .does(
              "replace",
              (in, call) ->
                  in.steps.edited(call, in.qualifier).replacement = in.steps.actions(call))
          .does(
              "skip",
              (in, call) ->
                  call.allows()
                      .takes(1, Call.MANY, "skip 'test'")
                      .from(0)
                      .forEach(name -> in.steps.find(name, in.qualifier).skipped = true));

  private final Draft draft;
  private final List<StepDraft> steps = new ArrayList<>();
  private final List<Stage> stages = new ArrayList<>();
  private @Nullable Stage open;
  private String ofKind = "";

  Steps(Draft draft) {
    this.draft = draft;
  }

  /** Adds a stage's steps, and lets {@code settings} shape it. */
  void add(Stage stage, Runnable settings) {
    stage.steps().forEach(step -> insert(steps.size(), step));
    stages.add(stage);
    stage.steps().forEach(this::noteShaper);
    reopen(stage, settings);
  }

  void reopen(Stage stage, Runnable settings) {
    open = stage;
    settings.run();
    open = null;
  }

  List<StepDraft> all() {
    return List.copyOf(steps);
  }

  /** Adds a step of Ladle's own at the end, or moves it there. */
  StepDraft addChore(String name, Value directory, Action action) {
    StepDraft step =
        steps.stream()
            .filter(other -> other.name.equals(name))
            .findFirst()
            .orElseGet(() -> new StepDraft(name));
    step.directory = directory;
    step.own = List.of(action);
    step.ownIsHarmless = true;
    steps.remove(step);
    steps.add(step);
    return step;
  }

  void moveBefore(StepDraft step, StepDraft other) {
    steps.remove(step);
    steps.add(steps.indexOf(other), step);
  }

  /** The last that builds the package itself; for a rule, an unnamed one comes first. */
  @Nullable Stage mainStage(boolean forRule) {
    List<Stage> own = new ArrayList<>(stages);
    for (KindRun run : forRule ? draft.kinds().runs() : List.<KindRun>of()) {
      if (run.subject.role() != Subject.Role.PACKAGE) {
        own.remove(run.stage);
      }
    }
    return own.stream()
        .filter(stage -> forRule && stage.qualifier().isEmpty())
        .reduce((one, later) -> later)
        .orElse(own.isEmpty() ? null : own.get(own.size() - 1));
  }

  Stage stageNamed(Argument name) {
    List<String> known =
        stages.stream().map(stage -> stage.qualifier().replaceFirst(":$", "")).toList();
    return stages.get(known.indexOf(name.oneOf("the name of a stage", known)));
  }

  /** From now on a kind's steps and stages start with this name, so that a recipe can use two. */
  void nameFrom(String name) {
    ofKind = name;
  }

  /** The full name of a step or stage that is declared now. */
  String fullName(String name) {
    return ofKind.isEmpty() || name.isEmpty() ? ofKind + name : ofKind + ":" + name;
  }

  StepDraft noteShaper(StepDraft step) {
    KindRun kind = draft.kinds().current();
    String shaper = kind == null ? null : kind.lineage.current();
    if (shaper != null) {
      step.shapers.add(shaper);
    }
    return step;
  }

  Map<String, List<String>> shapers() {
    Map<String, List<String>> shapers = new LinkedHashMap<>();
    for (StepDraft step : steps) {
      if (!step.isEmpty() && !step.shapers.isEmpty()) {
        shapers.put(step.name, List.copyOf(step.shapers));
      }
    }
    return shapers;
  }

  Value sourceFolder() {
    return open != null ? open.source() : draft.sources().firstRoot();
  }

  Value stageFolder() {
    if (open == null) {
      throw Failure.request("stageDir is known only inside a stage")
          .withFix("keep what the stage returns: def objects = cmake { … }");
    }
    return open.folder();
  }

  void declare(Call call) {
    String usage = "step('build') { run 'make' }";
    Argument name = call.allows("in", "before", "after", "installs").takes(1, 1, usage).get(0);
    if (!STEP_NAME.matcher(name.text()).matches()) {
      throw name.mistake(
          "'" + name.text() + "' cannot be a step's name", "use letters, digits and dashes");
    }
    StepDraft step = noteShaper(new StepDraft(fullName(name.text())));
    step.ownIsHarmless = !call.truth("installs", true);
    step.directory =
        call.named("in")
            .map(it -> Values.under(draft.sources().firstRoot(), it.value()))
            .orElse(draft.kinds().current() == null ? null : draft.sources().firstRoot());
    step.own = ActionWords.collect(draft, call.requireBlock(usage), Optional.empty());
    int position =
        call.named("before")
            .map(other -> steps.indexOf(find(other, "")))
            .or(() -> call.named("after").map(other -> steps.indexOf(find(other, "")) + 1))
            .orElse(steps.size());
    insert(position, step);
    if (draft.rules().amending() != null && call.named("before", "after").isEmpty()) {
      putLast(step);
    }
  }

  /** A rule's step at the end is for the finished installation, and may change it. */
  private void putLast(StepDraft step) {
    step.installs = !step.ownIsHarmless;
    draft.rules().lastSteps().add(step.name);
  }

  private void insert(int position, StepDraft step) {
    for (StepDraft other : steps) {
      if (other.name.equals(step.name) && !other.skipped && !isUnusedTest(other)) {
        throw Failure.request("there is a step named '" + step.name + "' already")
            .withFix(
                "edit it with before, after or replace, or name the stage: make('NAME') { … }");
      }
    }
    steps.add(position, step);
  }

  private boolean isUnusedTest(StepDraft step) {
    return step.isEmpty() && stages.stream().anyMatch(stage -> stage.leavesEmpty(step));
  }

  private StepDraft edited(Call call, String qualifier) {
    return noteShaper(
        find(call.allows("in").takes(1, 1, call.name() + "('install') { … }").get(0), qualifier));
  }

  private List<Action> actions(Call call) {
    return ActionWords.collect(
        draft, call.requireBlock(call.name() + "('install') { … }"), call.named("in"));
  }

  StepDraft find(Argument name, String ofStage) {
    String qualifier = ofStage.isEmpty() && !ofKind.isEmpty() ? ofKind + ":" : ofStage;
    Map<String, StepDraft> known = new LinkedHashMap<>();
    for (StepDraft step : steps) {
      if (step.name.startsWith(qualifier)) {
        known.put(step.name.substring(qualifier.length()), step);
      }
    }
    StepDraft step = known.get(name.text());
    Amending amending = draft.rules().amending();
    if (step == null && amending != null && amending.isAfterInstalling(name.text())) {
      step = known.get(AFTER_INSTALLING);
      if (step == null) {
        step = new StepDraft(qualifier + AFTER_INSTALLING);
        steps.add(step);
        putLast(step);
      }
    } else if (step == null
        && amending != null
        && GeneralParameters.AROUND_COMMANDS.containsKey(name.text())
        && amending.passesOver()) {
      step = new StepDraft(name.text());
    }
    if (step == null) {
      String offer =
          known.isEmpty()
              ? "declare it first"
              : "the steps are: " + String.join(", ", known.keySet());
      throw name.mistake(
          "no step is named '" + name.text() + "'",
          Suggestions.didYouMean(name.text(), known.keySet(), offer));
    }
    return step;
  }

  /**
   * Once the prefix has been mentioned, any command may have learnt it, so from there on only a
   * stage's own configure, build and test are trusted to leave it alone.
   */
  List<Step> finish() {
    stages.forEach(stage -> new StageCommands(stage, draft).fillSteps());
    boolean prefixKnown = mentionsPrefix(draft.recipe().environment);
    List<Step> finished = new ArrayList<>();
    for (StepDraft step : steps) {
      if (!step.isEmpty()) {
        List<Action> actions = draft.captures().placeIn(step.actions());
        prefixKnown = prefixKnown || mentionsPrefix(actions);
        boolean installs =
            step.installs || (step.directory != null && Values.mentionsPrefix(step.directory));
        prefixKnown |= installs;
        finished.add(
            new Step(
                step.name,
                step.directory,
                List.copyOf(actions),
                installs || (prefixKnown && !step.isHarmless())));
      }
    }
    List<Action> captures = draft.captures().finish();
    if (!captures.isEmpty()) {
      finished.add(new Step("capture", null, captures, prefixKnown || mentionsPrefix(captures)));
    }
    return finished;
  }

  private static boolean mentionsPrefix(List<? extends Action> actions) {
    for (Action action : actions) {
      if (Values.mentionsPrefix(action.values())) {
        return true;
      }
    }
    return false;
  }
}
