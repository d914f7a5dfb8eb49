package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import ladle.model.Platform;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped recipes of Open MPI, OpenBLAS, FFTW, HDF5 and netCDF. */
class ScienceRecipesTest extends SiteTest {
  @ParameterizedTest
  @ValueSource(strings = {"x86_64", "aarch64", "ppc64le"})
  void theyNeedNoEasyconfigsAndEachSaysHowLongItTakes(String arch) {
    new DryRun(site, "netCDF", arch)
        .withFlags("OpenMPI", "OpenBLAS", "FFTW")
        .succeeds()
        .says("HDF5/1.14.6\n", "--disable-parallel", "mpirun -n 2 ./sum-f90");
    Platform platform = new Platform(arch, "native", List.of(), List.of());
    for (String name : List.of("OpenMPI", "OpenBLAS", "FFTW", "HDF5", "netCDF")) {
      assertThat(Shipped.load(site, name, platform, Map.of()).resources().minutes()).isPositive();
    }
  }

  @Test
  void anOptionGivesNetCdfAndItsHdf5TheShippedMpi() {
    new DryRun(site, "netCDF", "x86_64")
        .with("mpi=true")
        .succeeds()
        .says("OpenMPI/5.0.7\n", "HDF5/1.14.6-mpi\n", "netCDF/4.9.3-mpi\n", "--enable-parallel")
        .says("CC=mpicc");
  }

  @Test
  void aToolchainWithAnMpiGivesThemItsOwn() {
    new DryRun(new ScienceFiles(site).site(), "netCDF", "x86_64")
        .withFlags("--toolchain", "foss/2025a")
        .succeeds()
        .says("HDF5/1.14.6-foss-2025a\n", "--enable-parallel", "CC=mpicc")
        .doesNotSay("OpenMPI/5.0.7");
  }
}
