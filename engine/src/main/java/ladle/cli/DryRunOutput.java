package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.build.DryRun;
import ladle.model.Download;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Source;

/** Prints what an install would run, and warns of what would stop it. */
final class DryRunOutput {
  private record Build(ModuleName module, boolean installed, List<DryRun.Listing> steps) {}

  private record Summary(List<Build> builds, List<String> warnings) {}

  private DryRunOutput() {}

  static void print(Wiring wiring, Plan plan) {
    List<String> warnings =
        new ArrayList<>(
            Installation.problems(wiring, plan).stream().map(Failure::getMessage).toList());
    List<Build> builds = new ArrayList<>();
    for (Plan.Node node : plan.nodes()) {
      builds.add(
          new Build(
              node.module(),
              !node.isToBuild(),
              node.isToBuild()
                  ? wiring.builder().dryRun(node.requireBuild(), BuildWiring.jobs(wiring))
                  : List.of()));
    }
    for (Plan.Node node : plan.toBuild()) {
      List<String> absent =
          node.requireBuild().recipe().sources().stream()
              .filter(source -> !isCached(wiring, node, source))
              .map(source -> source.downloads().get(0).fileName())
              .toList();
      if (!absent.isEmpty()) {
        warnings.add("not in the source cache yet: " + String.join(", ", absent));
      }
    }
    Console console = wiring.console();
    if (console.isJson()) {
      console.json(new Summary(builds, warnings));
    } else {
      builds.forEach(build -> print(build, console));
    }
    warnings.forEach(wiring.events()::warn);
  }

  private static boolean isCached(Wiring wiring, Plan.Node node, Source source) {
    return source.downloads().stream().anyMatch(Download::isVerifiable)
        && wiring.fetcher().cached(node.module().name(), source).isPresent();
  }

  private static void print(Build build, Console console) {
    console.line(build.module() + (build.installed() ? " is installed" : ""));
    for (DryRun.Listing step : build.steps()) {
      console.line(
          "  " + step.name() + (step.directory().isEmpty() ? "" : ", in " + step.directory()));
      step.commands().forEach(command -> console.line("    " + command));
    }
  }
}
