package ladle.app;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.host.Groups;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.modulefile.ModuleWriter;
import ladle.store.Store;

/** Gives receipts to the software of a plan that lies in its prefix already. It builds nothing. */
@Internal
public final class Adoption {
  private final Store store;
  private final Supplier<Builder> builder;
  private final Supplier<ModuleWriter> modules;
  private final Events events;

  public Adoption(
      Store store, Supplier<Builder> builder, Supplier<ModuleWriter> modules, Events events) {
    this.store = store;
    this.builder = builder;
    this.modules = modules;
    this.events = events;
  }

  /** Changes nothing unless every specified module, and all that it loads, is there. */
  void adopt(Plan plan) {
    List<Plan.Node> nodes = neededToRun(plan);
    for (Plan.Node node : nodes) {
      requirePresent(node);
      if (node.state() == Plan.State.MISSING) {
        Groups.require(node.requireBuild().recipe());
      }
    }
    List<Receipt> adopted = new ArrayList<>();
    try {
      for (Plan.Node node : nodes) {
        if (node.state() == Plan.State.MISSING) {
          adopted.add(adopt(node));
        }
      }
    } finally {
      modules.get().published(adopted);
    }
  }

  private static List<Plan.Node> neededToRun(Plan plan) {
    Set<ModuleName> needed = new HashSet<>();
    Deque<Plan.Node> nodes = new ArrayDeque<>();
    for (int i = plan.nodes().size() - 1; i >= 0; i--) {
      Plan.Node node = plan.nodes().get(i);
      if (node.requested() || needed.contains(node.module())) {
        nodes.addFirst(node);
        if (node.state() == Plan.State.MISSING) {
          node.needs().stream()
              .filter(need -> need.role() == Dependency.Role.RUN)
              .forEach(need -> needed.add(need.module()));
        }
      }
    }
    return List.copyOf(nodes);
  }

  private void requirePresent(Plan.Node node) {
    if (node.state() == Plan.State.FOREIGN && node.requested()) {
      throw Failure.work(
              node.module() + " has a module that Ladle did not write, so it is left alone")
          .withFix("to adopt its software, move that module away first");
    }
    Path prefix = store.layout().prefixOf(node.module());
    String[] content = prefix.toFile().list();
    if (node.state() == Plan.State.MISSING && (content == null || content.length == 0)) {
      throw Failure.work(
              node.module() + " is not installed, and there is nothing to adopt in " + prefix)
          .withFix("build it: leave out --module-only");
    }
  }

  private Receipt adopt(Plan.Node node) {
    Outcome outcome = builder.get().adopt(node.requireBuild());
    if (!outcome.isInstalled()) {
      throw Failure.work(
              node.module() + " was not adopted from " + store.layout().prefixOf(node.module()))
          .withDetails(outcome.reason().lines().toList());
    }
    Receipt receipt = store.receipt(node.module()).orElseThrow();
    events.notice("adopted " + receipt.prefix() + ", and wrote " + modules.get().fileOf(receipt));
    return receipt;
  }
}
