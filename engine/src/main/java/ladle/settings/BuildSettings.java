package ladle.settings;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ladle.model.Internal;
import ladle.model.Names;
import ladle.model.Platform;
import ladle.model.Toolchain;

/** How packages are compiled, and for which machine. */
public final class BuildSettings {
  public static final Setting<Optional<Toolchain>> TOOLCHAIN =
      Setting.parsed(
          "toolchain",
          "NAME/VERSION",
          Optional.empty(),
          "The compiler module to build with, or system.",
          word -> Optional.of(Toolchain.parse(word)));
  public static final Setting<Integer> JOBS =
      Setting.number("jobs", "N", 0, 1, "Jobs that all builds share (default: the allowed CPUs).")
          .withFlags("--jobs", "-j");
  public static final Setting<String> PLATFORM =
      Setting.choice(
          "platform",
          List.of("host", "x86_64", "aarch64", "ppc64le"),
          "The architecture to plan for.");
  public static final Setting<String> CPU =
      Setting.parsed(
          "cpu",
          "NAME",
          Platform.NATIVE,
          "The CPU to tune for: native (default), generic, or a name such as znver3.",
          word -> Names.requirePlain("a CPU's name", word.toLowerCase(Locale.ROOT)));
  public static final Setting<String> OPTIMIZE =
      Setting.choice(
          "optimize", List.of("2", "0", "1", "3", "s"), "The compilers' -O level (default: 2).");
  public static final Setting<List<String>> NVIDIA_GPUS =
      Setting.words(
          "nvidia-gpus", "CC", "Compute capabilities to build for, or none (default: the host's).");
  public static final Setting<List<String>> AMD_GPUS =
      Setting.words(
          "amd-gpus", "GFX", "AMD GPU targets to build for, or none (default: the host's).");
  public static final Setting<List<Path>> SYSTEM_PATH =
      Setting.paths(
          "system-path", "DIR", "Folders of system tools that builds see before /usr/bin.");
  public static final Setting<List<String>> PASS_ENV =
      Setting.words(
          "pass-env", "NAME", "A variable that builds may inherit, such as a licence server's.");
  public static final Setting<Integer> SILENCE_LIMIT =
      Setting.number(
          "silence-limit",
          "SECONDS",
          4 * 3600,
          0,
          "End a command that prints nothing for this long (default: 14400; 0: never).");
  public static final Setting<Boolean> KEEP_BUILD =
      Setting.toggle("keep-build", false, "Keep the build folder after a successful install.");

  @Internal
  public static final Setting<String> SANDBOX =
      Setting.choice(
          "sandbox",
          List.of("auto", "strict", "off"),
          "How far builds are confined (default: auto).");

  public static final List<Setting<?>> ALL =
      List.of(
          TOOLCHAIN,
          JOBS,
          PLATFORM,
          CPU,
          OPTIMIZE,
          NVIDIA_GPUS,
          AMD_GPUS,
          SYSTEM_PATH,
          PASS_ENV,
          SILENCE_LIMIT,
          KEEP_BUILD,
          SANDBOX);

  private BuildSettings() {}
}
