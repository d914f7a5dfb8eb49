package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.build.Checkpoint;
import ladle.model.Plan;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Toolchain;
import ladle.plan.OptionChoices;
import ladle.plan.Request;
import ladle.settings.BuildSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Option;

/** What the commands that take specs share: {@code --option}, and planning with the settings. */
final class SpecOptions {
  /** The settings that change a plan, for a command's help. */
  static final List<Setting<?>> SETTINGS =
      List.of(
          BuildSettings.TOOLCHAIN,
          BuildSettings.PLATFORM,
          BuildSettings.NVIDIA_GPUS,
          BuildSettings.AMD_GPUS);

  @Option(
      names = "--option",
      paramLabel = "[PACKAGE:]K=V",
      description = "An option of the named recipes, or of any PACKAGE in the plan.")
  private List<String> options = new ArrayList<>();

  Plan plan(Wiring wiring, List<String> specs) {
    return wiring.planner().plan(request(wiring, specs, wiring.platform(), false, false));
  }

  /** A spec's recipe, without its dependencies. */
  Recipe recipe(Wiring wiring, String spec) {
    return wiring
        .planner()
        .recipeFor(request(wiring, List.of(spec), wiring.platform(), false, false));
  }

  Request request(
      Wiring wiring, List<String> specs, Platform platform, boolean rebuild, boolean resume) {
    Toolchain toolchain = wiring.settings().get(BuildSettings.TOOLCHAIN).orElse(null);
    return new Request(
        specs,
        wiring.workingFolder(),
        OptionChoices.parse(options),
        toolchain,
        platform,
        rebuild,
        module ->
            resume
                ? Checkpoint.of(wiring.layout(), module).map(Checkpoint::options)
                : Optional.empty());
  }
}
