package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import ladle.model.Check;
import ladle.model.Failure;
import ladle.model.GpuVendor;

/** Checks that a binary holds code for the GPUs that were asked for. */
public final class DeviceCode {
  /** AMD's generic targets, and the processors that each runs on. */
  private static final Map<String, String> AMD_FAMILIES =
      Map.of(
          "gfx9-generic", "gfx90[02469c]",
          "gfx9-4-generic", "gfx9(4[0-2]|50)",
          "gfx10-1-generic", "gfx101.",
          "gfx10-3-generic", "gfx103.",
          "gfx11-generic", "gfx11[05].",
          "gfx12-generic", "gfx120.");

  private DeviceCode() {}

  /** Those of the targets that the file has no code for. With none listed, any code will do. */
  public static List<String> missingTargets(Path file, Check.Gpus gpus) {
    DeviceImages images;
    try (BinaryFile binary = new BinaryFile(file)) {
      images = DeviceImages.in(binary);
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
    if (gpus.targets().isEmpty()) {
      return images.hasAnyFor(gpus.vendor()) ? List.of() : List.of("any " + gpus.vendor() + " GPU");
    }
    return gpus.targets().stream()
        .filter(
            target ->
                !(gpus.vendor() == GpuVendor.NVIDIA
                    ? coversNvidia(images, target)
                    : coversAmd(images, target)))
        .toList();
  }

  /** Takes 8.0, 80, sm_80, 9.0a and 8.0+PTX. */
  private static boolean coversNvidia(DeviceImages images, String target) {
    String digits = target.replaceAll("\\D", "");
    int wanted = (int) KernelFiles.number(digits, -1);
    // GCC links the program's PTX with its libraries', so the newest of them decides.
    int needed = images.portablePtx().stream().max(Integer::compare).orElse(Integer.MAX_VALUE);
    return images.nvidia().contains(wanted) || wanted >= needed;
  }

  /** Code that leaves a feature such as :xnack- open runs with either setting. */
  private static boolean coversAmd(DeviceImages images, String target) {
    List<String> wanted = List.of(target.toLowerCase(Locale.ROOT).split(":"));
    for (String image : images.amd()) {
      List<String> found = List.of(image.split(":"));
      boolean sameProcessor =
          wanted.get(0).equals(found.get(0))
              || wanted.get(0).matches(AMD_FAMILIES.getOrDefault(found.get(0), ""));
      if (sameProcessor
          && wanted.stream().skip(1).map(DeviceCode::opposite).noneMatch(found::contains)) {
        return true;
      }
    }
    return false;
  }

  private static String opposite(String feature) {
    return feature.endsWith("+") ? feature.replace('+', '-') : feature.replace('-', '+');
  }
}
