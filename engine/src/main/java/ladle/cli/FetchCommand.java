package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import ladle.fetch.Fetched;
import ladle.fetch.Fetcher;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Recipe;
import ladle.model.Sha256;
import ladle.model.Source;
import ladle.model.UsedSource;
import ladle.settings.FetchSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Fill the source cache, for nodes with no network.")
final class FetchCommand extends LadleCommand {
  private static final int DOWNLOADS_AT_ONCE = 4;

  private record Got(
      ModuleName module, String file, String path, Sha256 sha256, String origin, String realName) {}

  private record Missed(ModuleName module, String file, String message, List<String> details) {}

  private record Printed(List<Got> sources, List<Missed> errors) {}

  private record Wanted(ModuleName module, Source source, Future<Fetched> fetch) {}

  @Parameters(
      paramLabel = "SPEC",
      arity = "1..*",
      description = "NAME, NAME/VERSION or a recipe file.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--all", description = "Also fetch the sources of installed dependencies.")
  private boolean all;

  @Mixin private SpecOptions options;

  @Override
  List<Setting<?>> settingsInHelp() {
    return Stream.concat(SpecOptions.SETTINGS.stream(), FetchSettings.ALL.stream()).toList();
  }

  @Override
  int run(Wiring wiring) {
    Plan plan = options.plan(wiring, specs);
    Fetcher fetcher = wiring.fetcher();
    ExecutorService threads = Executors.newFixedThreadPool(DOWNLOADS_AT_ONCE);
    try {
      List<Wanted> wanted = new ArrayList<>();
      for (Plan.Node node : plan.nodes()) {
        recipeOf(node, wiring)
            .ifPresent(
                recipe -> {
                  for (Source source : recipe.sources()) {
                    Future<Fetched> fetch = threads.submit(() -> fetcher.fetch(recipe, source));
                    wanted.add(new Wanted(node.module(), source, fetch));
                  }
                });
      }
      return print(wanted, wiring.console());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    } finally {
      threads.shutdownNow();
    }
  }

  private Optional<Recipe> recipeOf(Plan.Node node, Wiring wiring) {
    PlannedBuild build = node.build();
    if (build == null || !(node.isToBuild() || node.requested() || all)) {
      return Optional.empty();
    }
    // An installed module's node has its receipt's recipe, but a rebuild would use today's.
    Path file = Path.of(build.recipe().file());
    return Optional.of(
        node.state() == Plan.State.INSTALLED && Files.exists(file)
            ? wiring.catalog().load(file, build.request())
            : build.recipe());
  }

  private static int print(List<Wanted> wanted, Console console) throws InterruptedException {
    List<Got> got = new ArrayList<>();
    List<Missed> missed = new ArrayList<>();
    int exitCode = 0;
    for (Wanted one : wanted) {
      try {
        Fetched fetched = one.fetch().get();
        UsedSource used = fetched.used();
        got.add(
            new Got(
                one.module(),
                used.fileName(),
                fetched.file().toString(),
                used.sha256(),
                used.origin(),
                used.knownAs()));
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof Failure failure)) {
          throw new IllegalStateException(e);
        }
        console.error(failure);
        missed.add(
            new Missed(
                one.module(),
                one.source().downloads().get(0).fileName(),
                failure.what(),
                failure.details()));
        exitCode = Math.max(exitCode, failure.kind().exitCode());
      }
    }
    if (console.isJson()) {
      console.json(new Printed(got, missed));
    } else if (wanted.isEmpty()) {
      console.line("There is no source to fetch.");
    } else {
      console.table(
          got.stream()
              .map(each -> List.of(each.module().toString(), each.origin(), each.path()))
              .toList());
    }
    return exitCode;
  }
}
