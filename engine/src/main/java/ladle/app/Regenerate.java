package ladle.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.modulefile.ModuleWriter;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;
import ladle.stack.Regenerator;
import ladle.store.ForeignModules;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** Writes modules again from their receipts, with no rebuild. */
@Internal
public final class Regenerate {
  /**
   * How the modules are made.
   *
   * @param fromReceipt whether edits to the recipes are ignored
   * @param preview whether nothing is written
   * @param prune whether files of another naming or syntax are removed
   */
  @Internal
  public record Manner(boolean fromReceipt, boolean preview, boolean prune) {}

  /** A module that could not be made, and was left as it is. */
  @Internal
  public record Refusal(ModuleName module, Failure failure) {}

  /** {@code load} has the commands that load the named modules, if these are few. */
  @Internal
  public record Result(
      boolean written,
      List<Regenerator.Result> modules,
      List<Path> pruned,
      List<Refusal> refused,
      List<String> load) {}

  private final Store store;
  private final Supplier<ModuleWriter> writer;
  private final Supplier<ForeignModules> foreign;
  private final Function<Planning, InstalledSpecs> installedNow;
  private final Adoption adoption;
  private final Events events;

  public Regenerate(
      Store store,
      Supplier<ModuleWriter> writer,
      Supplier<ForeignModules> foreign,
      Function<Planning, InstalledSpecs> installedNow,
      Adoption adoption,
      Events events) {
    this.store = store;
    this.writer = writer;
    this.foreign = foreign;
    this.installedNow = installedNow;
    this.adoption = adoption;
    this.events = events;
  }

  /** No spec means every installation. */
  public Result run(Planning planning, List<String> specs, Manner manner) {
    InstalledSpecs installed = installedNow.apply(planning);
    return regenerate(installed.orAllReadable(specs), installed, manner);
  }

  /** First adopts what lies in its prefix with no receipt. */
  public Result adopting(Order order) {
    Planning byDefault = order.planning().withOptions(List.of());
    InstalledSpecs before = installedNow.apply(byDefault);
    Plan plan =
        order
            .planning()
            .plan(
                order.specs().stream()
                    .flatMap(spec -> before.withoutLostFile(spec).stream())
                    .toList());
    adoption.adopt(plan);
    InstalledSpecs installed = installedNow.apply(byDefault);
    order.specs().forEach(installed::find); // A recipe file that is named gives its edits.
    return regenerate(
        plan.requested().stream().map(Plan.Node::module).toList(),
        installed,
        new Manner(false, false, false));
  }

  /** A module that fails does not hold up the others. */
  private Result regenerate(List<ModuleName> named, InstalledSpecs installed, Manner manner) {
    return regenerate(
        named,
        manner.fromReceipt() ? null : installed.recipes(),
        new Installations(store, events),
        manner);
  }

  Result run(List<ModuleName> modules, CurrentRecipes recipes) {
    return regenerate(
        modules, recipes, new Installations(store, events), new Manner(false, false, false));
  }

  Result preview(List<ModuleName> modules, CurrentRecipes recipes, Installations read) {
    return regenerate(modules, recipes, read, new Manner(false, true, false));
  }

  private Result regenerate(
      List<ModuleName> named,
      @Nullable CurrentRecipes recipes,
      Installations installations,
      Manner manner) {
    Regenerator regenerator =
        new Regenerator(store, writer.get(), recipes, module -> foreign.get().placementOf(module));
    Regeneration regeneration =
        new Regeneration(store, writer.get(), regenerator, installations, manner, events);
    regeneration.make(named);
    regeneration.make(regeneration.dependenciesLackingAModule(named));
    return regeneration.publish(named);
  }
}
