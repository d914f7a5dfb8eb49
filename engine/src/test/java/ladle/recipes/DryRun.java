package ladle.recipes;

import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;

/** The dry run of a shipped recipe, for a stated machine so that the host's does not matter. */
record DryRun(Site site, String spec, String arch) {
  Result with(String... options) {
    return withFlags(Stream.of(options).map(option -> "--option=" + option).toArray(String[]::new));
  }

  Result withFlags(String... flags) {
    site.environment().putIfAbsent("LADLE_NVIDIA_GPUS", "none");
    site.environment().putIfAbsent("LADLE_AMD_GPUS", "none");
    return site.ladle(
        Stream.concat(Stream.of("install", "--dry-run", spec, "--platform", arch), Stream.of(flags))
            .toArray(String[]::new));
  }
}
