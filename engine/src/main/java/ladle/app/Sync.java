package ladle.app;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.build.Checkpoint;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Sha256;
import ladle.stack.CurrentRecipes;
import ladle.stack.Drift;
import ladle.stack.Lock;
import ladle.stack.Pruning;
import ladle.stack.Regenerator;
import ladle.store.Claims;
import ladle.store.Store;

/** Makes one tree match one target of a stack, but for the builds themselves. */
@Internal
public final class Sync {
  /**
   * What a sync would do.
   *
   * @param regenerate the installations whose modules change
   * @param unwanted what the stack no longer needs, and nobody else does
   * @param refused whether a module cannot be made
   */
  @Internal
  public record Changes(
      Lock.Target target,
      Drift.Found drift,
      List<ModuleName> regenerate,
      List<ModuleName> unwanted,
      boolean refused) {
    public Plan plan() {
      return drift.plan();
    }
  }

  private final String stack;
  private final Store store;
  private final Claims claims;
  private final Drift drift;
  private final CurrentRecipes recipes;
  private final Regenerate regenerate;
  private final Optional<BinaryChoice> binaries;
  private final Pruning pruning;

  public Sync(
      String stack,
      Store store,
      Drift drift,
      CurrentRecipes recipes,
      Regenerate regenerate,
      Optional<BinaryChoice> binaries,
      Pruning pruning) {
    this.binaries = binaries;
    this.stack = stack;
    this.store = store;
    this.claims = new Claims(store);
    this.drift = drift;
    this.recipes = recipes;
    this.regenerate = regenerate;
    this.pruning = pruning;
  }

  /** Changes nothing. With {@code exactly}, what a newer Ladle changed counts too. */
  Changes compare(Lock.Target target, boolean exactly) {
    store.layers().requireAllBases();
    Drift.Found whole = drift.from(target.plan(), recipes, exactly);
    Drift.Found found =
        binaries
            .map(
                choice ->
                    new Drift.Found(
                        choice.applyTo(whole.plan(), false), whole.reasons(), whole.recipes()))
            .orElse(whole);
    List<ModuleName> staying =
        found.plan().nodes().stream()
            .filter(node -> node.state() == Plan.State.INSTALLED)
            .map(Plan.Node::module)
            .filter(
                module ->
                    !store.layers().isInBase(module) && store.layers().barrier(module).isEmpty())
            .toList();
    Regenerate.Result modules = regenerate.preview(staying, found.recipes(), drift.installations());
    List<ModuleName> changed =
        modules.modules().stream()
            .filter(module -> module.status() != Regenerator.Status.UNCHANGED)
            .map(Regenerator.Result::module)
            .toList();
    return new Changes(
        target,
        found,
        changed,
        pruning.unwanted(stack, target.plan(), found.plan().toBuild()),
        !modules.refused().isEmpty());
  }

  /**
   * Does all that comes before the builds, and returns whether it went well. A build that was cut
   * short is left to be resumed if nothing about it has changed, or else if {@code resumeAll}.
   */
  boolean prepare(Changes changes, boolean resumeAll) {
    Claims.Claim before = claims.of(stack);
    Map<String, Sha256> begun = digestsOfBuilds(changes);
    for (Plan.Node node : changes.plan().toBuild()) {
      String module = node.module().toString();
      boolean same =
          Objects.equals(begun.get(module), before.begun().get(module))
              && node.needs().stream()
                  .noneMatch(need -> begun.containsKey(need.module().toString()));
      if (!same && !resumeAll) {
        forgetUnfinished(node.module());
      }
    }
    Plan whole = changes.target().plan();
    note(
        before,
        new Claims.Claim(
            stack,
            union(before.asked(), whole.requested()),
            union(before.brought(), whole.nodes()),
            begun));
    return changes.regenerate().isEmpty()
        || regenerate.run(changes.regenerate(), changes.drift().recipes()).refused().isEmpty();
  }

  Optional<BinaryChoice> binaries() {
    return binaries;
  }

  /** A base's modules are shown in this tree by an install. */
  boolean needsInstalling(Changes changes) {
    return changes.plan().nodes().stream()
        .anyMatch(node -> node.isToBuild() || store.layers().isInBase(node.module()));
  }

  /**
   * Removes what was found unwanted, and gives up the claim on all else that the stack has left.
   */
  List<ModuleName> prune(Changes changes) {
    List<ModuleName> removed = pruning.remove(changes.unwanted(), stack, changes.target().plan());
    Plan whole = changes.target().plan();
    Claims.Claim before = claims.of(stack);
    Set<ModuleName> planned = Set.copyOf(union(List.of(), whole.nodes()));
    // What others still need is removed by a later prune, once they have let it go.
    List<ModuleName> brought =
        before.brought().stream()
            .filter(module -> planned.contains(module) || store.isInstalled(module))
            .toList();
    note(before, new Claims.Claim(stack, union(List.of(), whole.requested()), brought, Map.of()));
    return removed;
  }

  private void forgetUnfinished(ModuleName module) {
    try {
      if (Checkpoint.of(store.layout(), module).isPresent()) {
        store.whileIdle(module, () -> Checkpoint.discard(store.layout(), module));
      }
    } catch (IOException e) {
      throw Failure.io("discard the unfinished build of " + module, e);
    }
  }

  private static Map<String, Sha256> digestsOfBuilds(Changes changes) {
    Map<String, Sha256> digests = new TreeMap<>();
    if (!changes.plan().toBuild().isEmpty()) {
      Map<ModuleName, Sha256> asked = changes.target().asked();
      String cpu = changes.target().platform().cpu();
      changes
          .plan()
          .toBuild()
          .forEach(
              node ->
                  digests.put(node.module().toString(), Sha256.of(asked.get(node.module()) + cpu)));
    }
    return digests;
  }

  private void note(Claims.Claim before, Claims.Claim now) {
    if (!Json.write(now).equals(Json.write(before))) {
      store.prepare();
      claims.write(now);
    }
  }

  private static List<ModuleName> union(List<ModuleName> modules, List<Plan.Node> nodes) {
    return Stream.concat(modules.stream(), nodes.stream().map(Plan.Node::module))
        .distinct()
        .toList();
  }
}
