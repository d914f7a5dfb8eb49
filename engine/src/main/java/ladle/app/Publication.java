package ladle.app;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.modulefile.ModuleWriter;
import ladle.modulefile.Placed;
import ladle.store.Layers;
import ladle.store.Store;

/** Finishes an install: sees that each of a plan's modules can be loaded from this tree. */
@Internal
public final class Publication {
  private final Store store;
  private final Supplier<ModuleWriter> modules;
  private final ModuleSyntax syntax;
  private final Events events;

  public Publication(
      Store store, Supplier<ModuleWriter> modules, ModuleSyntax syntax, Events events) {
    this.store = store;
    this.modules = modules;
    this.syntax = syntax;
    this.events = events;
  }

  void publish(Plan plan, Set<ModuleName> built) {
    try {
      awaitOtherCommands(plan);
      bases()
          .refresh(
              Stream.concat(plan.requested().stream().map(Plan.Node::module), built.stream())
                  .toList(),
              false);
      modules.get().published(changedOrRestored(plan, built));
      syntax.unloadable().ifPresent(warning -> events.warn(warning.getMessage()));
    } catch (Failure failure) {
      if (built.isEmpty()) {
        throw failure;
      }
      // The builds have committed with their modules, and their outcomes must still be told.
      events.warn(failure.getMessage());
    }
  }

  List<String> howToLoad(Plan plan) {
    Layers layers = store.layers();
    List<Receipt> receipts =
        plan.requested().stream()
            .filter(node -> layers.barrier(node.module()).isEmpty())
            .flatMap(node -> layers.receipt(node.module()).stream())
            .toList();
    List<String> lines =
        new ArrayList<>(receipts.isEmpty() ? List.of() : bases().howToLoad(receipts));
    plan.requested().stream()
        .filter(node -> node.state() == Plan.State.FOREIGN)
        .forEach(node -> lines.add("module load " + node.module()));
    return lines;
  }

  /** What a removed copy hid may be needed from its base again. */
  public void afterRemoval() {
    bases().refresh(List.of(), false);
  }

  /** Another installation may have taken the name that a kept build's module had. */
  void requireFreeName(Receipt kept) {
    Readiness.refuse(modules.get().clashes(List.of(Placed.of(kept))));
  }

  void afterRollback(List<Receipt> restored) {
    bases().refresh(restored.stream().map(Receipt::module).toList(), false);
    modules
        .get()
        .published(
            restored.stream()
                .filter(receipt -> Files.exists(modules.get().fileOf(receipt)))
                .toList());
  }

  private BaseModules bases() {
    return new BaseModules(store.layers(), modules.get());
  }

  /** A module may be missing only because another command has set it aside. */
  private void awaitOtherCommands(Plan plan) {
    List<Plan.Node> changing =
        plan.nodes().stream().filter(node -> store.isBeingChanged(node.module())).toList();
    for (Receipt receipt : receipts(changing)) {
      if (!Files.exists(modules.get().fileOf(receipt))) {
        store.awaitChange(receipt.module());
      }
    }
  }

  /** What was installed with other settings may lack a module in this tree, and gets one. */
  private List<Receipt> changedOrRestored(Plan plan, Set<ModuleName> built) {
    ModuleWriter writer = modules.get();
    List<Receipt> changed = new ArrayList<>();
    for (Receipt receipt : receipts(plan.nodes())) {
      if (!Files.exists(writer.fileOf(receipt))) {
        store.writeModules(receipt, writer.render(receipt));
        events.notice("wrote the missing module " + writer.fileOf(receipt));
        changed.add(receipt);
      } else if (built.contains(receipt.module())) {
        changed.add(receipt);
      }
    }
    return changed;
  }

  private List<Receipt> receipts(List<Plan.Node> nodes) {
    return nodes.stream()
        .filter(node -> store.layers().barrier(node.module()).isEmpty())
        .flatMap(node -> store.receipt(node.module()).stream())
        .toList();
  }
}
