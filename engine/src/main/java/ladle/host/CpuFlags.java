package ladle.host;

import java.util.List;
import ladle.model.Internal;
import ladle.model.Platform;

/** The flags that choose the CPU, spelled so that both GCC and Clang take them. */
public final class CpuFlags {
  private CpuFlags() {}

  /** None on an architecture that Ladle does not know: the compiler's default is generic. */
  public static List<String> of(Platform target, HostFacts host) {
    String cpu = compilerName(target.cpu());
    if (cpu.equals(Platform.NATIVE) && target.arch().equals(host.arch()) && !host.cpu().isKnown()) {
      cpu = Platform.GENERIC;
    }
    boolean generic = cpu.equals(Platform.GENERIC);
    return switch (target.arch()) {
      case "x86_64" ->
          generic ? List.of("-march=x86-64", "-mtune=generic") : List.of("-march=" + cpu);
      // On Arm, -march takes only versions of the instruction set, and -mcpu only cores.
      case "aarch64" ->
          generic
              ? List.of("-march=armv8-a", "-mtune=generic")
              : List.of((cpu.startsWith("armv") ? "-march=" : "-mcpu=") + cpu);
      // POWER has no -march, and its little-endian ABI begins with POWER8.
      case "ppc64le" -> List.of("-mcpu=" + (generic ? "power8" : cpu));
      default -> generic || cpu.equals(Platform.NATIVE) ? List.of() : List.of("-march=" + cpu);
    };
  }

  /** The CPU that those flags choose, by the compilers' name for it. */
  @Internal
  public static String resolved(Platform target, HostFacts host) {
    String cpu = compilerName(target.cpu());
    return cpu.equals(Platform.NATIVE) ? host.cpu().microarchitecture() : cpu;
  }

  /** Also takes the names that Spack and EESSI use, such as zen3, neoverse_v1 and power9le. */
  static String compilerName(String cpu) {
    String name = cpu.replace('_', '-');
    if (name.startsWith("zen")) {
      return "znver" + (name.equals("zen") ? "1" : name.substring("zen".length()));
    }
    if (name.startsWith("power") && !name.startsWith("powerpc") && name.endsWith("le")) {
      return name.substring(0, name.length() - "le".length());
    }
    return name.equals("icelake") ? "icelake-client" : name;
  }
}
