package ladle.app;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.build.DryRun;
import ladle.fetch.Fetcher;
import ladle.model.Download;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Source;

/** Works out what an install would run and what would stop it, and changes nothing. */
@Internal
public final class Rehearse {
  /** There is a preview of each module that is to be built. */
  @Internal
  public record Result(
      Plan plan, Map<ModuleName, DryRun.Preview> previews, List<String> warnings) {}

  private final Tuning tuning;
  private final Restrictions restrictions;
  private final Readiness readiness;
  private final Builder builder;
  private final Supplier<Fetcher> fetcher;
  private final int jobs;
  private final Events events;

  public Rehearse(
      Tuning tuning,
      Restrictions restrictions,
      Readiness readiness,
      Builder builder,
      Supplier<Fetcher> fetcher,
      int jobs,
      Events events) {
    this.tuning = tuning;
    this.restrictions = restrictions;
    this.readiness = readiness;
    this.builder = builder;
    this.fetcher = fetcher;
    this.jobs = jobs;
    this.events = events;
  }

  /** With {@code elsewhere}, another host would build. */
  public Result run(Order order, boolean elsewhere) {
    Plan plan = order.planFor(order.planning().platform(), events);
    tuning.warnOfDifferences(plan, elsewhere);
    restrictions.warn(plan, order.planning().catalog());
    List<String> warnings = new ArrayList<>();
    readiness.problems(plan).forEach(problem -> warnings.add(problem.getMessage()));
    Map<ModuleName, DryRun.Preview> previews = builder.dryRun(plan, jobs);
    plan.toBuild().stream()
        .filter(node -> node.binary() != null)
        .forEach(
            node ->
                warnings.add(
                    node.module() + " comes from a binary cache, so only its checks would run"));
    plan.withoutBinaries().toBuild().forEach(node -> absentSources(node).ifPresent(warnings::add));
    return new Result(plan, previews, warnings);
  }

  private Optional<String> absentSources(Plan.Node node) {
    List<String> absent =
        node.requireBuild().recipe().sources().stream()
            .filter(source -> !isCached(node, source))
            .map(source -> source.downloads().get(0).fileName())
            .toList();

    return absent.isEmpty()
        ? Optional.empty()
        : Optional.of("not in the source cache yet: " + String.join(", ", absent));
  }

  private boolean isCached(Plan.Node node, Source source) {
    return source.downloads().stream().anyMatch(Download::isVerifiable)
        && fetcher.get().cached(node.module().name(), source).isPresent();
  }
}
