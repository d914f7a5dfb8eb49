package ladle.model;

import java.util.List;

/**
 * The machine that a build is for.
 *
 * @param arch x86_64, aarch64, ppc64le, or whatever else {@code uname -m} says
 * @param cpu what compilers tune for: native, generic, or a name that they know
 * @param nvidiaGpus compute capabilities in ascending order, such as 8.0
 * @param amdGpus targets such as gfx908
 */
public record Platform(String arch, String cpu, List<String> nvidiaGpus, List<String> amdGpus) {
  public static final String NATIVE = "native";
  public static final String GENERIC = "generic";

  public Platform {
    nvidiaGpus = List.copyOf(nvidiaGpus);
    amdGpus = List.copyOf(amdGpus);
  }

  public List<String> gpus(GpuVendor vendor) {
    return vendor == GpuVendor.NVIDIA ? nvidiaGpus : amdGpus;
  }
}
