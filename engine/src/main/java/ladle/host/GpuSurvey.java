package ladle.host;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.host.HostDescription.Gpu;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import org.jspecify.annotations.Nullable;

/**
 * One vendor's GPUs on this host.
 *
 * @param driver its name and version, if there is one
 * @param problem why some or all of the GPUs could not be seen
 */
record GpuSurvey(List<Gpu> gpus, @Nullable String driver, @Nullable String problem) {
  private static final GpuSurvey NONE = new GpuSurvey(List.of(), null, null);
  private static final String AMD_NODES = "/sys/class/kfd/kfd/topology/nodes";

  static GpuSurvey nvidia(Map<String, String> environment, Duration patience) {
    if (Processes.which("nvidia-smi", environment).isEmpty()) {
      return NONE;
    }
    List<String> query =
        List.of(
            "nvidia-smi", "--query-gpu=compute_cap,driver_version,name", "--format=csv,noheader");
    Processes.Output output;
    try {
      output = Processes.capture(new Invocation(query, Path.of("/"), environment), patience);
    } catch (Failure hungOrBroken) {
      return new GpuSurvey(List.of(), null, hungOrBroken.what());
    }
    List<Gpu> gpus = new ArrayList<>();
    String driver = null;
    String problem = null;
    // Its complaints go to either stream, at times with exit code 0 and among healthy GPUs' lines.
    Pattern device = Pattern.compile("(\\d{1,2}\\.\\d), *([^,]*), *(.*)");
    for (String line : (output.stdout() + "\n" + output.stderr()).lines().toList()) {
      Matcher fields = device.matcher(line.strip());
      if (fields.matches()) {
        gpus.add(new Gpu(GpuVendor.NVIDIA, fields.group(3), fields.group(1)));
        driver = "nvidia " + fields.group(2);
      } else if (problem == null && !line.isBlank()) {
        problem = "nvidia-smi says: " + line.strip();
      }
    }
    if (problem == null && !output.succeeded()) {
      problem = "nvidia-smi ended with exit code " + output.exitCode();
    }
    return new GpuSurvey(gpus, driver, problem);
  }

  /** Asks the kernel, so that ROCm need not be installed. */
  static GpuSurvey amd(KernelFiles files) {
    List<Gpu> gpus = new ArrayList<>();
    for (String node : files.list(AMD_NODES)) {
      String folder = AMD_NODES + "/" + node;
      Map<String, String> properties = files.fields(folder + "/properties", ' ');
      // Two decimal digits each for minor and stepping: 90010 is gfx90a. A CPU's node has 0.
      long version = KernelFiles.number(properties.get("gfx_target_version"), 0);
      if (version > 0) {
        String target =
            "gfx"
                + version / 10_000
                + Long.toHexString(version / 100 % 100)
                + Long.toHexString(version % 100);
        String device = "/sys/class/drm/renderD" + properties.get("drm_render_minor") + "/device";
        String model = files.text(device + "/product_name");
        gpus.add(new Gpu(GpuVendor.AMD, model.isEmpty() ? "AMD GPU" : model, target));
      }
    }
    if (gpus.isEmpty()) {
      return NONE;
    }
    String version = files.text("/sys/module/amdgpu/version");
    return new GpuSurvey(gpus, "amdgpu " + (version.isEmpty() ? "(the kernel's)" : version), null);
  }

  /** Each target once, oldest first. */
  List<String> targets() {
    if (gpus.isEmpty()) {
      return List.of();
    }
    // By length first, so that 10.0 follows 9.0 and gfx1030 follows gfx90a.
    return gpus.stream()
        .map(Gpu::target)
        .distinct()
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }
}
