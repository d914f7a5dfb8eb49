package ladle.catalog;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import ladle.catalog.Description.Part;
import ladle.model.Action;
import ladle.model.Asked;
import ladle.model.Check;
import ladle.model.Conventions;
import ladle.model.Download;
import ladle.model.Handover;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.model.Ruled;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;

/** The recipe by which EasyBuild builds a file that Ladle's kinds cannot. */
final class EasyBuildRecipe {
  private static final String LICENCE = "installing it accepts the licence of ";

  /** What EasyBuild would lack too, and only the user can give. */
  private static final Pattern FOR_THE_USER =
      Pattern.compile(LICENCE + "|--(nvidia|amd)-gpus|is forbidden by ");

  private static final Pattern WITHOUT_KIND =
      Pattern.compile(Assembly.LACKING + "$|^the kind \\S+ is for the versions ");
  private static final Value BUILD = new Value.BuildDir();

  private final Reading reading;
  private final Description description;
  private final KindReader kinds;
  private final Recipe.Builder recipe;
  private final Ruling.Target target;
  private final List<Part> parts = new ArrayList<>();

  /** No kind has run on the description. */
  EasyBuildRecipe(Reading reading, Description description, KindReader kinds) {
    this.reading = reading;
    this.description = description;
    this.kinds = kinds;
    this.recipe = description.outline().toBuilder();
    this.target = Ruling.Target.of(recipe);
    parts.add(description.main());
    parts.addAll(description.components());
    parts.addAll(description.extensions());
  }

  /** The first obstacle that is Ladle's own, and that EasyBuild would not have. */
  static Optional<String> reasonFor(Recipe recipe, Policy policy) {
    return recipe.obstacles().stream()
        .filter(FOR_THE_USER.asPredicate().negate())
        .filter(why -> policy.rules().stream().noneMatch(rule -> why.startsWith(rule.head() + ":")))
        .findFirst();
  }

  /** The recipe, whose obstacles name the ways on. */
  static Recipe advising(Recipe recipe) {
    if (recipe.obstacles().isEmpty()) {
      return recipe;
    }
    Recipe.Builder advised = recipe.toBuilder();
    advised.obstacles.replaceAll(
        why ->
            WITHOUT_KIND.matcher(why).find()
                ? why + "; write that kind, or let EasyBuild build it with --easybuild PATH"
                : why);
    return advised.build();
  }

  /** {@code tried} is what the kinds made of the file, and {@code reason} why it does not serve. */
  Recipe recipe(EasyBuildCommand command, Recipe tried, String reason) {
    String program = command.program().toString();
    Work ruled = applyRules();
    tried.obstacles().stream()
        .filter(why -> why.startsWith(LICENCE))
        .forEach(recipe.obstacles::add);
    addInputs(tried);
    Value file = BUILD.resolve(String.valueOf(reading.file().getFileName()));
    List<Action> preparation = new ArrayList<>();
    preparation.add(new Action.Write(file, Value.of(reading.text()), false));
    for (Patch patch : recipe.patches) {
      preparation.add(
          new Action.Copy(
              List.of(new Value.RecipeFile(patch.name())),
              BUILD.resolve(EasyBuildCommand.SOURCES + "/" + patch.name())));
    }
    List<Path> folders = new ArrayList<>(List.of(reading.file().resolveSibling("")));
    folders.addAll(reading.index().roots());
    recipe.steps.add(new Step("prepare", BUILD, preparation, false));
    recipe.steps.add(new Step(Handover.STEP, BUILD, command.actions(file, folders, flags()), true));
    for (Step step : ruled.recipe().steps()) {
      boolean inSource =
          step.directory() == null
              || !(Shell.parts(step.directory()).get(0) instanceof Value.Prefix);
      recipe.steps.add(
          new Step(step.name(), inSource ? BUILD : step.directory(), step.actions(), true));
    }
    addChecks(ruled);
    recipe.files.addAll(ruled.recipe().files());
    recipe.resources = ruled.recipe().resources();
    recipe.requirements.addAll(ruled.recipe().requirements());
    recipe.requirements.add(
        new Requirement.PathExists(
            Value.of(program),
            "there is no program " + program,
            "give --easybuild the path of eb"));
    recipe.conventions = new Conventions(false, true, true, recipe.conventions.maxJobs());
    recipe.provenance =
        description
            .outline()
            .origins()
            .with(
                edit -> {
                  edit.handover = new Handover(program, reason);
                  edit.sandbox = ruled.recipe().allowances();
                });
    recipe.obstacles.addAll(description.obstaclesToHandingOver());
    return recipe.build();
  }

  /** Takes what rules say of the module, and objects to each that would change the build itself. */
  private Work applyRules() {
    Ruling ruling = reading.ruling();
    Part main = description.main();
    Work ruled =
        kinds.build(new KindReader.Whole(reading, description, new HashSet<>()), main, List.of());
    List<Action.Env> variables = new ArrayList<>(main.moduleChanges());
    ModuleSpec own = description.module();
    variables.addAll(own.environment());
    // A template that only the easyblock fills is right in EasyBuild's own module.
    variables.removeIf(change -> Asked.textOf(change).contains("%("));
    recipe.moduleSpec = ruled.ruledModule().apply(own.withEnvironment(variables));
    recipe.obstacles.addAll(ruled.recipe().obstacles());
    recipe.obstacles.addAll(ruling.admit(target));
    Set<String> places = new LinkedHashSet<>();
    for (Part part : parts) {
      Ruling.Target its = part.equals(main) ? target : target.inner(part.name(), part.version());
      ruling.rulesFor(Rule.Choose.class, its).stream()
          .filter(rule -> !rule.name().equals(Policy.ACCEPT_LICENSE))
          .filter(rule -> !part.equals(main) || !GeneralParameters.isOnlyForModule(rule.name()))
          .forEach(rule -> places.add(rule.head().toString()));
      if (!part.equals(main)) {
        recipe.obstacles.addAll(ruling.admit(its));
        ruling.rulesFor(Rule.Amend.class, its).forEach(rule -> places.add(rule.head().toString()));
      }
    }
    List<Ruled.Mark> marks = new ArrayList<>(ruling.marks());
    marks.removeIf(mark -> !mark.reachesBuild() || isFollowed(mark));
    marks.addAll(ruling.passedOver());
    marks.addAll(description.outline().ruled().marks());
    kinds
        .toolchain(reading.index(), reading.request().platform(), recipe.toolchain, Map.of())
        .ifPresent(facts -> marks.addAll(facts.marks()));
    marks.forEach(mark -> places.add(mark.place()));
    for (String place : places) {
      recipe.obstacles.add(
          place
              + ": this cannot reach a build that EasyBuild does; write a kind for "
              + recipe.name
              + ", or leave it out of the rule with except:");
    }
    return ruled;
  }

  /**
   * A step for the finished installation, or a dependency that EasyBuild can be told to leave out.
   */
  private boolean isFollowed(Ruled.Mark mark) {
    return mark.change()
            .matches("(?s)(step '[^']*'(, (in|installs): .*)?|after 'install'.*): .*|requires.*")
        || description.leftOut().stream()
            .anyMatch(
                name ->
                    mark.change().matches("(takes|drops) " + Pattern.quote(name) + "([/ ].*)?"));
  }

  /** What only an easyblock can name or pack, EasyBuild fetches itself. */
  private void addInputs(Recipe tried) {
    List<Source> sources =
        new ArrayList<>(tried.origins().standIn() == null ? tried.sources() : List.of());
    Set<String> names = new HashSet<>();
    for (Part part : parts) {
      Description.Inputs inputs = part.inputs(Set.of());
      sources.addAll(inputs.sources());
      for (Patch patch : inputs.patches()) {
        if (names.add(patch.name())) {
          recipe.patches.add(
              new Patch(patch.name(), "", ".", null, patch.sha256(), true, patch.keptWith()));
        }
      }
    }
    for (Source source : sources) {
      Download file = source.downloads().get(0);
      boolean known =
          file.git() == null
              && !file.fileName().contains("%(")
              && (!source.bundled() || file.urls().stream().anyMatch(url -> !url.startsWith("/")));
      if (known && names.add(file.fileName())) {
        recipe.sources.add(
            new Source(
                "source-" + (recipe.sources.size() + 1),
                source.downloads(),
                EasyBuildCommand.SOURCES,
                Source.Unpack.COPY,
                source.bundled()));
      }
    }
  }

  /** EasyBuild runs the file's checks. Its paths are kept, for verify. */
  private void addChecks(Work ruled) {
    Part main = description.main();
    for (Check check : main.isChecked() ? main.checks(null) : List.<Check>of()) {
      if (check instanceof Check.Exists && !check.toString().contains("%(")) {
        recipe.checks.add(check);
      }
    }
    recipe.checks.addAll(ruled.recipe().checks());
  }

  private List<String> flags() {
    Platform platform = reading.request().platform();
    List<String> flags = new ArrayList<>();
    BiConsumer<String, Collection<String>> add =
        (flag, values) -> {
          if (!values.isEmpty()) {
            flags.add("--" + flag + "=" + String.join(",", values));
          }
        };
    add.accept("cuda-compute-capabilities", platform.nvidiaGpus());
    add.accept("amdgcn-capabilities", platform.amdGpus());
    add.accept("filter-deps", description.leftOut());
    add.accept("accept-eula-for", reading.index().policy().acceptedAsPatterns(target));
    if (platform.cpu().equals(Platform.GENERIC)) {
      flags.add("--optarch=GENERIC");
    } else if (!platform.cpu().equals(Platform.NATIVE)) {
      flags.add(
          "--optarch="
              + (platform.arch().equals("x86_64") ? "-march=" : "-mcpu=")
              + platform.cpu());
    }
    return flags;
  }
}
