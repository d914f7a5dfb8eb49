package ladle.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.fetch.Urls;
import ladle.model.Action;
import ladle.model.Bindings;
import ladle.model.Check;
import ladle.model.Internal;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;

/** Every command that a build would run, step by step. */
public final class DryRun {
  /** A step with its commands as a shell would take them. */
  public record Listing(String name, String directory, List<String> commands) {}

  /**
   * All that is shown of one build.
   *
   * @param variables those that name compilers and flags, as the first step finds them
   * @param notYetThere dependencies that are taken to have the usual folders
   */
  @Internal
  public record Preview(
      List<Listing> steps,
      Map<String, String> variables,
      List<ModuleName> notYetThere,
      ModuleFile module,
      Sha256 asked) {}

  private DryRun() {}

  /** Leaves {@code scope} with the recipe's own variables. */
  static List<Listing> of(Recipe recipe, Scope scope, Scope checks) {
    Bindings bindings = new PreviewBindings(scope);
    List<Listing> listings = new ArrayList<>();
    add(
        listings,
        "fetch",
        "",
        recipe.sources().stream().map(source -> "fetch " + describe(source)));
    add(
        listings,
        "patch",
        "",
        recipe.patches().stream()
            .filter(patch -> !patch.byStep())
            .map(
                patch ->
                    "patch "
                        + patch.name()
                        + " in "
                        + Path.of(
                                bindings.text(new Value.SourceRoot(patch.source())),
                                patch.directory())
                            .normalize()));
    add(listings, "environment", "", commands(recipe.environment(), scope));
    for (Step step : recipe.steps()) {
      Path directory = Path.of(step.directory() == null ? "" : bindings.text(step.directory()));
      Scope own = scope.in(directory);
      add(listings, step.name(), own.directory().toString(), commands(step.actions(), own));
    }
    add(
        listings,
        "check",
        "",
        recipe.checks().stream().flatMap(check -> commands(check, checks.in(checks.directory()))));
    return listings;
  }

  private static Stream<String> commands(Check check, Scope scope) {
    if (!(check instanceof Check.Script script)) {
      return Stream.of("expect " + Checker.nameOf(check, new PreviewBindings(scope)));
    }
    String where =
        script.needs() == null ? "" : "  # where an " + script.needs().vendor() + " GPU is";
    return commands(script.actions(), scope).map(line -> line + where);
  }

  /** Changes the scope's variables as the build will. */
  private static Stream<String> commands(List<? extends Action> actions, Scope scope) {
    Bindings bindings = new PreviewBindings(scope);
    List<String> lines = new ArrayList<>();
    for (Action action : actions) {
      for (Action inner : action.withInner()) {
        if (inner instanceof Action.Env env && !(action instanceof Action.Env)) {
          scope.showAsUnknown(env.name());
        }
      }
      lines.addAll(ActionText.lines(action, bindings));
      if (action instanceof Action.Env env) {
        scope.apply(env, bindings);
      }
    }
    return lines.stream();
  }

  private static String describe(Source source) {
    return source.downloads().stream()
        .map(form -> form.urls().isEmpty() ? form.fileName() : Urls.mask(form.urls().get(0)))
        .collect(Collectors.joining(", else "));
  }

  private static void add(
      List<Listing> listings, String name, String directory, Stream<String> commands) {
    List<String> all = commands.toList();
    if (!all.isEmpty()) {
      listings.add(new Listing(name, directory, all));
    }
  }
}
