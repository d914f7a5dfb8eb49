package ladle.recipes;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import org.jspecify.annotations.Nullable;

/** Small .eb files of the scientific libraries, on a foss toolchain whose parts are empty. */
record ScienceFiles(Site site) {
  private static final List<String> PARTS =
      List.of("OpenMPI", "FlexiBLAS", "FFTW", "FFTW.MPI", "ScaLAPACK");

  ScienceFiles {
    site.with("LADLE_POLICY", site.write("policy.groovy", "useSystem 'GCCcore'").toString());
    site.with("LADLE_NVIDIA_GPUS", "8.0").with("LADLE_AMD_GPUS", "none");
    PARTS.forEach(part -> stub(site, part, "1", ""));
    stub(site, "foss", "2025a", PARTS.stream().map("('%s', '1')"::formatted).collect(joining(",")));
  }

  private static void stub(Site site, String name, String version, String dependencies) {
    site.recipe(
        name + "-" + version + ".eb",
        """
        easyblock = 'Bundle'
        name = '%s'
        version = '%s'
        homepage = description = ''
        toolchain = SYSTEM
        dependencies = [%s]
        """
            .formatted(name, version, dependencies));
  }

  /** {@code needs} are NAME/VERSION of further empty modules, parted by spaces. */
  String write(
      String spec,
      @Nullable String needs,
      @Nullable String parameters,
      Map<String, String> source) {
    StringBuilder dependencies = new StringBuilder();
    for (String need : needs == null ? new String[0] : needs.split(" ")) {
      String[] words = need.split("/");
      stub(site, words[0], words[1], "");
      dependencies.append("('%s', '%s', '', SYSTEM), ".formatted(words[0], words[1]));
    }
    String[] words = spec.split("/");
    String lines = parameters == null ? "" : parameters;
    if (PARTS.contains(words[0])) {
      // Under its own name it would clash with the toolchain's.
      lines += "\neasyblock = 'EB_" + words[0].replace(".", "_period_") + "'";
      words[0] = "other-" + words[0];
    }
    String stem = words[0] + "-" + words[1];
    String text =
        """
        name = '%s'
        version = '%s'
        homepage = description = ''
        toolchain = {'name': 'foss', 'version': '2025a'}
        sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        dependencies = [%s]
        %s
        """
            .formatted(words[0], words[1], site.publish(stem, source), dependencies, lines);
    return site.recipe(stem + "-foss-2025a.eb", text).toString();
  }

  Result dryRun(
      String spec, @Nullable String needs, @Nullable String parameters, String arch, String cpu) {
    String file = write(spec, needs, parameters, Map.of("README", ""));
    return site.ladle("install", "--dry-run", file, "--platform", arch, "--cpu", cpu);
  }
}
