package ladle.app;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import ladle.binary.Caches;
import ladle.binary.Fit;
import ladle.model.Asked;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.store.Store;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Decides which of a plan's builds a cache spares, and drops the tools that only those needed. */
@Internal
public final class BinaryChoice {
  private static final int QUESTIONS_AT_ONCE = 8;

  /** {@code misses} has the reasons of each module that must be built. */
  @Internal
  public record Chosen(Plan plan, Map<ModuleName, List<String>> misses) {}

  private record Applied(Plan whole, boolean rebuild) {}

  private final Caches caches;
  private final Store store;
  private final String optimize;
  private final boolean only;
  private final Events events;
  private @Nullable Applied last;

  /** With {@code only}, a miss is an error. */
  public BinaryChoice(Caches caches, Store store, String optimize, boolean only, Events events) {
    this.caches = caches;
    this.store = store;
    this.optimize = optimize;
    this.only = only;
    this.events = events;
  }

  /**
   * Tells of the misses. With {@code rebuild}, what was asked for is built unless nothing may be.
   */
  Plan applyTo(Plan plan, boolean rebuild) {
    last = new Applied(plan, rebuild);
    Chosen chosen = choose(plan, rebuild && !only);
    List<String> lines = new ArrayList<>();
    chosen
        .misses()
        .forEach(
            (module, reasons) ->
                reasons.stream()
                    .filter(reason -> only || !caches.wasTold(reason))
                    .forEach(lines::add));
    if (only && !lines.isEmpty()) {
      throw Failure.work(
              "no binary fits "
                  + String.join(
                      ", ", chosen.misses().keySet().stream().map(ModuleName::toString).toList()))
          .withDetails(lines.stream().distinct().toList())
          .withFix("push what is missing, or leave out --binary-only");
    }
    lines.forEach(events::notice);
    return chosen.plan();
  }

  boolean allowsBuilding() {
    return !only;
  }

  /**
   * What is left of the plan that it last chose for, after a cache went down: the builds that have
   * not {@code ended}, with the tools that their binaries had spared.
   */
  Plan restOf(Plan tried, Map<ModuleName, Outcome> ended) {
    Applied applied = requireNonNull(last);
    Set<ModuleName> wanted = new HashSet<>();
    tried.nodes().forEach(node -> wanted.add(node.module()));
    List<Plan.Node> nodes = new ArrayList<>();
    for (Plan.Node node : applied.whole().nodes()) {
      Outcome outcome = ended.get(node.module());
      if (outcome == null && (wanted.contains(node.module()) || !node.requested())) {
        nodes.add(node);
      } else if (outcome != null && outcome.isInstalled()) {
        nodes.add(installed(node));
      }
    }
    return applyTo(new Plan(nodes), applied.rebuild());
  }

  private static Plan.Node installed(Plan.Node node) {
    return new Plan.Node(
        node.module(),
        Plan.State.INSTALLED,
        node.requested(),
        node.needs().stream().filter(need -> need.role() == Dependency.Role.RUN).toList(),
        node.build(),
        List.of());
  }

  public Chosen choose(Plan plan, boolean buildsTheRequested) {
    Map<ModuleName, Caches.Answer> answers = ask(plan, buildsTheRequested);
    Set<ModuleName> needed = new HashSet<>();
    List<Plan.Node> nodes = new ArrayList<>();
    for (int i = plan.nodes().size() - 1; i >= 0; i--) {
      Plan.Node node = plan.nodes().get(i);
      if (node.state() == Plan.State.MISSING
          && !node.requested()
          && !needed.contains(node.module())) {
        continue;
      }
      Caches.Answer answer = answers.get(node.module());
      Plan.Node settled =
          answer == null || answer.binary() == null ? node : node.takenAs(answer.binary());
      settled.needs().forEach(need -> needed.add(need.module()));
      nodes.add(settled);
    }
    Collections.reverse(nodes);
    Map<ModuleName, List<String>> misses = new LinkedHashMap<>();
    for (Plan.Node node : nodes) {
      if (node.binary() == null && answers.containsKey(node.module())) {
        misses.put(node.module(), answers.get(node.module()).misses());
      } else if (answers.containsKey(node.module())) {
        answers.get(node.module()).misses().forEach(events::warn);
      }
    }
    return new Chosen(new Plan(nodes), misses);
  }

  private Map<ModuleName, Caches.Answer> ask(Plan plan, boolean buildsTheRequested) {
    Map<ModuleName, Future<Caches.Answer>> asked = new HashMap<>();
    ExecutorService threads = Executors.newFixedThreadPool(QUESTIONS_AT_ONCE);
    try {
      for (Map.Entry<Plan.Node, Fit.Wanted> each : wanted(plan)) {
        if (!(buildsTheRequested && each.getKey().requested())) {
          asked.put(each.getKey().module(), threads.submit(() -> caches.ask(each.getValue())));
        }
      }
      Map<ModuleName, Caches.Answer> answers = new HashMap<>();
      for (Map.Entry<ModuleName, Future<Caches.Answer>> each : asked.entrySet()) {
        answers.put(each.getKey(), each.getValue().get());
      }
      return answers;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    } catch (ExecutionException e) {
      throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
    } finally {
      threads.shutdownNow();
    }
  }

  /** What is installed counts as it is, and what is to be built as it will be. */
  private List<Map.Entry<Plan.Node, Fit.Wanted>> wanted(Plan plan) {
    Map<ModuleName, Sha256> digests = new HashMap<>();
    Map<String, String> roots = new HashMap<>();
    List<Map.Entry<Plan.Node, Fit.Wanted>> wanted = new ArrayList<>();
    for (Plan.Node node : plan.nodes()) {
      if (node.isToBuild()) {
        PlannedBuild build = node.requireBuild();
        String asked = Asked.text(build, optimize, need -> Optional.ofNullable(digests.get(need)));
        String prefix = store.layout().installPrefixOf(build.recipe()).toString();
        digests.put(node.module(), Sha256.of(asked));
        roots.put(node.module().toString(), prefix);
        wanted.add(Map.entry(node, new Fit.Wanted(build, asked, prefix, roots)));
      } else {
        Optional<Receipt> receipt = store.layers().readable(node.module());
        receipt.flatMap(Receipt::asked).ifPresent(digest -> digests.put(node.module(), digest));
        receipt.ifPresent(found -> roots.put(node.module().toString(), found.prefix()));
      }
    }
    return wanted;
  }
}
