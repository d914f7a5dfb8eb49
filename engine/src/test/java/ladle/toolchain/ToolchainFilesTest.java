package ladle.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A site's files in toolchains/, on a tree of modules that another tool installed. */
class ToolchainFilesTest {
  private static final String OWN =
      """
      toolchain 'ours', extend: 'foss', versions: '2024a', mpi: 'psmpi', blas: 'BLIS'
      about 'foss with ParaStation MPI and BLIS'
      dep 'GCC/13.3.0', 'psmpi/5.10', 'BLIS/1.0'
      """;

  private Site site;

  @BeforeEach
  void installTheParts(@TempDir Path root) {
    site = new Site(root).with("MODULEPATH", root.resolve("theirs").toString());
    Path gcc = site.write("opt/GCC/bin/gcc", "#!/bin/sh\nexec /usr/bin/gcc \"$@\"\n");
    assertThat(gcc.toFile().setExecutable(true)).isTrue();
    for (String module :
        """
        GCC/13.3.0 GCCcore/13.3.0 gompi/2024a gfbf/2024a foss/2024a psmpi/5.10-GCC-13.3.0 \
        MVAPICH/3.0-GCC-13.3.0 BLIS/1.0-GCC-13.3.0 lib/1-gompi-2024a lib/1-gfbf-2024a \
        lib/1-GCCcore-13.3.0"""
            .split(" ")) {
      String name = module.split("/")[0];
      site.write("opt/" + name + "/README", "");
      site.write(
          "theirs/" + module + ".lua",
          "setenv('EBROOT%s', '%s')\nprepend_path('PATH', '%2$s/bin')\n"
              .formatted(name.toUpperCase(Locale.ROOT), root.resolve("opt/" + name)));
    }
    site.write("recipes/toolchains/ours.groovy", OWN);
    site.recipe(
        "app-1-ours-2024a.eb",
        """
        easyblock = 'CmdCp'
        name = 'app'
        version = '1'
        homepage = 'https://example.org'
        description = 'Notes its variables'
        toolchain = {'name': 'ours', 'version': '2024a'}
        toolchainopts = {'usempi': True}
        source_urls = ['https://example.org']
        sources = [SOURCE_TAR_GZ]
        checksums = ['%s']
        dependencies = [('lib', '1')]
        cmds_map = [('.*', 'env > seen')]
        files_to_copy = ['seen']
        sanity_check_paths = {'files': ['seen'], 'dirs': []}
        """
            .formatted(site.publish("app-1", Map.of("README", ""))));
  }

  private String[] seenByTheBuild() {
    site.ladle("install", "app").succeeds();
    return Site.read(site.software("app/1-ours-2024a").resolve("seen"))
        .replace(site.root().toString(), "")
        .split("\n");
  }

  @Test
  void fossWithAnotherMpiAndBlasGivesTheirVariablesAndItsModuleLoadsThem() {
    assertThat(seenByTheBuild())
        .contains(
            "CC=mpicc",
            "CC_SEQ=gcc",
            "MPI_INC_DIR=/opt/psmpi/include",
            "BLAS_LIB_DIR=/opt/BLIS/lib",
            "LIBBLAS=-lblis -lgfortran",
            "LIBLAPACK=-lflame -lblis -lgfortran")
        .noneMatch(line -> line.startsWith("OMPI_"));
    loading("app/1-ours-2024a", "echo $LOADEDMODULES | tr : '\\n'")
        .prints(
            "GCC/13.3.0",
            "psmpi/5.10-GCC-13.3.0",
            "BLIS/1.0-GCC-13.3.0",
            "ours/2024a",
            "lib/1-GCCcore-13.3.0",
            "app/1-ours-2024a");
  }

  @Test
  void theSitesOwnModulesCanBeItsMpiAndMkl() {
    site.write("theirs/vendor-mpi/2.lua", "setenv('MPI_HOME', '/vendor/mpi')\n");
    site.write("theirs/mkl/2024.lua", "setenv('MKLROOT', '/vendor/mkl')\n");
    site.write(
        "recipes/toolchains/ours.groovy",
        """
        toolchain 'ours', extend: 'foss', mpi: 'vendor-mpi', blas: 'imkl', fft: 'imkl'
        dep 'GCC/13.3.0', external('vendor-mpi', rootFrom: 'MPI_HOME'), external('mkl')
        """);
    assertThat(seenByTheBuild())
        .contains(
            "MPI_LIB_DIR=/vendor/mpi/lib",
            "FFT_INC_DIR=/vendor/mkl/include/fftw",
            "LIBSCALAPACK=-Wl,--start-group -lmkl_scalapack_lp64 -lmkl_blacs_intelmpi_lp64"
                + " -lmkl_gf_lp64 -lmkl_sequential -lmkl_core -Wl,--end-group -lgfortran");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "mpi: 'psmpi', blas: 'BLIS' | 13.3.0 | lib/1-GCCcore-13.3.0",
        "mpi: 'psmpi'               | 13.3.0 | lib/1-gfbf-2024a",
        "blas: 'BLIS'               | 13.3.0 | lib/1-gompi-2024a",
        "blas: 'BLIS'               | 14.2.0 | lib/1-ours-2024a"
      })
  void itKeepsTheSubtoolchainsWhosePartsItStillHas(String parts, String gcc, String found) {
    site.write(
        "recipes/toolchains/ours.groovy",
        "toolchain 'ours', extend: 'foss', " + parts + "\ndep 'GCC/" + gcc + "'\n");
    site.ladle("show", "app").succeeds().says(found);
  }

  @Test
  void thePolicyReachesItsPartsInTheModuleAndInTheVariables() {
    Path policy =
        site.write("policy.groovy", "swap 'psmpi/5.10', with: 'MVAPICH/3.0'\nuseSystem 'BLIS'\n");
    site.with("LADLE_POLICY", policy.toString());
    assertThat(seenByTheBuild())
        .contains("MPI_INC_DIR=/opt/MVAPICH/include", "BLAS_LIB_DIR=/usr/lib");
    loading("ours/2024a", "echo $LOADEDMODULES")
        .prints("GCC/13.3.0:MVAPICH/3.0-GCC-13.3.0:ours/2024a");
  }

  @Test
  void aSitesFileWinsOverAShippedOneAndIsFoundBySearchAndShow() {
    Path file =
        site.write(
            "recipes/toolchains/gompi.groovy",
            "toolchain 'gompi', extend: ['GCCcore', 'libraries']\nuseMpi 'MPICH'\nenv OURS: 'yes'\n");
    assertThat(seenByTheBuild()).contains("OURS=yes");
    site.ladle("search", "parastation").succeeds().says("toolchains/ours", "toolchains/gpsmpi");
    site.ladle("show", "ours").succeeds().says("the toolchain ours", "mpi=psmpi", file.toString());
    site.ladle("show", "ours/2024a").succeeds().says("psmpi/5.10-GCC-13.3.0");
    site.ladle("lint", "toolchains/ours").succeeds();
    site.ladle("plan", "ours/2025a").isRefused().says("ours.groovy:1", "has no version 2025a");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "mpi 'MPICH'                    | has its mpi from gompi already",
        "dep 'FFTW'                     | needs its version",
        "buildDep 'CMake/3.31'          | a toolchain is not built",
        "compilers c: 'cc -O2'          | cannot be a compiler's command",
        "if (version < '2') compilres() | did you mean 'compilers'"
      })
  void aMistakeNamesItsLine(String line, String message) {
    site.write("recipes/toolchains/ours.groovy", OWN + line + "\n");
    site.ladle("plan", "app").isRefused().says("ours.groovy:4", message);
    site.ladle("lint", "recipes/toolchains").says("ours.groovy:4", message);
  }

  @Test
  void aFileWhoseToolchainIsUnknownSaysWhichFileToWrite() {
    site.shell("rm recipes/toolchains/ours.groovy; mkdir theirs/ours").succeeds();
    site.write("theirs/lib/1-ours-2024a.lua", "");
    site.ladle("install", "app").isRefused().says("toolchains/ours.groovy");
    site.write("theirs/ours/2024a.lua", "");
    site.ladle("install", "app").says("name them in toolchains/ours.groovy");
  }

  private Result loading(String module, String script) {
    return site.shell("module use $PWD/theirs; module load " + module + "; " + script);
  }
}
