package ladle.cli;

import java.util.ArrayList;
import java.util.List;
import ladle.settings.BuildSettings;
import ladle.settings.PlaceSettings;
import ladle.settings.Setting;
import picocli.CommandLine.Option;

/**
 * What the commands that take specs share: {@code --option}, and the settings that change a plan.
 */
final class SpecOptions {
  /** The settings that change a plan, for a command's help. */
  static final List<Setting<?>> SETTINGS =
      List.of(
          BuildSettings.TOOLCHAIN,
          BuildSettings.PLATFORM,
          BuildSettings.NVIDIA_GPUS,
          BuildSettings.AMD_GPUS,
          PlaceSettings.ACCEPT_EULA_FOR,
          PlaceSettings.EASYBUILD);

  @Option(
      names = "--option",
      paramLabel = "[PACKAGE:]K=V",
      description = "An option of the named recipes, or of any PACKAGE in the plan.")
  private List<String> options = new ArrayList<>();

  List<String> typed() {
    return options;
  }
}
