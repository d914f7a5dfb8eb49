package ladle.app;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.stack.Installations;
import ladle.store.KeptBuild;
import ladle.store.Store;

/** Brings back the builds that rebuilds replaced. */
@Internal
public final class Rollback {
  /** One installation, and the kept build that takes its place. */
  @Internal
  public record Step(ModuleName module, KeptBuild build) {}

  private final Store store;
  private final Installations installations;
  private final Publication publication;
  private final Events events;

  public Rollback(
      Store store, Installations installations, Publication publication, Events events) {
    this.store = store;
    this.installations = installations;
    this.publication = publication;
    this.events = events;
  }

  /**
   * Each comes after what it needs.
   *
   * @param number which kept build, from 1 for the one that was replaced last
   * @param withDependents whether they go back to the builds that were made on the restored ones
   */
  public List<Step> plan(List<ModuleName> modules, int number, boolean withDependents) {
    Map<ModuleName, KeptBuild> chosen = new LinkedHashMap<>();
    Map<String, String> buildIds = new HashMap<>();
    for (ModuleName module : installations.withUsers(modules)) {
      Optional<KeptBuild> build =
          modules.contains(module)
              ? Optional.of(numbered(module, number))
              : withDependents ? madeOn(buildIds, module) : Optional.empty();
      build.ifPresent(found -> chosen.put(module, found));
      build.ifPresent(found -> buildIds.put(module.toString(), found.buildId()));
    }
    List<Step> steps = new ArrayList<>();
    chosen.forEach((module, build) -> steps.add(new Step(module, build)));
    return steps;
  }

  /** Each step is a transaction of its own. */
  public void carryOut(List<Step> steps, Consumer<Step> done) {
    List<ModuleName> modules = steps.stream().map(Step::module).toList();
    List<Receipt> restored = new ArrayList<>();
    for (Step step : steps) {
      publication.requireFreeName(store.rollbacks().receiptOf(step.module(), step.build()));
    }
    try {
      for (Step step : steps) {
        store.rollbacks().restore(step.module(), step.build(), modules);
        installations.readAgain(step.module()).ifPresent(restored::add);
        done.accept(step);
      }
    } finally {
      publication.afterRollback(restored);
      tellOfThoseLeftAhead(restored);
    }
  }

  private KeptBuild numbered(ModuleName module, int number) {
    installations.requireReadable(module);
    List<KeptBuild> kept = store.rollbacks().of(module);
    if (kept.isEmpty()) {
      throw Failure.work("no earlier build of " + module + " is kept")
          .withFix("a rebuild keeps the build that it replaces, unless the setting rollbacks is 0");
    }
    if (number < 1 || number > kept.size()) {
      throw Failure.request(module + " has no kept build number " + number)
          .withFix("see  ladle rollback --list " + module);
    }
    return kept.get(number - 1);
  }

  private Optional<KeptBuild> madeOn(Map<String, String> buildIds, ModuleName dependent) {
    if (installations.readable(dependent).filter(now -> isAhead(now, buildIds)).isEmpty()
        || store.layers().barrier(dependent).isPresent()) {
      return Optional.empty();
    }
    return store.rollbacks().of(dependent).stream()
        .filter(build -> !isAhead(store.rollbacks().receiptOf(dependent, build), buildIds))
        .findFirst();
  }

  /** Whether it was built on another build of one of these modules. */
  private static boolean isAhead(Receipt receipt, Map<String, String> buildIds) {
    return receipt.dependencies().stream()
        .filter(used -> used.role() == Dependency.Role.RUN && buildIds.containsKey(used.module()))
        .anyMatch(used -> !Objects.equals(buildIds.get(used.module()), used.buildId()));
  }

  private void tellOfThoseLeftAhead(List<Receipt> restored) {
    Map<String, String> buildIds = new HashMap<>();
    restored.forEach(receipt -> buildIds.put(receipt.module().toString(), receipt.buildId()));
    List<String> ahead =
        installations.all().stream()
            .filter(receipt -> isAhead(receipt, buildIds))
            .map(receipt -> receipt.module().toString())
            .toList();
    if (!ahead.isEmpty()) {
      events.notice(
          "built on another build than the restored one: "
              + String.join(", ", ahead)
              + "\nroll them back too, or see  ladle outdated");
    }
  }
}
