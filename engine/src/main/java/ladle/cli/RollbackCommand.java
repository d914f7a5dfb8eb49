package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import ladle.app.Rollback;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Units;
import ladle.store.KeptBuild;
import ladle.store.Store;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rollback", description = "Bring back the build that a rebuild replaced.")
final class RollbackCommand extends LadleCommand {
  private record Answer(boolean dryRun, List<Rollback.Step> restored) {}

  private record Kept(ModuleName module, int number, KeptBuild build) {}

  private record Listing(List<Kept> kept) {}

  @Parameters(paramLabel = "SPEC", description = "What to roll back; a second time undoes it.")
  private List<String> specs = new ArrayList<>();

  @Option(names = "--dependents", description = "Also roll back what was rebuilt on top of them.")
  private boolean dependents;

  @Option(names = "--list", description = "Show the kept builds, and change nothing.")
  private boolean list;

  @Option(names = "--to", paramLabel = "N", description = "Which of that list (default: 1).")
  private int number = 1;

  @Option(names = "--dry-run", description = "Show what would be brought back.")
  private boolean dryRun;

  @Override
  int run(Wiring wiring, Console console) {
    if (list) {
      list(wiring.installedSpecs().orAll(specs), wiring.store(), console);
      return 0;
    }
    if (specs.isEmpty()) {
      throw Failure.request("name something to roll back")
          .withFix("ladle rollback --list shows what is kept");
    }
    List<ModuleName> modules =
        specs.stream().map(wiring.installedSpecs()::theOnly).distinct().toList();
    Rollback rollback = wiring.rollback();
    List<Rollback.Step> steps = rollback.plan(modules, number, dependents);
    Consumer<Rollback.Step> tell =
        console.isJson() ? step -> {} : step -> console.line(describe(step));
    if (dryRun) {
      steps.forEach(tell);
    } else {
      rollback.carryOut(steps, tell);
    }
    if (console.isJson()) {
      console.json(new Answer(dryRun, steps));
    }
    return 0;
  }

  private String describe(Rollback.Step step) {
    return (dryRun ? "would roll " : "rolled ")
        + step.module()
        + " back to its build of "
        + moment(step.build().installedAt());
  }

  private static void list(List<ModuleName> modules, Store store, Console console) {
    List<Kept> all = new ArrayList<>();
    for (ModuleName module : modules) {
      List<KeptBuild> builds = store.rollbacks().of(module);
      builds.forEach(build -> all.add(new Kept(module, builds.indexOf(build) + 1, build)));
    }
    if (console.isJson()) {
      console.json(new Listing(all));
    } else if (all.isEmpty()) {
      console.events().notice("no earlier build is kept");
    } else {
      console.table(all.stream().map(RollbackCommand::row).toList());
    }
  }

  private static List<String> row(Kept kept) {
    return List.of(
        kept.module().toString(),
        Integer.toString(kept.number()),
        "built " + moment(kept.build().installedAt()),
        "replaced " + moment(kept.build().replacedAt()),
        Units.size(kept.build().bytes()));
  }

  private static String moment(String instant) {
    return instant.replaceFirst("T(\\d\\d:\\d\\d).*", " $1 UTC");
  }
}
