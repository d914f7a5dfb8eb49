package ladle.host;

import java.util.List;
import ladle.model.GpuVendor;

/**
 * The host, for people and reports.
 *
 * @param cpus how many this process may use, as with {@code memoryBytes}
 * @param drivers each GPU driver with its version, as "nvidia 560.35.03"
 */
public record HostDescription(
    String name,
    String os,
    String kernel,
    String arch,
    String cpuModel,
    String microarchitecture,
    int cpus,
    long memoryBytes,
    List<Gpu> gpus,
    List<String> drivers) {
  /** One device; {@code target} is a compute capability such as 8.0, or a name such as gfx908. */
  public record Gpu(GpuVendor vendor, String model, String target) {}
}
