package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ladle.catalog.Description.Part;
import ladle.model.Action;
import ladle.model.Allowances;
import ladle.model.Asked;
import ladle.model.CompilerCommands;
import ladle.model.Conventions;
import ladle.model.Failure;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Release;
import ladle.model.Source;
import ladle.model.Toolchain;
import ladle.model.Value;
import org.jspecify.annotations.Nullable;

/** Makes the recipe of one description, from what the kinds make of its parts. */
final class Assembly {
  /** A part with its kind's work, for each of its passes. */
  record Built(Part part, List<Work> passes) {
    Work work() {
      return passes.get(0);
    }
  }

  static final String LACKING = ", which Ladle does not have";

  private final Reading reading;
  private final Description description;
  private final KindReader kinds;
  private final KindReader.Whole whole;
  private final Recipe.Builder recipe;
  private final Set<String> obstacles = new LinkedHashSet<>();
  private final List<Part> parts = new ArrayList<>();
  private final List<Built> built = new ArrayList<>();
  private final List<Action> preparation = new ArrayList<>();
  private final Set<Provenance.Definition> kindsRun = new LinkedHashSet<>();
  private final Set<Provenance.Definition> toolchainsRun = new LinkedHashSet<>();
  private @Nullable CompilerCommands compilers;

  private Allowances allowances = Allowances.NONE;
  private boolean sketching;

  Assembly(Reading reading, Description description, KindReader kinds) {
    this.reading = reading;
    this.description = description;
    this.kinds = kinds;
    this.whole = new KindReader.Whole(reading, description, new HashSet<>());
    this.recipe = description.outline().toBuilder();
  }

  static String lacking(String kind) {
    return "it needs the easyblock " + kind + LACKING;
  }

  Recipe recipe() {
    Part main = description.main();
    if (!exists(main.kind())) {
      return withoutSteps(main);
    }
    Work work = add(main).work();
    recipe.options.addAll(work.recipe().options());
    if (isBundle(work)) {
      description.components().forEach(this::addInner);
    }
    description.extensions().forEach(this::addInner);
    description.review(work, parts);
    addToolchain();
    ModuleSpec module = module();
    Map<String, List<String>> shapers = new StepLayout(built, recipe, module).addSteps(preparation);
    recipe.moduleSpec = module;
    built.forEach(each -> recipe.moduleSpec = each.work().ruledModule().apply(recipe.moduleSpec));
    recipe.provenance =
        description
            .outline()
            .origins()
            .with(
                edit -> {
                  edit.kinds = List.copyOf(kindsRun);
                  edit.toolchains = List.copyOf(toolchainsRun);
                  edit.compilers = compilers;
                  edit.steps = shapers;
                  edit.sandbox = allowances;
                });
    obstacles.addAll(description.obstacles(recipe.build()));
    recipe.obstacles.addAll(obstacles);
    return recipe.build();
  }

  Anatomy anatomy(UnaryOperator<Recipe> completion) {
    Recipe made = completion.apply(recipe());
    Map<Part, Work> work = new HashMap<>();
    built.forEach(each -> work.put(each.part(), each.work()));
    return new Anatomy(description, made, parts, work, preparation);
  }

  private Recipe withoutSteps(Part main) {
    if (!reading.request().options().isEmpty()) {
      throw Failure.request("the file has no options, since " + lacking(main.kind()))
          .withFix("leave out --option");
    }
    addInputs(main, Set.of());
    description.review(null, parts);
    // Software that another tool built may still be adopted, with the site's module.
    recipe.moduleSpec = moduleWithoutKind();
    recipe.obstacles.add(lacking(main.kind()));
    return recipe.build();
  }

  /** What the file and the site's rules say of the module. */
  ModuleSpec moduleWithoutKind() {
    Part main = description.main();
    return reading.ruling().rulesFor(Rule.Amend.class, targetOf(main)).isEmpty()
        ? module()
        : kinds.build(whole, main, List.of()).ruledModule().apply(module());
  }

  private boolean exists(String kind) {
    return reading.index().kinds().names().contains(kind);
  }

  private static boolean isBundle(Work work) {
    return work.parameters().contains("components");
  }

  private Ruling.Target targetOf(Part part) {
    Ruling.Target whole = Ruling.Target.of(recipe);
    return part.role() == Subject.Role.PACKAGE ? whole : whole.inner(part.name(), part.version());
  }

  /**
   * For a recipe that is only planned: of many extensions that differ only in their sources, one is
   * built.
   */
  Assembly sketching() {
    sketching = true;
    return this;
  }

  /**
   * A shipped general kind objects only to parameters, so such a one has the obstacles of the last.
   */
  private boolean repeatsTheLast(Part part) {
    Built last = built.get(built.size() - 1);
    return sketching
        && part.role() == Subject.Role.EXTENSION
        && last.part().role() == Subject.Role.EXTENSION
        && part.kind().equals(last.part().kind())
        && part.has(Part.Habit.SETS_ONLY_SOURCES)
        && last.part().has(Part.Habit.SETS_ONLY_SOURCES)
        && PackageTables.list("generalKinds").contains(part.kind())
        && last.work().recipe().origins().kinds().stream()
            .allMatch(kind -> Release.ships(Path.of(kind.file())))
        && reading.ruling().rulesFor(Rule.class, targetOf(part)).isEmpty();
  }

  private void addInner(Part part) {
    if (repeatsTheLast(part)) {
      if (!part.has(Part.Habit.NEEDS_ONLY_CHECKED_SOURCES)) {
        addInputs(part, Set.of());
      }
      return;
    }
    obstacles.addAll(reading.ruling().admit(targetOf(part)));
    Work work = exists(part.kind()) ? add(part).work() : null;
    if (work == null) {
      addInputs(part, Set.of());
    } else {
      part.objectToAllBut(work.parameters());
    }
    if (!part.isOnlyChecked()
        && (work == null || isBundle(work) || work.recipe().moduleSpec().aliasOf() != null)) {
      String role = part.role().name().toLowerCase(Locale.ROOT);
      obstacles.add(
          "its " + role + " " + part.name() + lacking(part.kind()).substring("it".length()));
    }
  }

  private Built add(Part part) {
    List<String> names = new ArrayList<>();
    if (part.role() == Subject.Role.PACKAGE) {
      names.addAll(PackageTables.helperKinds(description::mentions, recipe.dependencies));
    }
    names.add(part.kind());
    List<Work> passes = new ArrayList<>();
    for (int pass = 0; pass < part.passes(); pass++) {
      part.startPass(pass);
      if (pass > 0 && StepLayout.startsAfresh(part)) {
        whole.folders().clear();
      }
      passes.add(kinds.build(whole, part, names));
    }
    part.startPass(0);
    Built one = new Built(part, passes);
    built.add(one);
    addInputs(part, one.work().packed());
    passes.forEach(work -> take(work.recipe(), part));
    for (Patch patch : one.work().recipe().patches()) {
      recipe.patches.add(patch);
      Value root = part.role() == Subject.Role.COMPONENT ? part.start() : part.root();
      preparation.add(
          new Action.ApplyPatch(
              patch.name(), Templates.under(root, Value.of(patch.directory())), patch.level()));
    }
    Choices choices = part.choices();
    choices.names().stream().filter(one.work().parameters()::contains).forEach(choices::take);
    obstacles.addAll(choices.unmet(one.work().parameters()));
    return one;
  }

  private void addInputs(Part part, Set<String> packed) {
    Description.Inputs inputs = part.inputs(packed);
    parts.add(part);
    recipe.sources.addAll(inputs.sources());
    recipe.patches.addAll(inputs.patches());
    preparation.addAll(inputs.preparation());
    addNew(recipe.requirements, inputs.requirements());
    for (Source source : inputs.sources()) {
      // A wheel holds binaries that were compiled elsewhere.
      if (source.downloads().get(0).fileName().endsWith(".whl")) {
        Conventions old = recipe.conventions;
        recipe.conventions =
            new Conventions(old.optimize(), true, old.ownCompiler(), old.maxJobs());
      }
    }
  }

  /** All that a kind says of the whole build, as opposed to its own steps and checks. */
  private void take(Recipe made, Part part) {
    kindsRun.addAll(made.origins().kinds());
    obstacles.addAll(made.obstacles());
    allowances = allowances.and(made.allowances());
    addNew(recipe.files, made.files());
    addNew(recipe.dependencies, made.dependencies().stream().map(description::resolve).toList());
    addNew(recipe.requirements, made.requirements());
    Conventions old = recipe.conventions;
    Conventions own = made.conventions();
    boolean main = part.role() == Subject.Role.PACKAGE;
    boolean limits =
        main && own.maxJobs() > 0 && (old.maxJobs() == 0 || own.maxJobs() < old.maxJobs());
    recipe.conventions =
        new Conventions(
            old.optimize() && (own.optimize() || !main),
            old.prebuilt() || own.prebuilt(),
            old.ownCompiler() || own.ownCompiler(),
            limits ? own.maxJobs() : old.maxJobs());
    if (main) {
      recipe.compilers = made.compilers();
      recipe.resources = made.resources();
    }
  }

  private static <T> void addNew(List<T> all, List<T> more) {
    for (T each : more) {
      if (!all.contains(each)) {
        all.add(each);
      }
    }
  }

  private void addToolchain() {
    boolean compiles = false;
    for (Built each : built) {
      Recipe made = each.work().recipe();
      compiles |=
          made.steps().size() > each.work().lastSteps().size() && !made.conventions().prebuilt();
    }
    Part main = description.main();
    ToolchainFacts serving =
        ToolchainFacts.servingFor(recipe, compiles).flatMap(this::factsOf).orElse(null);
    if (serving != null && serving.compilers() != null) {
      compilers = serving.compilers();
      toolchainsRun.addAll(serving.files());
    }
    ToolchainFacts facts =
        factsOf(recipe.toolchain)
            .filter(found -> found.parts().containsKey("compiler"))
            .orElse(null);
    if (facts == null && compiles) {
      obstacles.add(
          main.location("toolchain").shortly() + ": " + ToolchainFacts.unknown(recipe.toolchain));
    } else if (facts != null
        && description.wantsToolchainVariables()
        && (compiles || main.has(Part.Habit.RUNS_COMMANDS))) {
      recipe.environment.addAll(0, facts.environment());
      toolchainsRun.addAll(facts.files());
      facts.marks().forEach(reading.ruling()::mark);
      facts
          .obstacles()
          .forEach(why -> obstacles.add(main.location("toolchainopts").shortly() + ": " + why));
    }
  }

  private Optional<ToolchainFacts> factsOf(Toolchain toolchain) {
    return kinds.toolchain(
        reading.index(), reading.request().platform(), toolchain, description.toolchainOptions());
  }

  /** The file's words come after its kinds', and win. */
  private ModuleSpec module() {
    List<Action.Env> said = new ArrayList<>();
    built.forEach(each -> said.addAll(each.work().recipe().moduleSpec().environment()));
    parts.forEach(part -> said.addAll(part.moduleChanges()));
    Set<String> seen = new HashSet<>();
    List<Action.Env> changes = new ArrayList<>(said);
    changes.removeIf(change -> !seen.add(Asked.textOf(change)));
    ModuleSpec own = description.module();
    for (Action.Env change : own.environment()) {
      if (changes.stream().noneMatch(other -> other.name().equals(change.name()))) {
        changes.add(change);
      }
    }
    ModuleSpec ofKind =
        built.isEmpty() ? ModuleSpec.PLAIN : built.get(0).work().recipe().moduleSpec();
    Map<String, String> aliases = new LinkedHashMap<>(ofKind.aliases());
    aliases.putAll(own.aliases());
    return new ModuleSpec(
            List.copyOf(changes),
            ofKind.searchPaths(),
            ofKind.family(),
            own.loadMessage() != null ? own.loadMessage() : ofKind.loadMessage(),
            own.hidden() || ofKind.hidden(),
            ofKind.isDefault(),
            ofKind.conflicts(),
            aliases,
            Stream.concat(ofKind.extensions().stream(), own.extensions().stream()).toList(),
            ofKind.aliasOf(),
            ofKind.luaFooter() + own.luaFooter(),
            ofKind.tclFooter() + own.tclFooter())
        .withNotes(ofKind.noted().and(own.noted()));
  }
}
