package ladle.authoring;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ladle.catalog.Anatomy;
import ladle.catalog.Chores;
import ladle.catalog.Templates;
import ladle.model.Action;
import ladle.model.Check;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.ModuleSpec;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;

/** Where an imported recipe, evaluated, would do other work than its easyconfig. */
final class Differences {
  /** An action with all that it sees, whichever step it stands in. */
  private record Deed(String step, String essence) {}

  private final Recipe wanted;
  private final Recipe written;
  private final Set<String> probes = new HashSet<>();
  private final List<String> found = new ArrayList<>();

  Differences(Anatomy file, Recipe written) {
    this.wanted = file.recipe();
    this.written = written;
    file.work()
        .values()
        .forEach(
            work -> work.probes().forEach(probe -> probes.add(requireNonNull(probe.captureAs()))));
  }

  /** The obstacles of the first that the second lacks, less the places that they name. */
  static List<String> obstaclesOnlyOf(Recipe one, Recipe other) {
    List<String> only = new ArrayList<>(reasons(one));
    only.removeAll(reasons(other));
    return only;
  }

  private static List<String> reasons(Recipe recipe) {
    return recipe.obstacles().stream()
        .map(obstacle -> obstacle.replaceFirst("^\\S+\\.(eb|groovy)(:\\d+)*: ", ""))
        .distinct()
        .toList();
  }

  /** Each is a sentence about the recipe. */
  List<String> all() {
    if (!written.module().equals(wanted.module())) {
      found.add("it installs as " + written.module() + ", not as " + wanted.module());
    }
    obstaclesOnlyOf(written, wanted).forEach(why -> found.add("it cannot be built: " + why));
    if (wanted.ruled().group() != null) {
      found.add(
          "only the policy can restrict a recipe: add  restrict '%s', group: '%s'"
              .formatted(wanted.name(), wanted.ruled().group()));
    }
    compare("sources", recipe -> unnumbered(sources(recipe)));
    compare("patches", recipe -> unnumbered(patches(recipe)));
    compare("dependencies", Differences::dependencies);
    compare("module's contents", Differences::module);
    // With no kind there are no steps, and the recipe keeps what the file says for whoever adds
    // them.
    if (!wanted.origins().kinds().isEmpty()) {
      compareSteps();
      compare("checks", Differences::checks);
      compare(
          "variables",
          recipe -> recipe.steps().isEmpty() ? Map.of() : byVariable(recipe.environment()));
      compare("conventions", recipe -> recipe.steps().isEmpty() ? "" : recipe.conventions());
    }
    for (Source source : wanted.sources()) {
      Download download = source.downloads().get(0);
      if (download.keptAt() != null) {
        found.add(
            "it does not look for " + download.fileName() + " in the folder of another package");
      }
    }
    for (String variable : wanted.origins().variables()) {
      found.add("the easyconfig reads $" + variable + ", and it holds the present value");
    }
    return found;
  }

  private void compare(String what, Function<Recipe, Object> aspect) {
    if (!aspect.apply(wanted).equals(aspect.apply(written))) {
      found.add("its " + what + " differ from the easyconfig's");
    }
  }

  /** See {@link GroovySources#nameOf}. */
  private String unnumbered(Object aspect) {
    return aspect
        .toString()
        .replaceAll(
            Pattern.quote(wanted.name()) + "-2(?![\\w.-])",
            Matcher.quoteReplacement(wanted.name()));
  }

  private void compareSteps() {
    List<Deed> expected = deeds(wanted);
    List<Deed> actual = deeds(written);
    for (int i = 0; i < Math.max(expected.size(), actual.size()); i++) {
      if (i >= Math.min(expected.size(), actual.size())
          || !expected.get(i).essence().equals(actual.get(i).essence())) {
        found.add(
            "its steps differ from the easyconfig's, first in "
                + (i < actual.size() ? actual : expected).get(i).step());
        return;
      }
    }
  }

  private List<Deed> deeds(Recipe recipe) {
    Value usual =
        recipe.sources().isEmpty()
            ? new Value.BuildDir()
            : new Value.SourceRoot(recipe.sources().get(0).name());
    List<Deed> deeds = new ArrayList<>();
    for (Step step : recipe.steps()) {
      List<Action.Env> changes = new ArrayList<>();
      for (Action action : step.actions()) {
        Value folder = requireNonNullElse(step.directory(), usual);
        if (action instanceof Action.Env change) {
          changes.add(change);
        } else if (!isIncidental(action)) {
          if (action instanceof Action.Run run && run.directory() != null) {
            folder = Templates.under(folder, run.directory());
          }
          Action bare =
              action instanceof Action.Run run
                  ? new Action.Run(
                      run.argv(),
                      null,
                      run.stdin(),
                      run.prints(),
                      run.environment(),
                      run.captureAs())
                  : action;
          // Loops number their items through the whole recipe.
          String essence =
              unnumbered(List.of(folder, byVariable(changes), bare))
                  .replaceAll("name=path\\d+", "");
          deeds.add(new Deed(step.name(), essence));
        }
      }
    }
    return deeds;
  }

  /** A recipe probes when it first needs the answer, and always links lib and lib64. */
  private boolean isIncidental(Action action) {
    return action.equals(Chores.linkLibraryFolders())
        || (action instanceof Action.Run run && probes.contains(run.captureAs()));
  }

  private static Map<String, List<Action.Env>> byVariable(List<Action.Env> changes) {
    return changes.stream()
        .collect(Collectors.groupingBy(Action.Env::name, TreeMap::new, Collectors.toList()));
  }

  private static Object sources(Recipe recipe) {
    List<Object> all = new ArrayList<>();
    for (Source source : recipe.sources()) {
      Download download = source.downloads().get(0);
      all.add(
          List.of(
              source.name(),
              source.into(),
              source.unpack(),
              GroovySources.baseName(download.fileName()),
              download.urls().stream()
                  .filter(url -> !url.startsWith("/") && download.packing() == null)
                  .toList(),
              download.checksums(),
              Optional.ofNullable(download.git())));
    }
    return all;
  }

  private static Object patches(Recipe recipe) {
    return recipe.patches().stream()
        .filter(patch -> !patch.byStep())
        .map(
            patch ->
                new Patch(patch.name(), patch.source(), patch.directory(), patch.level(), null))
        .toList();
  }

  /** One that is needed to run serves the build too. */
  private static Object dependencies(Recipe recipe) {
    Map<String, Boolean> neededToRun = new TreeMap<>();
    for (Dependency each : recipe.dependencies()) {
      String module =
          each instanceof Dependency.OnModule exact
              ? exact.module().toString()
              : each instanceof Dependency.OnRecipe named
                  ? named.name() + "/" + named.version()
                  : each.name();
      neededToRun.merge(module, each.role() == Dependency.Role.RUN, Boolean::logicalOr);
    }
    return List.of(neededToRun, Set.copyOf(recipe.requirements()));
  }

  private static Object checks(Recipe recipe) {
    Set<Object> all = new HashSet<>();
    for (Check check : recipe.checks()) {
      if (check instanceof Check.Exists exists) {
        all.add(
            List.of(
                exists.folder(),
                exists.anyOf().stream()
                    .map(path -> Templates.under(new Value.Prefix(), path))
                    .toList()));
      } else {
        all.addAll(check instanceof Check.Script script ? script.actions() : List.of(check));
      }
    }
    return all;
  }

  private static Object module(Recipe recipe) {
    ModuleSpec module = recipe.moduleSpec();
    return Arrays.asList(
        byVariable(module.environment()),
        module.aliases(),
        Set.copyOf(module.extensions()),
        module.loadMessage(),
        module.hidden(),
        module.noted(),
        module.aliasOf(),
        module.luaFooter().strip(),
        module.tclFooter().strip());
  }
}
