package ladle.app;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.build.Checkpoint;
import ladle.catalog.Catalog;
import ladle.catalog.Definitions;
import ladle.catalog.Kinds;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.model.Wish;
import ladle.plan.OptionChoices;
import ladle.plan.Planner;
import ladle.plan.Request;
import ladle.plan.Survey;
import org.jspecify.annotations.Nullable;

/** Turns specs into recipes and plans, with the same choices for every command. */
@Internal
public final class Planning {
  /**
   * What holds for every spec.
   *
   * @param folder what relative paths start from
   * @param options as typed after {@code --option}
   */
  @Internal
  public record Choices(
      Path folder,
      @Nullable Toolchain toolchain,
      Supplier<Platform> platform,
      List<String> options) {}

  private final Supplier<Catalog> catalog;
  private final Function<Catalog, Planner> planner;
  private final BaseAdvice advice;
  private final Layout layout;
  private final Choices choices;

  public Planning(
      Supplier<Catalog> catalog,
      Function<Catalog, Planner> planner,
      BaseAdvice advice,
      Layout layout,
      Choices choices) {
    this.catalog = catalog;
    this.planner = planner;
    this.advice = advice;
    this.layout = layout;
    this.choices = choices;
  }

  public Planning withOptions(List<String> options) {
    return new Planning(
        catalog,
        planner,
        advice,
        layout,
        new Choices(choices.folder(), choices.toolchain(), choices.platform(), options));
  }

  /** One that searches {@code folder} before all other recipes. */
  public Planning withFolder(Path folder) {
    Catalog wider = catalog().withFolder(folder);
    return new Planning(() -> wider, planner, advice, layout, choices);
  }

  public Catalog catalog() {
    return catalog.get();
  }

  public Platform platform() {
    return choices.platform().get();
  }

  Optional<Toolchain> toolchain() {
    return Optional.ofNullable(choices.toolchain());
  }

  Path pathOf(String spec) {
    return choices.folder().resolve(spec).normalize();
  }

  /**
   * The kind or toolchain that a spec means by its path, as kinds/NAME or toolchains/NAME, or by a
   * name that no recipe has.
   */
  public Optional<Path> kindFile(String spec) {
    Path file = pathOf(spec);
    if (Kinds.holds(file) && Files.isRegularFile(file)) {
      return Optional.of(file);
    }
    return Stream.of(Definitions.Folder.values())
        .flatMap(folder -> definitionOf(spec, folder).stream())
        .findFirst();
  }

  private Optional<Path> definitionOf(String spec, Definitions.Folder folder) {
    String name = spec.replaceFirst("^" + folder.fileName() + "/(.*?)(\\.groovy)?$", "$1");
    return catalog()
        .defined(folder)
        .find(name)
        .filter(found -> !name.equals(spec) || catalog().find(name, null).isEmpty());
  }

  /** For showing only, since its recipes may lack their steps. */
  public Plan sketch(List<String> specs) {
    Catalog sketching = catalog().sketching();
    return new Planning(() -> sketching, planner, advice, layout, choices).plan(specs);
  }

  /** A folder among the specs stands for all its recipes, and is searched before the others. */
  public Survey survey(List<String> specs) {
    Map<Boolean, List<String>> isFolder =
        specs.stream().collect(Collectors.partitioningBy(spec -> Files.isDirectory(pathOf(spec))));
    Catalog wider = catalog().sketching().quiet();
    List<Path> files = new ArrayList<>();
    for (String folder : requireNonNull(isFolder.get(true))) {
      wider = wider.withFolder(pathOf(folder));
      List<Path> inside =
          wider.headings().stream()
              .map(Catalog.Entry::file)
              .filter(file -> file.startsWith(pathOf(folder)))
              .toList();
      if (inside.isEmpty()) {
        throw Failure.request("there are no recipes in " + pathOf(folder))
            .withFix(
                "name a folder that holds .eb or .groovy files, directly or in NAME/ or n/NAME/");
      }
      files.addAll(inside);
    }
    return planner
        .apply(wider)
        .survey(request(requireNonNull(isFolder.get(false)), platform(), false, false), files);
  }

  public Plan plan(List<String> specs) {
    return plan(specs, platform(), false, false);
  }

  Plan plan(List<String> specs, Platform platform, boolean rebuild, boolean resume) {
    return advice.around(
        () -> planner.apply(catalog()).plan(request(specs, platform, rebuild, resume)));
  }

  /** All that a stack needs, as if nothing that has a recipe were installed. */
  public Plan planWhole(List<Wish> stack, Path folder) {
    return planner
        .apply(catalog())
        .plan(Request.of(stack, folder, choices.toolchain(), platform()));
  }

  /** A spec's recipe, without its dependencies. */
  public Recipe recipe(String spec) {
    return planner.apply(catalog()).recipeFor(request(spec));
  }

  public Map<Dependency.Role, List<String>> dependencyNames(String spec, Recipe recipe) {
    return planner.apply(catalog()).dependencyNames(request(spec), recipe);
  }

  private Request request(String spec) {
    return request(List.of(spec), platform(), false, false);
  }

  private Request request(List<String> specs, Platform platform, boolean rebuild, boolean resume) {
    return new Request(
        specs,
        choices.folder(),
        OptionChoices.parse(choices.options()),
        choices.toolchain(),
        platform,
        rebuild,
        module ->
            resume ? Checkpoint.of(layout, module).map(Checkpoint::options) : Optional.empty());
  }
}
