package ladle.build;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.fetch.Urls;
import ladle.model.Bindings;
import ladle.model.Check;
import ladle.model.Layout;
import ladle.model.PlannedBuild;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.model.Step;
import ladle.model.Value;

/** Every command that a build would run, step by step. */
public final class DryRun {
  /** A step with its commands as a shell would take them. */
  public record Listing(String name, String directory, List<String> commands) {}

  private DryRun() {}

  static List<Listing> of(PlannedBuild build, Scope scope, Layout layout) {
    Recipe recipe = build.recipe();
    Bindings bindings =
        new PreviewBindings(scope) {
          @Override
          String standIn(Value.Ref ref) {
            return build.modules().stream()
                .filter(need -> ref.equals(new Value.DependencyRoot(need.name())))
                .findFirst()
                .map(need -> layout.prefixOf(need.module()).toString())
                .orElseGet(() -> super.standIn(ref));
          }
        };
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
                        + bindings.text(new Value.SourceRoot(patch.source()))));
    add(
        listings,
        "environment",
        "",
        recipe.environment().stream().map(env -> ActionText.of(env, bindings)));
    for (Step step : recipe.steps()) {
      Path directory =
          step.directory() == null
              ? scope.directory()
              : scope.directory().resolve(bindings.text(step.directory()));
      add(
          listings,
          step.name(),
          directory.toString(),
          step.actions().stream().flatMap(action -> ActionText.lines(action, bindings).stream()));
    }
    add(
        listings,
        "check",
        "",
        recipe.checks().stream()
            .flatMap(
                check ->
                    check instanceof Check.Script script
                        ? script.actions().stream()
                            .flatMap(action -> ActionText.lines(action, bindings).stream())
                            .map(
                                line ->
                                    line
                                        + (script.needs() == null
                                            ? ""
                                            : "  # where an "
                                                + script.needs().vendor()
                                                + " GPU is"))
                        : Stream.of("expect " + Checker.nameOf(check, bindings))));
    return listings;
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
