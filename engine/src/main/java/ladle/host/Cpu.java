package ladle.host;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Platform;

/**
 * The host's processor.
 *
 * @param microarchitecture its name as GCC and Clang spell it; "generic" when it is not known
 */
record Cpu(String model, String microarchitecture, List<String> features) {
  /** By implementer and part number. */
  private static final Map<String, String> ARM_CORES =
      Map.ofEntries(
          Map.entry("0x41 0xd03", "cortex-a53"),
          Map.entry("0x41 0xd05", "cortex-a55"),
          Map.entry("0x41 0xd07", "cortex-a57"),
          Map.entry("0x41 0xd08", "cortex-a72"),
          Map.entry("0x41 0xd0b", "cortex-a76"),
          Map.entry("0x41 0xd0c", "neoverse-n1"),
          Map.entry("0x41 0xd40", "neoverse-v1"),
          Map.entry("0x41 0xd41", "cortex-a78"),
          Map.entry("0x41 0xd42", "cortex-a78ae"),
          Map.entry("0x41 0xd49", "neoverse-n2"),
          Map.entry("0x41 0xd4f", "neoverse-v2"),
          Map.entry("0x41 0xd84", "neoverse-v3"),
          Map.entry("0x41 0xd8e", "neoverse-n3"),
          Map.entry("0x42 0x516", "thunderx2t99"),
          Map.entry("0x43 0x0af", "thunderx2t99"),
          Map.entry("0x46 0x001", "a64fx"),
          Map.entry("0x48 0xd01", "tsv110"),
          Map.entry("0xc0 0xac3", "ampere1"),
          Map.entry("0xc0 0xac4", "ampere1a"));

  /** Newest first, each with the features that its predecessor lacks. */
  private static final List<String> INTEL_CORES =
      List.of(
          "graniterapids amx_tile amx_fp16",
          "sapphirerapids amx_tile",
          "icelake-server avx512_vbmi2 wbnoinvd",
          "icelake-client avx512_vbmi2",
          "cascadelake avx512_vnni",
          "skylake-avx512 avx512bw",
          "alderlake avx_vnni",
          "skylake avx2 clflushopt",
          "broadwell avx2 adx",
          "haswell avx2",
          "ivybridge avx f16c",
          "sandybridge avx");

  private static final List<String> AMD_CORES =
      List.of(
          "znver5 clzero avx512_vp2intersect",
          "znver4 clzero avx512f",
          "znver3 clzero vaes",
          "znver2 clzero clwb",
          "znver1 clzero");

  private static final List<String> X86_LEVELS =
      List.of("x86-64-v3 avx2 fma bmi2", "x86-64-v2 sse4_2 popcnt");

  static Cpu read(KernelFiles files, String arch) {
    Map<String, String> info = files.fields("/proc/cpuinfo", ':');
    String core =
        switch (arch) {
          case "x86_64" -> x86(info);
          case "aarch64" ->
              ARM_CORES.getOrDefault(
                  info.get("CPU implementer") + " " + info.get("CPU part"), Platform.GENERIC);
          case "ppc64le" -> power(info.getOrDefault("cpu", ""));
          default -> Platform.GENERIC;
        };
    String unnamed = core.equals(Platform.GENERIC) ? "unknown" : core;
    return new Cpu(
        info.getOrDefault("model name", info.getOrDefault("cpu", unnamed)), core, featuresIn(info));
  }

  boolean isKnown() {
    return !microarchitecture.equals(Platform.GENERIC);
  }

  /** Goes by features, since a virtual machine may hide some of those that its model has. */
  private static String x86(Map<String, String> info) {
    List<String> cores =
        switch (info.getOrDefault("vendor_id", "")) {
          case "GenuineIntel" -> INTEL_CORES;
          case "AuthenticAMD", "HygonGenuine" -> AMD_CORES;
          default -> List.of();
        };
    List<String> features = featuresIn(info);
    if (!cores.isEmpty()) {
      for (List<String> table : List.of(cores, X86_LEVELS)) {
        for (String core : table) {
          List<String> words = List.of(core.split(" "));
          if (features.containsAll(words.subList(1, words.size()))) {
            return words.get(0);
          }
        }
      }
    }
    return Platform.GENERIC;
  }

  private static List<String> featuresIn(Map<String, String> info) {
    String listed = info.getOrDefault("flags", info.getOrDefault("Features", ""));
    return listed.isEmpty() ? List.of() : List.of(listed.split(" "));
  }

  private static String power(String name) {
    Matcher generation = Pattern.compile("(?i)POWER(8|9|1[01])(?!\\d)").matcher(name);
    return generation.lookingAt() ? "power" + generation.group(1) : Platform.GENERIC;
  }
}
