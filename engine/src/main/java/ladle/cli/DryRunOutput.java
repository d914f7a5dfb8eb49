package ladle.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ladle.app.Rehearse;
import ladle.build.DryRun;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.Ruled;
import ladle.model.Sha256;
import ladle.model.ShellWords;
import org.jspecify.annotations.Nullable;

/** Prints what an install would run, and warns of what would stop it. */
final class DryRunOutput {
  private record Build(
      ModuleName module,
      boolean installed,
      List<DryRun.Listing> steps,
      Map<String, String> variables,
      List<ModuleName> notYetThere,
      String moduleFile,
      String moduleText,
      @Nullable Sha256 asked,
      List<Ruled.Mark> policy) {
    static Build of(Plan.Node node, DryRun.@Nullable Preview preview) {
      ModuleName module = node.module();
      return preview == null
          ? new Build(module, true, List.of(), Map.of(), List.of(), "", "", null, List.of())
          : new Build(
              module,
              false,
              preview.steps(),
              preview.variables(),
              preview.notYetThere(),
              preview.module().path().toString(),
              preview.module().content(),
              preview.asked(),
              node.requireBuild().recipe().ruled().marks());
    }
  }

  private record Summary(List<Build> builds, List<String> warnings) {}

  private DryRunOutput() {}

  static void print(Rehearse.Result result, Console console) {
    List<Build> builds =
        result.plan().nodes().stream()
            .map(node -> Build.of(node, result.previews().get(node.module())))
            .toList();
    if (console.isJson()) {
      console.json(new Summary(builds, result.warnings()));
    } else {
      builds.forEach(build -> print(build, console));
    }
    result.warnings().forEach(console.events()::warn);
  }

  private static void print(Build build, Console console) {
    console.line(build.module() + (build.installed() ? " is installed" : ""));
    if (build.installed()) {
      return;
    }
    console.line("  asked " + build.asked());
    if (!build.policy().isEmpty()) {
      console.line("  by the policy");
      build.policy().forEach(mark -> console.line("    " + mark));
    }
    console.line("  compiler variables");
    if (!build.notYetThere().isEmpty()) {
      console.line(
          "    # with the usual folders for what is not installed yet: "
              + build.notYetThere().stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(", ")));
    }
    build
        .variables()
        .forEach((name, value) -> console.line("    " + name + "=" + ShellWords.quote(value)));
    for (DryRun.Listing step : build.steps()) {
      console.line(
          "  " + step.name() + (step.directory().isEmpty() ? "" : ", in " + step.directory()));
      step.commands().forEach(command -> console.line("    " + command));
    }
    console.line(
        "  module " + build.moduleFile() + ", whose search paths will follow what is installed");
    build.moduleText().lines().forEach(line -> console.line(("    " + line).stripTrailing()));
  }
}
