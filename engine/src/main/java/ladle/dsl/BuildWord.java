package ladle.dsl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ladle.catalog.Chores;
import ladle.catalog.Subject;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Call;
import ladle.dsl.language.Values;
import ladle.model.Action;
import ladle.model.Conventions;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Value;

/** The word {@code build}, which gives a recipe the steps that a .eb file would have. */
final class BuildWord {
  /** One use of the word, with the run of its first pass and the steps of all. */
  private record Use(RecipeSubject subject, KindRun run, List<StepDraft> steps) {
    boolean isPackage() {
      return subject.role() == Subject.Role.PACKAGE;
    }
  }

  private final Draft draft;
  private final List<Use> uses = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  BuildWord(Draft draft) {
    this.draft = draft;
  }

  void perform(Call call) {
    String kind = call.takes(1, 1, "build 'KIND', parameter: value").get(0).text();
    if (draft.kinds().current() != null) {
      throw call.mistake(
          "a kind cannot build by another", "write kind 'NAME', extend: '" + kind + "'");
    }
    RecipeSubject subject = new RecipeSubject(draft, call);
    if (!draft.rules().admit(subject)) {
      call.block();
      return;
    }
    String name = nameOf(subject, call);
    List<StepDraft> steps = new ArrayList<>();
    List<KindRun> runs = new ArrayList<>();
    for (int pass = 0; pass < subject.passes(); pass++) {
      subject.startPass(pass);
      draft.steps().nameFrom(name);
      String stage = pass == 0 ? name : draft.steps().fullName("pass" + (pass + 1));
      draft.steps().nameFrom(stage);
      if (pass > 0 && subject.startsAfresh()) {
        restoreSources();
      }
      Set<StepDraft> older = Set.copyOf(draft.steps().all());
      List<Action.Env> environment = new ArrayList<>();
      KindRun run = runKind(subject, kind, call, pass == 0, environment);
      runs.add(run);
      call.block().ifPresent(block -> edit(run, block));
      for (StepDraft step : draft.steps().all()) {
        if (!older.contains(step)) {
          step.environment.addAll(0, environment);
          adjust(step, subject, pass);
          steps.add(step);
        }
      }
      // Only now is it known whether the kind itself asks for passes.
      if (pass == 0 && subject.startsAfresh()) {
        keepSources(steps);
      }
    }
    subject.startPass(0);
    draft.steps().nameFrom("");
    uses.add(new Use(subject, runs.get(0), steps));
    if (steps.isEmpty()) {
      names.remove(name);
    } else {
      if (subject.role() == Subject.Role.PACKAGE) {
        draft.sources().relyOnOrder();
      }
      if (!uses.get(0).subject().skips("postproc")) {
        draft.steps().addChore("link-lib64", Values.PREFIX, Chores.linkLibraryFolders());
      }
    }
  }

  /** What the names of its steps start with. */
  private String nameOf(RecipeSubject subject, Call call) {
    Optional<Argument> stated = call.named("as");
    String stem =
        stated
            .map(it -> it.placing(() -> Names.requirePlain("a stage's name", it.text())))
            .orElse(subject.role() == Subject.Role.PACKAGE ? "" : subject.stageName());
    String name = stem;
    for (int count = 2; !names.add(name); count++) {
      if (stated.isPresent() || stem.isEmpty()) {
        throw call.mistake(
            "the steps of an earlier build have the same names",
            "give this one as: 'ANOTHER-NAME'");
      }
      name = stem + "-" + count;
    }
    return name;
  }

  private void keepSources(List<StepDraft> ofFirstPass) {
    Steps steps = draft.steps();
    StepDraft chore =
        steps.addChore(steps.fullName("keep-sources"), new Value.BuildDir(), Chores.keepSources());
    ofFirstPass.stream().findFirst().ifPresent(first -> steps.moveBefore(chore, first));
  }

  private void restoreSources() {
    Steps steps = draft.steps();
    steps.addChore(steps.fullName("prepare"), new Value.BuildDir(), Chores.restoreSources());
    draft.kinds().forgetFolders();
  }

  /**
   * Only the package's first pass speaks for the whole recipe. The variables of a component or an
   * extension go to {@code ownEnvironment}.
   */
  private KindRun runKind(
      RecipeSubject subject,
      String kind,
      Call call,
      boolean first,
      List<Action.Env> ownEnvironment) {
    Recipe.Builder recipe = draft.recipe();
    int variables = recipe.environment.size();
    int checks = recipe.checks.size();
    Conventions old = recipe.conventions;
    KindRun run = draft.module().withoutRepeats(() -> draft.kinds().run(subject, kind, call));
    List<Action.Env> added = recipe.environment.subList(variables, recipe.environment.size());
    if (subject.role() != Subject.Role.PACKAGE) {
      Conventions own = recipe.conventions;
      recipe.conventions =
          new Conventions(old.optimize(), own.prebuilt(), own.ownCompiler(), old.maxJobs());
      ownEnvironment.addAll(added);
    } else if (!first) {
      added.stream()
          .filter(change -> !recipe.environment.subList(0, variables).contains(change))
          .forEach(ownEnvironment::add);
    }
    if (subject.role() != Subject.Role.PACKAGE || !first) {
      added.clear();
    }
    if (!first || subject.skips("sanitycheck")) {
      recipe.checks.subList(checks, recipe.checks.size()).clear();
    }
    return run;
  }

  /** A kind with no stage has steps all the same. */
  private void edit(KindRun run, Block block) {
    if (run.stage != null) {
      StageWords.reopen(draft, run.stage, block);
    } else {
      draft.run(
          Steps.EDITS.on(
              new Steps.Edits(draft.steps(), ""), "in the block of a kind that has no stage"),
          block);
    }
  }

  private static void adjust(StepDraft step, RecipeSubject subject, int pass) {
    String name = step.shortName();
    step.skipped |= subject.skips(name);
    step.installs |=
        name.equals("install")
            || subject.role() != Subject.Role.PACKAGE
            || subject.skips("install")
            || subject.installsIn(name);
    if (name.equals("install") && pass == 0 && subject.isSet("dontcreateinstalldir")) {
      step.before.add(0, Chores.removeEmptyPrefix());
    }
  }

  /** What can be done only once the recipe has said all about its module and its needs. */
  void beforeCommands() {
    if (uses.isEmpty()) {
      return;
    }
    Recipe.Builder recipe = draft.recipe();
    List<Use> inner = uses.stream().filter(use -> !use.isPackage()).toList();
    if (!inner.isEmpty()) {
      listExtensions();
      showPrefixTo(inner);
    } else if (recipe.toolchain.isSystem() && recipe.dependencies.isEmpty()) {
      uses.stream()
          .flatMap(use -> use.steps().stream())
          .filter(step -> step.shortName().equals("test"))
          .forEach(step -> step.environment.add(0, Chores.dropRunPath()));
    }
  }

  private void listExtensions() {
    List<String> versioned = new ArrayList<>();
    List<String> all = new ArrayList<>();
    for (Use use : uses) {
      Subject each = use.subject();
      if (each.role() == Subject.Role.EXTENSION && each.version().isEmpty()) {
        all.add(each.name());
      } else if (each.role() == Subject.Role.EXTENSION) {
        all.add(each.name() + "-" + each.version());
        versioned.add(each.name() + "/" + each.version());
      }
    }
    if (!all.isEmpty()) {
      String variable = "EBEXTSLIST" + Names.asVariable(draft.recipe().name);
      draft
          .module()
          .addExtensions(versioned, Action.Env.set(variable, Value.of(String.join(",", all))));
    }
  }

  /** Components and extensions build on what was installed before them. */
  private void showPrefixTo(List<Use> inner) {
    Recipe.Builder recipe = draft.recipe();
    boolean fromTheStart = uses.stream().allMatch(use -> !use.isPackage() || use.steps().isEmpty());
    List<Action> later = new ArrayList<>();
    for (Action change : Chores.prefixInSight(recipe.name, draft.module().finish())) {
      if (fromTheStart && !Chores.isProbed(change)) {
        recipe.environment.add((Action.Env) change);
      } else {
        later.add(change);
      }
    }
    inner.forEach(use -> use.steps().forEach(step -> step.environment.addAll(0, later)));
  }

  /** A recipe's own checks replace the usual ones of its package's kind. */
  void afterCommands(boolean hasOwnChecks) {
    for (Use use : uses) {
      if (!use.subject().skips("sanitycheck")) {
        draft
            .recipe()
            .checks
            .addAll(hasOwnChecks && use.isPackage() ? List.of() : use.run().usualChecks);
        draft.recipe().checks.addAll(use.subject().loadingChecks(use.run().loading));
      }
      use.subject().finish(use.run());
    }
  }
}
