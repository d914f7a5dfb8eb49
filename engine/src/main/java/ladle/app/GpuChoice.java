package ladle.app;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import ladle.catalog.Catalog;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.ModuleName;
import ladle.model.Plan;
import ladle.model.PlannedBuild;
import ladle.model.Platform;
import ladle.model.RecipeRequest;
import ladle.settings.BuildSettings;
import ladle.settings.Settings;

/** Which GPUs batch jobs build for: those that a setting names, else the compute node's. */
final class GpuChoice {
  private final Settings settings;
  private final Catalog catalog;

  GpuChoice(Settings settings, Catalog catalog) {
    this.settings = settings;
    this.catalog = catalog;
  }

  /** Whether the plan depends on GPUs that no setting names. */
  boolean isOpenIn(Plan plan) {
    return plan.nodes().stream().anyMatch(this::dependsOnUnnamedGpus);
  }

  /** This host's GPUs never count. The CPU "native" is the node's, since its compiler decides. */
  Platform target(Platform here, Platform there) {
    return new Platform(
        settings.get(BuildSettings.PLATFORM).equals("host") ? there.arch() : here.arch(),
        settings.get(BuildSettings.CPU),
        (isNamed(GpuVendor.NVIDIA) ? here : there).nvidiaGpus(),
        (isNamed(GpuVendor.AMD) ? here : there).amdGpus());
  }

  /** The vendors whose GPUs shape the recipe though the user has not said which those are. */
  List<GpuVendor> unnamedRead(PlannedBuild build) {
    return unnamed(build.recipe().origins().gpus());
  }

  private List<GpuVendor> unnamed(Collection<GpuVendor> vendors) {
    return vendors.stream().filter(vendor -> !isNamed(vendor)).distinct().sorted().toList();
  }

  /** For what is installed, other GPUs matter only if they would give a module of another name. */
  private boolean dependsOnUnnamedGpus(Plan.Node node) {
    PlannedBuild build = node.build();
    if (node.isToBuild()) {
      return !unnamedRead(node.requireBuild()).isEmpty();
    }
    try {
      return build != null
          && !unnamed(catalog.gpusRead(Path.of(build.recipe().file()), build.request())).isEmpty()
          && !nameWith(build, List.of(), List.of())
              .equals(nameWith(build, List.of("8.0"), List.of("gfx90a")));
    } catch (Failure recipeGoneOrChanged) {
      return false;
    }
  }

  private ModuleName nameWith(PlannedBuild build, List<String> nvidiaGpus, List<String> amdGpus) {
    Platform platform =
        new Platform(build.target().arch(), build.target().cpu(), nvidiaGpus, amdGpus);
    RecipeRequest request =
        new RecipeRequest(build.request().options(), platform, build.request().toolchain());
    return catalog.load(Path.of(build.recipe().file()), request).module();
  }

  /** The flags that plan for a platform's GPUs. */
  static String flagsFor(Platform platform) {
    return flags("--nvidia-gpus", platform.nvidiaGpus())
        + " "
        + flags("--amd-gpus", platform.amdGpus());
  }

  private static String flags(String flag, List<String> gpus) {
    return flag + " " + (gpus.isEmpty() ? "none" : String.join(",", gpus));
  }

  private boolean isNamed(GpuVendor vendor) {
    return settings.isGiven(
        vendor == GpuVendor.NVIDIA ? BuildSettings.NVIDIA_GPUS : BuildSettings.AMD_GPUS);
  }
}
