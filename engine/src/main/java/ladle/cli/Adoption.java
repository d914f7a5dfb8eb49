package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Receipt;

/** Gives receipts to the software of a plan that lies in its prefix already. It builds nothing. */
final class Adoption {
  private final Wiring wiring;
  private final Plan plan;

  Adoption(Wiring wiring, Plan plan) {
    this.wiring = wiring;
    this.plan = plan;
  }

  /** Changes nothing unless every specified module, and all that it loads, is there. */
  void run() {
    List<Plan.Node> nodes = neededToRun();
    for (Plan.Node node : nodes) {
      requirePresent(node);
    }
    List<Receipt> adopted = new ArrayList<>();
    try {
      for (Plan.Node node : nodes) {
        if (node.state() == Plan.State.MISSING) {
          adopted.add(adopt(node));
        }
      }
    } finally {
      wiring.modules().published(adopted);
    }
  }

  private List<Plan.Node> neededToRun() {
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
    Path prefix = wiring.layout().prefixOf(node.module());
    String[] content = prefix.toFile().list();
    if (node.state() == Plan.State.MISSING && (content == null || content.length == 0)) {
      throw Failure.work(
              node.module() + " is not installed, and there is nothing to adopt in " + prefix)
          .withFix("build it: leave out --module-only");
    }
  }

  private Receipt adopt(Plan.Node node) {
    Outcome outcome = wiring.builder().adopt(node.requireBuild());
    if (!outcome.isInstalled()) {
      throw Failure.work(
              node.module() + " was not adopted from " + wiring.layout().prefixOf(node.module()))
          .withDetails(outcome.reason().lines().toList());
    }
    Receipt receipt = wiring.store().receipt(node.module()).orElseThrow();
    wiring
        .events()
        .notice("adopted " + receipt.prefix() + ", and wrote " + wiring.modules().fileOf(receipt));
    return receipt;
  }
}
