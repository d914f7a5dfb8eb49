package ladle.dsl;

import java.util.Objects;
import java.util.function.BiConsumer;
import ladle.catalog.Reading;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.ModuleName;
import ladle.model.Names;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Value;

/** The recipe so far, which the words of the language fill in. */
final class Draft {
  private final Reading reading;
  private final BiConsumer<Vocabulary, Block> blockRunner;
  private final Recipe.Builder recipe;
  private final Options options;
  private final Sources sources = new Sources(this);
  private final Needs needs = new Needs();
  private final Steps steps = new Steps(this);
  private final Captures captures = new Captures();
  private final ModuleWords module = new ModuleWords();
  private boolean toolchainRead;

  Draft(Reading reading, BiConsumer<Vocabulary, Block> blockRunner) {
    this.reading = reading;
    this.blockRunner = blockRunner;
    this.recipe = new Recipe.Builder(reading.file().toString(), "", "");
    this.options = new Options(reading.request().options());
    recipe.toolchain = Objects.requireNonNullElse(reading.request().toolchain(), Toolchain.SYSTEM);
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
    return module;
  }

  void run(Vocabulary words, Block block) {
    blockRunner.accept(words, block);
  }

  Recipe finish() {
    if (recipe.name.isEmpty()) {
      throw unnamed().at(Location.of(reading.file()));
    }
    recipe.options.addAll(options.finish(recipe.name));
    sources.finish();
    recipe.patches.forEach(patch -> recipe.files.remove(patch.name()));
    recipe.dependencies.addAll(needs.dependencies());
    recipe.steps.addAll(steps.finish());
    recipe.moduleSpec = module.finish();
    return recipe.build();
  }
}
