package ladle.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.catalog.Catalog;
import ladle.fetch.Fetcher;
import ladle.host.Groups;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.model.RecipeFiles;
import ladle.model.Ruled;
import ladle.model.Sha256;
import ladle.model.UsedSource;
import ladle.stack.Installations;
import ladle.store.Layers;
import ladle.store.Store;
import ladle.store.Tree;
import org.jspecify.annotations.Nullable;

/** What an install does about packages that are, were or should be restricted to a group. */
@Internal
public final class Restrictions {
  private final Store store;
  private final Supplier<Fetcher> fetcher;
  private final Events events;

  public Restrictions(Store store, Supplier<Fetcher> fetcher, Events events) {
    this.store = store;
    this.fetcher = fetcher;
    this.events = events;
  }

  /** The builds that this user may not make, and the installations that they may not use. */
  List<Failure> refusals(Plan plan) {
    List<Failure> refusals = new ArrayList<>();
    // A rebuild could not keep the options that only the receipt has.
    Stream.concat(
            plan.reliedOn().stream(),
            plan.toBuild().stream().filter(node -> node.state() == Plan.State.REBUILD))
        .forEach(node -> store.layers().barrier(node.module()).ifPresent(refusals::add));
    for (Plan.Node node : plan.toBuild()) {
      Groups.refusal(node.requireBuild().recipe())
          .or(() -> openCopy(node))
          .ifPresent(refusals::add);
    }
    return refusals;
  }

  /** A member reads the base's closed sources, and need not have the policy that closed them. */
  private Optional<Failure> openCopy(Plan.Node node) {
    ModuleName module = node.module();
    Tree base = store.layers().firstBaseWith(module).orElse(null);
    if (base == null || groupOf(node).isPresent() || base.barrier(module).isPresent()) {
      return Optional.empty();
    }
    return base.groupOf(module)
        .map(
            group ->
                Failure.request(
                        "%s is restricted to the group '%s' in the base %s, and your copy would be open to all"
                            .formatted(module, group, base.place()))
                    .withFix(
                        "give --policy a file that says  restrict '%s', group: '%s'"
                            .formatted(module.name(), group)));
  }

  /** Tells where more users can read a package than the policy says, or than they can now. */
  void warn(Plan plan, Catalog catalog) {
    for (Plan.Node node : plan.reliedOn()) {
      if (node.requested() || catalog.index().policy().mayRestrict(node.module().name())) {
        warnOfChangedRule(node.module(), catalog);
      }
    }
    for (Plan.Node node : opened(plan)) {
      events.warn(
          "%s is restricted to the group '%s', but no rule says so now; the rebuild opens it to all"
              .formatted(node.module(), store.layers().groupOf(node.module()).orElse("")));
    }
    warnOfOpenDependents(plan);
  }

  /** The rebuilds that lift a restriction. */
  List<Plan.Node> opened(Plan plan) {
    return plan.toBuild().stream()
        .filter(node -> node.state() == Plan.State.REBUILD && groupOf(node).isEmpty())
        .filter(node -> store.layers().groupOf(node.module()).isPresent())
        .filter(node -> store.layers().barrier(node.module()).isEmpty())
        .toList();
  }

  /**
   * Once they are rebuilt, their sources are opened too, unless another restricted one has them.
   */
  void reopenSources(List<Plan.Node> opened) {
    Layers layers = store.layers();
    for (Plan.Node node : opened) {
      if (layers.groupOf(node.module()).isEmpty()) {
        Installations installations = new Installations(store, Events.IGNORED);
        Set<Sha256> stillRestricted =
            store.installed().stream()
                .filter(module -> layers.groupOf(module).isPresent())
                .flatMap(module -> installations.readable(module).stream())
                .flatMap(receipt -> receipt.sources().stream().map(UsedSource::sha256))
                .collect(Collectors.toSet());
        fetcher.get().reopen(node.requireBuild().recipe(), stillRestricted);
      }
    }
  }

  private void warnOfChangedRule(ModuleName module, Catalog catalog) {
    Layers layers = store.layers();
    if (layers.isInBase(module) || layers.barrier(module).isPresent()) {
      return;
    }
    Receipt receipt = layers.receipt(module).orElse(null);
    Ruled now = receipt == null ? null : ruledNow(receipt, catalog);
    Optional<String> has = layers.groupOf(module);
    if (receipt == null
        || now == null
        || now.group() == null
        || has.equals(Optional.of(now.group()))) {
      return;
    }
    events.warn(
        Failure.work(
                "%s is open to %s, though %s restricts it to the group '%s'"
                    .formatted(
                        module,
                        has.map(group -> "the group '" + group + "'").orElse("everyone"),
                        now.restriction().map(Ruled.Mark::place).orElse("a rule"),
                        now.group()))
            .withFix(
                receipt.adopted()
                    ? "ladle uninstall " + module + ", which leaves its files, then adopt it again"
                    : "ladle install --rebuild " + module)
            .getMessage());
  }

  private static @Nullable Ruled ruledNow(Receipt receipt, Catalog catalog) {
    Path file = Path.of(receipt.recipe().file());
    try {
      return catalog.index().policy().mayRestrict(receipt.module().name())
              || RecipeFiles.isEasyconfig(file.toString())
          ? catalog.load(file, receipt.requestAgain()).ruled()
          : null;
    } catch (Failure forOutdatedToTell) {
      return null;
    }
  }

  private void warnOfOpenDependents(Plan plan) {
    Map<ModuleName, String> groups = new HashMap<>();
    for (Plan.Node node : plan.nodes()) {
      groupOf(node).ifPresent(group -> groups.put(node.module(), group));
      if (node.isToBuild() && !groups.containsKey(node.module())) {
        node.needs().stream()
            .map(Dependency.OnModule::module)
            .filter(need -> groups.containsKey(need) && store.layers().barrier(need).isEmpty())
            .forEach(
                need ->
                    events.warn(
                        "%s is built on %s but not restricted like it; its files and log may show parts of it"
                            .formatted(node.module(), need)));
      }
    }
  }

  private static Optional<String> groupOf(Plan.Node node) {
    return Optional.ofNullable(node.build()).map(build -> build.recipe().ruled().group());
  }
}
