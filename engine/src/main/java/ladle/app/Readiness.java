package ladle.app;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import ladle.build.Builder;
import ladle.build.Confinement;
import ladle.diagnose.Preflight;
import ladle.host.HostFacts;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Surroundings;
import ladle.store.ForeignModules;

/** Finds what would make a plan fail, before anything is built. */
@Internal
public final class Readiness {
  private final Soundness soundness;
  private final Restrictions restrictions;
  private final Supplier<Builder> builder;
  private final Supplier<ForeignModules> foreign;
  private final HostFacts host;
  private final Layout layout;
  private final Events events;

  public Readiness(
      Soundness soundness,
      Restrictions restrictions,
      Supplier<Builder> builder,
      Supplier<ForeignModules> foreign,
      HostFacts host,
      Layout layout,
      Events events) {
    this.soundness = soundness;
    this.restrictions = restrictions;
    this.builder = builder;
    this.foreign = foreign;
    this.host = host;
    this.layout = layout;
    this.events = events;
  }

  List<Failure> problems(Plan plan) {
    List<Failure> problems = new ArrayList<>(soundness.faultsIn(plan).values());
    List<Failure> refusals = restrictions.refusals(plan);
    problems.addAll(refusals);
    if (plan.toBuild().isEmpty() || !refusals.isEmpty()) {
      return problems;
    }
    confinement().expectBuilds();
    // This also reads the site's module settings, which may be wrong.
    problems.addAll(builder.get().clashes(plan));
    builder.get().unsafePath().ifPresent(problems::add);
    confinement().refusal().ifPresent(problems::add);
    problems.addAll(obstacles(plan));
    String arch = plan.toBuild().get(0).requireBuild().target().arch();
    if (arch.equals(host.arch())) {
      problems.addAll(preflight(plan.withoutBinaries()));
    } else {
      problems.add(
          Failure.request("this host is " + host.arch() + " and cannot build for " + arch)
              .withFix("--platform is for plan, show and install --dry-run"));
    }
    return problems;
  }

  /** What would make any plan fail that relies on this tree. */
  List<Failure> problemsInTree() {
    List<Failure> problems = new ArrayList<>(soundness.faultsInTree());
    builder.get().unsafePath().ifPresent(problems::add);
    confinement().refusal().ifPresent(problems::add);
    return problems;
  }

  Confinement confinement() {
    return builder.get().confinement();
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

  private List<Failure> preflight(Plan plan) {

    Preflight.Preview preview =
        new Preflight.Preview() {
          @Override
          public Surroundings of(PlannedBuild build) {
            return builder.get().preview(build);
          }

          @Override
          public void load(Dependency.External module) {
            load(module, List.of());
          }

          @Override
          public void load(Dependency.External module, List<Dependency> after) {
            foreign.get().load(module, after);
          }
        };
    return Preflight.examine(plan, host, layout, preview, events);
  }
}
