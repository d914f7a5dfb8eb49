package ladle.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import ladle.catalog.Catalog;
import ladle.fetch.Fetched;
import ladle.fetch.Fetcher;
import ladle.host.Groups;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Recipe;
import ladle.model.Source;

/** Fills the source cache for a plan. A source that cannot be had does not hold up the others. */
@Internal
public final class Prefetch {
  private static final int DOWNLOADS_AT_ONCE = 4;

  @Internal
  public record Got(ModuleName module, Fetched fetched) {}

  @Internal
  public record Missed(ModuleName module, Source source, Failure failure) {}

  @Internal
  public record Result(List<Got> got, List<Missed> missed) {}

  private record Wanted(ModuleName module, Source source, Future<Fetched> fetch) {}

  private final Catalog catalog;
  private final Fetcher fetcher;
  private final Events events;

  public Prefetch(Catalog catalog, Fetcher fetcher, Events events) {
    this.catalog = catalog;
    this.fetcher = fetcher;
    this.events = events;
  }

  /** With {@code all}, installed dependencies count too. */
  public Result run(Plan plan, boolean all) {
    plan.nodes().forEach(node -> recipeOf(node, all).ifPresent(Groups::require));
    ExecutorService threads = Executors.newFixedThreadPool(DOWNLOADS_AT_ONCE);
    try {
      List<Wanted> wanted = new ArrayList<>();
      for (Plan.Node node : plan.nodes()) {
        recipeOf(node, all)
            .ifPresent(
                recipe -> {
                  for (Source source : recipe.sources()) {
                    Future<Fetched> fetch = threads.submit(() -> fetcher.fetch(recipe, source));
                    wanted.add(new Wanted(node.module(), source, fetch));
                  }
                });
      }
      return await(wanted);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    } finally {
      threads.shutdownNow();
    }
  }

  private Optional<Recipe> recipeOf(Plan.Node node, boolean all) {
    PlannedBuild build = node.build();
    if (build == null || !(node.isToBuild() || node.requested() || all)) {
      return Optional.empty();
    }
    // An installed module's node has its receipt's recipe, but a rebuild would use today's.
    Path file = Path.of(build.recipe().file());
    return Optional.of(
        node.state() == Plan.State.INSTALLED && Files.exists(file)
            ? catalog.load(file, build.request())
            : build.recipe());
  }

  private Result await(List<Wanted> wanted) throws InterruptedException {
    List<Got> got = new ArrayList<>();
    List<Missed> missed = new ArrayList<>();
    for (Wanted one : wanted) {
      try {
        got.add(new Got(one.module(), one.fetch().get()));
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof Failure failure)) {
          throw new IllegalStateException(e);
        }
        events.error(failure);
        missed.add(new Missed(one.module(), one.source(), failure));
      }
    }
    return new Result(got, missed);
  }
}
