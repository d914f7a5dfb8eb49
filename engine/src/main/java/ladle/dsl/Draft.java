package ladle.dsl;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import ladle.catalog.Description;
import ladle.catalog.Reading;
import ladle.catalog.Shell;
import ladle.catalog.Subject;
import ladle.dsl.language.Argument;
import ladle.dsl.language.Block;
import ladle.dsl.language.Vocabulary;
import ladle.model.Action;
import ladle.model.CompilerCommands;
import ladle.model.Conventions;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Names;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** The recipe so far, which the words of the language fill in. */
final class Draft {
  private final Reading reading;
  private final GroovyReader reader;
  private final Evaluation evaluation;
  private final Recipe.Builder recipe;
  private final Options options;
  private final Sources sources = new Sources(this);
  private final Needs needs = new Needs(this);
  private final Steps steps = new Steps(this);
  private final Captures captures = new Captures(this);
  private final ModuleWords module = new ModuleWords();
  private final KindWords kinds = new KindWords(this);
  private final BuildWord builds = new BuildWord(this);
  private final Rules rules = new Rules(this);
  private final Permissions permissions = new Permissions(this);
  private final List<Provenance.Definition> toolchainsRun = new ArrayList<>();
  private @Nullable Description description;
  private Map<String, @Nullable Object> toolchainOptions = Map.of();
  private boolean toolchainRead;
  private boolean hasOwnChecks;

  Draft(Reading reading, GroovyReader reader, Evaluation evaluation, boolean takesOptions) {
    this.reading = reading;
    this.reader = reader;
    this.evaluation = evaluation;
    this.recipe = new Recipe.Builder(reading.file().toString(), "", "");
    this.options =
        new Options(takesOptions ? reading.request().options() : Map.of(), rules::ofOptions);
    recipe.toolchain = Objects.requireNonNullElse(reading.request().toolchain(), Toolchain.SYSTEM);
  }

  /** Makes it the work on one part of a file that has said who it is and what it needs. */
  void describe(Description whole, Subject subject) {
    Recipe outline = whole.outline();
    description = whole;
    recipe.name = subject.name();
    recipe.version = subject.version();
    recipe.module = outline.module();
    recipe.toolchain = outline.toolchain();
    recipe.conventions = new Conventions(outline.conventions().optimize(), false, false, 0);
    toolchainRead = true;
  }

  void describe(Toolchain toolchain, Map<String, @Nullable Object> chosen) {
    recipe.name = toolchain.name();
    recipe.version = toolchain.version();
    toolchainOptions = chosen;
  }

  /** Null for a recipe, which describes itself. */
  @Nullable Description description() {
    return description;
  }

  Map<String, @Nullable Object> toolchainOptions() {
    return description != null ? description.toolchainOptions() : toolchainOptions;
  }

  void chooseToolchainOptions(
      Map<String, @Nullable Object> chosen, List<Provenance.Definition> files) {
    toolchainOptions = chosen;
    toolchainsRun.addAll(files);
  }

  Rules rules() {
    return rules;
  }

  Permissions permissions() {
    return permissions;
  }

  BuildWord builds() {
    return builds;
  }

  Map<String, Value> roots() {
    return description != null ? description.roots() : Shell.rootsOf(needs.dependencies());
  }

  String asVersion(String text) {
    return evaluation.asVersion(text);
  }

  GroovyReader reader() {
    return reader;
  }

  Evaluation evaluation() {
    return evaluation;
  }

  KindWords kinds() {
    return kinds;
  }

  Reading reading() {
    return reading;
  }

  /** The recipe's fields. Its first line must have been read, since most things depend on it. */
  Recipe.Builder recipe() {
    if (recipe.name.isEmpty()) {
      throw unnamed();
    }
    return recipe;
  }

  private static Failure unnamed() {
    return Failure.request("the recipe has not said what it builds")
        .withFix("start it with: recipe 'NAME', 'VERSION'");
  }

  void name(ModuleName identity) {
    if (!recipe.name.isEmpty()) {
      throw Failure.request("this file is the recipe of " + recipe.name + " already")
          .withFix("give each recipe a file of its own");
    }
    recipe.name = identity.name();
    recipe.version = identity.version();
  }

  void changeEnvironment(Action.Env change) {
    recipe().environment.add(change);
  }

  Toolchain readToolchain() {
    toolchainRead = true;
    return recipe.toolchain;
  }

  void pin(Toolchain toolchain) {
    if (toolchainRead) {
      throw Failure.request("the toolchain is pinned after it was looked at")
          .withFix("move this line up");
    }
    recipe.toolchain = toolchain;
  }

  Value ownFile(Argument name) {
    String text =
        name.placing(() -> Names.requireInside("the name of a recipe's file", name.text()));
    if (!recipe.files.contains(text)) {
      recipe.files.add(text);
    }
    return new Value.RecipeFile(text);
  }

  Options options() {
    return options;
  }

  Sources sources() {
    return sources;
  }

  Needs needs() {
    return needs;
  }

  Steps steps() {
    return steps;
  }

  Captures captures() {
    return captures;
  }

  ModuleWords module() {
    return rules.amending() == null ? module : rules.moduleWords();
  }

  ModuleWords ownModule() {
    return module;
  }

  void run(Vocabulary words, Block block) {
    evaluation.runBlock(words, block, List.of());
  }

  /** A recipe's own checks replace the usual ones of its kinds. */
  void noteOwnChecks() {
    hasOwnChecks = true;
  }

  void requireName() {
    if (recipe.name.isEmpty()) {
      throw unnamed().at(Location.of(reading.file()));
    }
  }

  Recipe finish() {
    recipe.options.addAll(options.finish(recipe.name));
    sources.finish();
    recipe.patches.forEach(patch -> recipe.files.remove(patch.name()));
    recipe.dependencies.addAll(needs.dependencies());
    if (description == null) {
      rules.settleToolchain();
    }
    builds.beforeCommands();
    recipe.moduleSpec = description == null ? rules.module(module.finish()) : module.finish();
    recipe.steps.addAll(steps.finish());
    builds.afterCommands(hasOwnChecks);
    if (description == null) {
      rules.objectToUnknownOptions();
    }
    Set<Provenance.Definition> kindsRun = new LinkedHashSet<>();
    kinds.runs().forEach(run -> kindsRun.addAll(run.lineage.members()));
    CompilerCommands compilers = description == null ? ToolchainHandle.compilersFor(this) : null;
    if (!kindsRun.isEmpty()
        || !toolchainsRun.isEmpty()
        || compilers != null
        || !permissions.allowances().isEmpty()) {
      recipe.provenance =
          Provenance.NONE.with(
              edit -> {
                edit.kinds = List.copyOf(kindsRun);
                edit.toolchains = toolchainsRun;
                edit.compilers = compilers;
                edit.steps = steps.shapers();
                edit.sandbox = permissions.allowances();
              });
    }
    return recipe.build();
  }
}
