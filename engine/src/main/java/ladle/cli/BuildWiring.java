package ladle.cli;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ladle.build.BuildPolicy;
import ladle.build.Builder;
import ladle.host.HostFacts;
import ladle.model.Failure;
import ladle.model.Platform;
import ladle.model.Versions;
import ladle.settings.BuildSettings;
import ladle.settings.Setting;
import ladle.settings.Settings;

/** Makes the builder and the target platform from the settings. */
final class BuildWiring {
  private BuildWiring() {}

  static Builder builder(Wiring wiring) {
    Settings settings = wiring.settings();
    BuildPolicy policy =
        new BuildPolicy(
            BuildPolicy.systemPathWith(settings.get(BuildSettings.SYSTEM_PATH)),
            BuildPolicy.inherit(wiring.environment(), settings.get(BuildSettings.PASS_ENV)),
            settings.get(BuildSettings.OPTIMIZE),
            Duration.ofSeconds(settings.get(BuildSettings.SILENCE_LIMIT)),
            settings.get(BuildSettings.KEEP_BUILD));
    Builder.Tools tools =
        new Builder.Tools(
            wiring.store(),
            wiring::modules,
            wiring::foreignModules,
            (log, fromByte) -> DoctorWiring.explain(wiring, log, fromByte),
            wiring.events());
    return new Builder(tools, policy, wiring.host());
  }

  static int jobs(Wiring wiring) {
    int chosen = wiring.settings().get(BuildSettings.JOBS);
    return chosen > 0 ? chosen : wiring.host().allowedCpus();
  }

  /** Another architecture has neither this host's CPU nor its GPUs. */
  static Platform platform(Wiring wiring) {
    Settings settings = wiring.settings();
    HostFacts host = wiring.host();
    String arch = settings.get(BuildSettings.PLATFORM).replace("host", host.arch());
    boolean here = arch.equals(host.arch());
    String cpu = settings.get(BuildSettings.CPU);
    return new Platform(
        arch,
        !here && cpu.equals(Platform.NATIVE) ? Platform.GENERIC : cpu,
        gpus(
            settings,
            BuildSettings.NVIDIA_GPUS,
            "[0-9]{1,2}\\.[0-9][af]?",
            "8.0",
            here ? host::nvidiaGpus : List::of),
        gpus(
            settings,
            BuildSettings.AMD_GPUS,
            "gfx[0-9a-f]{3,4}",
            "gfx90a",
            here ? host::amdGpus : List::of));
  }

  private static List<String> gpus(
      Settings settings,
      Setting<List<String>> setting,
      String form,
      String example,
      Supplier<List<String>> ofHost) {
    if (!settings.isGiven(setting)) {
      return ofHost.get();
    }
    List<String> gpus =
        settings.get(setting).stream()
            .flatMap(word -> Stream.of(word.toLowerCase(Locale.ROOT).split("[,\\s]+")))
            .filter(gpu -> !gpu.equals("none"))
            .distinct()
            .sorted(Versions::compare)
            .toList();
    for (String gpu : gpus) {
      if (!gpu.matches(form)) {
        throw Failure.request(settings.origin(setting) + ": '" + gpu + "' is not a GPU target")
            .withFix("write " + setting.name() + " like " + example + ", or none");
      }
    }
    return gpus;
  }
}
