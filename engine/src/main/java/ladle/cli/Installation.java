package ladle.cli;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Receipt;
import ladle.schedule.LocalScheduler;

/** Carries out a plan on this host. */
final class Installation {
  private Installation() {}

  /** What would make the plan fail, found before anything is built. */
  static List<Failure> problems(Wiring wiring, Plan plan) {
    List<Failure> problems = new ArrayList<>(new Soundness(wiring).faultsIn(plan).values());
    if (plan.toBuild().isEmpty()) {
      return problems;
    }
    // Making the writer reads the site's module settings, which may be wrong.
    wiring.modules();
    wiring.builder().unsafePath().ifPresent(problems::add);
    problems.addAll(obstacles(plan));
    String arch = plan.toBuild().get(0).requireBuild().target().arch();
    if (arch.equals(wiring.host().arch())) {
      problems.addAll(DoctorWiring.preflight(wiring, plan));
    } else {
      problems.add(
          Failure.request("this host is " + wiring.host().arch() + " and cannot build for " + arch)
              .withFix("--platform is for plan, show and install --dry-run"));
    }
    return problems;
  }

  /**
   * Refuses the plan if it has problems, else builds it and publishes its modules. It returns after
   * a signal too. There is an outcome for each module that was to be built or was asked for.
   */
  static List<Outcome> run(Wiring wiring, Plan plan, boolean resume, boolean keepGoing) {
    refuse(problems(wiring, plan));
    Map<ModuleName, Outcome> built = new HashMap<>();
    if (!plan.toBuild().isEmpty()) {
      wiring.store().prepare();
      LocalScheduler.Policy policy =
          new LocalScheduler.Policy(
              BuildWiring.jobs(wiring), resume, keepGoing, wiring.environment());
      new LocalScheduler(
              wiring.builder(), wiring::fetcher, wiring.layout(), wiring.events(), policy)
          .run(plan)
          .forEach(outcome -> built.put(outcome.module(), outcome));
    }
    try {
      List<Plan.Node> changing =
          plan.nodes().stream()
              .filter(node -> wiring.store().isBeingChanged(node.module()))
              .toList();
      for (Receipt receipt : receipts(wiring, changing)) {
        // Its module may be missing only because another command has set it aside.
        if (!Files.exists(wiring.modules().fileOf(receipt))) {
          wiring.store().awaitChange(receipt.module());
        }
      }
      ModuleWiring.published(wiring, receipts(wiring, plan.nodes()), built.keySet());
    } catch (Failure failure) {
      if (built.isEmpty()) {
        throw failure;
      }
      // The builds have committed with their modules, and their outcomes must still be told.
      wiring.events().warn(failure.getMessage());
    }
    return plan.nodes().stream()
        .filter(node -> node.isToBuild() || node.requested())
        .map(
            node ->
                built.getOrDefault(
                    node.module(),
                    Outcome.of(
                        node.module(),
                        Outcome.Status.ALREADY_INSTALLED,
                        node.state() == Plan.State.FOREIGN ? "installed by another tool" : "")))
        .toList();
  }

  /** The problems that are the same on every host. */
  static List<Failure> obstacles(Plan plan) {
    List<Failure> problems = new ArrayList<>();
    for (Plan.Node node : plan.toBuild()) {
      if (!node.obstacles().isEmpty()) {
        problems.add(
            Failure.request(node.module() + " cannot be built")
                .withDetails(node.obstacles().stream().flatMap(String::lines).toList()));
      }
    }
    return problems;
  }

  static List<Receipt> receipts(Wiring wiring, List<Plan.Node> nodes) {
    return nodes.stream().flatMap(node -> wiring.store().receipt(node.module()).stream()).toList();
  }

  /** Throws one failure that tells of all the problems. */
  static void refuse(List<Failure> problems) {
    if (problems.size() == 1) {
      throw problems.get(0);
    }
    if (!problems.isEmpty()) {
      String what = problems.size() + " problems; nothing was built";
      boolean wrongRequest =
          problems.stream().anyMatch(problem -> problem.kind() == Failure.Kind.REQUEST);
      throw (wrongRequest ? Failure.request(what) : Failure.work(what))
          .withDetails(problems.stream().flatMap(problem -> problem.getMessage().lines()).toList());
    }
  }
}
