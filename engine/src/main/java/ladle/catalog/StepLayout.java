package ladle.catalog;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.catalog.Assembly.Built;
import ladle.catalog.Description.Part;
import ladle.model.Action;
import ladle.model.Asked;
import ladle.model.Check;
import ladle.model.EnvChange;
import ladle.model.Extension;
import ladle.model.ModuleSpec;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Step;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Lays out the steps and checks of a file: its package, its other parts, and what follows. */
final class StepLayout {
  private static final Value PREFIX = new Value.Prefix();
  private static final Value BUILD_FOLDER = new Value.BuildDir();

  private final List<Built> built;
  private final Part main;
  private final Recipe.Builder recipe;
  private final ModuleSpec module;
  private final Map<String, List<String>> shapers = new LinkedHashMap<>();
  private boolean prefixIsOpen;

  /** The extension whose steps are being added, if it may be built beside others. */
  private @Nullable Extension beside;

  /** Post-install commands run where the package was installed from. */
  private Value lastDirectory = BUILD_FOLDER;

  StepLayout(List<Built> built, Recipe.Builder recipe, ModuleSpec module) {
    this.built = built;
    this.main = built.get(0).part();
    this.recipe = recipe;
    this.module = module;
  }

  static boolean startsAfresh(Part part) {
    return part.passes() > 1
        && !part.archives().isEmpty()
        && !part.has(Part.Habit.BUILDS_IN_PREFIX);
  }

  /** Returns the kinds that shaped each step. */
  Map<String, List<String>> addSteps(List<Action> preparation) {
    if (!main.has(Part.Habit.ONLY_A_MODULE)) {
      addPackage(preparation);
      addOtherParts();
      addPostInstall();
      addLastSteps();
    }
    addChecks();
    return shapers;
  }

  private void addPackage(List<Action> preparation) {
    Map<@Nullable String, Action> probes = new LinkedHashMap<>();
    built.forEach(
        each ->
            each.work().probes().forEach(probe -> probes.putIfAbsent(probe.captureAs(), probe)));
    List<Action> first = concat(List.copyOf(probes.values()), preparation);
    List<Work> passes = built.get(0).passes();
    boolean afresh = startsAfresh(main) && !passes.get(0).recipe().steps().isEmpty();
    if (afresh) {
      first.add(Chores.keepSources());
    }
    prefixIsOpen = main.has(Part.Habit.BUILDS_IN_PREFIX);
    add("prepare", BUILD_FOLDER, first);
    recipe.environment.addAll(passes.get(0).recipe().environment());
    for (int pass = 0; pass < passes.size(); pass++) {
      main.startPass(pass);
      String stage = pass == 0 ? "" : "pass" + (pass + 1) + ":";
      if (pass > 0 && afresh) {
        add(stage + "prepare", BUILD_FOLDER, List.of(Chores.restoreSources()));
      }
      List<Action.Env> own =
          new ArrayList<>(pass == 0 ? List.of() : passes.get(pass).recipe().environment());
      for (Action.Env shared : passes.get(0).recipe().environment()) {
        own.removeIf(change -> Asked.textOf(change).equals(Asked.textOf(shared)));
      }
      addWork(main, passes.get(pass), stage, List.copyOf(own));
    }
    main.startPass(0);
  }

  private void addOtherParts() {
    List<Action> ownPaths =
        built.size() > 1 ? List.copyOf(Chores.prefixInSight(main.name(), module)) : List.of();
    if (recipe.steps.stream().allMatch(step -> step.name().equals("prepare"))) {
      // With nothing of its own to build first, the prefix is in sight from the start.
      ownPaths.stream()
          .filter(change -> !Chores.isProbed(change))
          .forEach(change -> recipe.environment.add((Action.Env) change));
      ownPaths = ownPaths.stream().filter(Chores::isProbed).toList();
    }
    prefixIsOpen = true;
    Set<String> stages = new HashSet<>();
    for (Built each : built.subList(1, built.size())) {
      Part part = each.part();
      boolean extension = part.role() == Subject.Role.EXTENSION;
      if (extension && main.skips("extensions")) {
        continue;
      }
      String name =
          part.archives().isEmpty()
              ? part.name().replace(':', '-')
              : part.archives().get(0).source();
      String stage = (stages.add(name) ? name : name + "-" + stages.size()) + ":";
      if (!part.isOnlyChecked()) {
        beside = extension ? each.work().extension() : null;
        List<Action> environment = concat(ownPaths, each.work().recipe().environment());
        addWork(part, each.work(), stage, environment);
        List<Action> finish = extension ? part.afterInstalling() : List.of();
        add(
            stage + "post-install",
            part.start(),
            finish.isEmpty() ? finish : concat(environment, finish));
        beside = null;
      }
    }
  }

  private void addWork(Part part, Work work, String stage, List<Action> environment) {
    boolean isMain = part.role() == Subject.Role.PACKAGE;
    for (Step step : work.recipe().steps()) {
      if (isMain && work.lastSteps().contains(step.name())) {
        continue;
      }
      Value directory = requireNonNullElse(step.directory(), part.start());
      lastDirectory = isMain ? directory : lastDirectory;
      if (part.skips(step.name())) {
        continue;
      }
      // A rebuild leaves the old installation in place for as long as nothing writes there.
      boolean installs = step.name().equals("install");
      prefixIsOpen |=
          installs || step.writesPrefix() || part.skips("install") || part.installsIn(step.name());
      List<Action> actions = new ArrayList<>(environment);
      if (step.name().equals("test") && standsAlone()) {
        actions.add(Chores.dropRunPath());
      } else if (installs && stage.isEmpty() && part.has(Part.Habit.CREATES_PREFIX)) {
        actions.add(Chores.removeEmptyPrefix());
      }
      actions.addAll(step.actions());
      add(stage + step.name(), directory, actions);
      shapers.put(
          stage + step.name(),
          work.recipe().origins().steps().getOrDefault(step.name(), List.of()));
    }
  }

  private boolean standsAlone() {
    return built.size() == 1 && recipe.toolchain.isSystem() && recipe.dependencies.isEmpty();
  }

  private void addPostInstall() {
    if (main.skips("postproc")) {
      return;
    }
    // Post-install commands and checks count on lib and lib64 both being there.
    if (!recipe.steps.isEmpty() && (built.size() > 1 || main.has(Part.Habit.MAY_HAVE_LIBRARIES))) {
      add("link-lib64", PREFIX, List.of(Chores.linkLibraryFolders()));
    }
    add("post-install", lastDirectory, main.afterInstalling());
  }

  private void addLastSteps() {
    Work work = built.get(0).work();
    prefixIsOpen = true;
    for (Step step : work.recipe().steps()) {
      if (work.lastSteps().contains(step.name())) {
        add(step.name(), requireNonNullElse(step.directory(), main.start()), step.actions());
      }
    }
  }

  private void addChecks() {
    List<Check> checks = new ArrayList<>();
    for (Built each : main.isChecked() ? built : List.<Built>of()) {
      if (each.part().isChecked()) {
        checks.addAll(each.part().keptOf(each.work().usualChecks()));
        checks.addAll(each.part().checks(each.work().loading()));
        checks.addAll(each.work().recipe().checks());
        addPathsOfLaterPasses(each, checks);
      }
    }
    List<Action> needingSources = new ArrayList<>();
    for (Check check : checks) {
      if (check instanceof Check.Script script && needsSources(script)) {
        needingSources.addAll(script.actions());
      } else {
        recipe.checks.add(check);
        noteOwnFile(check);
      }
    }
    // Checks can run again after the build folder is gone, so these are the build's last step.
    if (!needingSources.isEmpty()) {
      recipe.steps.add(
          new Step(
              "sanity-check", new Value.Scratch(), concat(asIfLoaded(), needingSources), true));
    }
  }

  private static void addPathsOfLaterPasses(Built built, List<Check> checks) {
    for (Work pass : built.passes().subList(1, built.passes().size())) {
      for (Check check : built.part().keptOf(pass.usualChecks())) {
        if (check instanceof Check.Exists && !checks.contains(check)) {
          checks.add(check);
        }
      }
    }
  }

  private void noteOwnFile(Check check) {
    if (check instanceof Check.Script script) {
      for (Action action : script.actions()) {
        if (action instanceof Action.Run run
            && run.argv().get(0) instanceof Value.RecipeFile file
            && !recipe.files.contains(file.name())) {
          recipe.files.add(file.name());
        }
      }
    }
  }

  /** The compilers and flags of the build could hide a broken installation. */
  private List<Action> asIfLoaded() {
    Set<String> names =
        new LinkedHashSet<>(
            List.of(
                "CC CXX FC F77 F90 CFLAGS CXXFLAGS FCFLAGS FFLAGS CPPFLAGS LDFLAGS LD_RUN_PATH"
                    .split(" ")));
    for (Action.Env change : recipe.environment) {
      if (change.operation() == EnvChange.Operation.SET) {
        names.add(change.name());
      }
    }
    List<Action> changes = new ArrayList<>();
    names.forEach(
        name -> changes.add(new Action.Env(EnvChange.Operation.UNSET, name, Value.of(""), ":")));
    changes.addAll(Chores.prefixInSight(main.name(), module));
    changes.add(
        Action.Env.set("EBVERSION" + Names.asVariable(main.name()), Value.of(main.version())));
    // With the run paths gone, a program that a check links finds its libraries as a user's would.
    changes.add(
        new Action.Env(
            EnvChange.Operation.PREPEND,
            "LD_LIBRARY_PATH",
            new Value.Variable("LIBRARY_PATH"),
            ":"));
    return changes;
  }

  private static boolean needsSources(Check.Script script) {
    for (Action action : script.actions()) {
      for (Value word : action instanceof Action.Run run ? run.argv() : action.values()) {
        for (Value part : word.refs().toList()) {
          if (part instanceof Value.BuildDir
              || part instanceof Value.SourceRoot
              || (part instanceof Value.Captured captured
                  && captured.name().matches(".*-(root|start)"))) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static List<Action> concat(List<? extends Action> first, List<? extends Action> second) {
    List<Action> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  private void add(String name, Value directory, List<Action> actions) {
    if (!actions.isEmpty()) {
      recipe.steps.add(new Step(name, directory, List.copyOf(actions), prefixIsOpen, beside));
    }
  }
}
