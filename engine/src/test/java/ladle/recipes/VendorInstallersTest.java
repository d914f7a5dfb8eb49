package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import ladle.testing.SiteTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of vendors' software, on toys that have the layout and habits of the real archives. */
@EnabledOnOs(architectures = "amd64")
class VendorInstallersTest extends SiteTest {
  private static final String RUNS = "#!/bin/sh\necho runs\n";
  private static final String ON_COMPILERS =
      "toolchain = {'name': 'intel-compilers', 'version': '2024.2.0'}\n";

  private VendorFiles files;

  @BeforeEach
  void makeFiles() {
    files = new VendorFiles(site);
  }

  @Test
  void javaTakesTheArchiveForItsArchitectureAndSaysWhereItIs() {
    String source =
        files.archive("jdk_x64", Map.of("bin/java", RUNS, "bin/javac", RUNS, "lib/modules", ""));
    files.write("Java/21.0.8", source.replace("x64", "%(jdkarch)s"));

    site.ladle("install", "Java/21.0.8").succeeds();

    assertThat(files.loading("Java", "javac; echo $JAVA_HOME; env | grep ^UCX"))
        .containsExactly("runs", "Java/21.0.8", "UCX_ERROR_SIGNALS=");
  }

  @ParameterizedTest
  @CsvSource({"8.2.1.32, x64", "9.5.0.50, x86_64"})
  void cudnnIsInstalledOnlyOnceItsLicenceIsAccepted(String version, String arch) {
    String source = files.archive("cudnn-" + arch, Map.of("lib/libcudnn.so", ""));
    files.write(
        "cuDNN/" + version,
        source.replace("-" + arch, "-%(cudnnarch)s")
            + "sanity_check_paths = {'files': ['lib64/libcudnn.so'], 'dirs': []}");

    site.ladle("install", "cuDNN").isRefused().says("--accept-eula-for");
    site.ladle("install", "cuDNN", "--accept-eula-for", "cuDNN").succeeds();

    assertThat(files.loading("cuDNN", "echo $LIBRARY_PATH"))
        .containsExactly("cuDNN/" + version + "/lib");
  }

  @Test
  void intelsInstallersMakeAToolchainWhoseBuildsGetItsCompilersMpiAndMkl() throws IOException {
    String installer = VendorFiles.installer("oneapi");
    String bundle = "easyblock = 'Toolchain'\ndependencies = [('intel-compilers', '2024.2.0'), ";
    String mpi = "('impi', '2021.13.0', '', ('intel-compilers', '2024.2.0')), ";
    files.write("intel-compilers/2024.2.0", files.scripts(installer, "cpp.sh", "fortran.sh"));
    files.write(
        "impi/2021.13.0",
        files.scripts(installer, "mpi.sh") + ON_COMPILERS + "rebuild_f08_bindings = True");
    files.write("imkl/2024.2.0", files.scripts(installer, "mkl.sh") + "interfaces = False");
    files.write("iimpi/2024a", bundle + mpi + "]");
    files.write(
        "imkl-FFTW/2024.2.0",
        "toolchain = {'name': 'iimpi', 'version': '2024a'}\n"
            + "dependencies = [('imkl', version, '', SYSTEM)]");
    files.write(
        "intel/2024a",
        bundle + mpi + "('imkl', '2024.2.0'), ('imkl-FFTW', '2024.2.0', '', ('iimpi', version))]");
    writeProbe("intel", "2024a");

    site.ladle("install", "probe").isRefused().says("Intel-oneAPI");
    site.ladle("install", "probe", "--accept-eula-for", "Intel-oneAPI").succeeds();

    assertThat(files.loading("probe", "cat $EBROOTPROBE/seen"))
        .contains(
            "CC=mpiicc",
            "I_MPI_CC=icx",
            "I_MPI_F90=ifx",
            "LAPACK_STATIC_LIBS=libmkl_intel_lp64.a,libmkl_sequential.a,libmkl_core.a",
            "BLAS_LIB_DIR=imkl/2024.2.0/mkl/latest/lib/intel64",
            "FFT_LIB_DIR=imkl-FFTW/2024.2.0-iimpi-2024a/lib",
            "TBBROOT=intel-compilers/2024.2.0/tbb/latest",
            "FI_PROVIDER_PATH=impi/2021.13.0-intel-compilers-2024.2.0/mpi/latest/libfabric/lib/prov")
        .anyMatch(line -> line.matches("LIBFFT=.* -lfftw3x_cdft_lp64_pic .*_intelmpi_lp64 .*"));
    String script =
        """
        cat $I_MPI_ROOT/include/mpi/mpi_f08.mod $EBROOTIMKLMINFFTW/lib/libfftw3x_cdft_lp64_pic.a
        xargs < $FLEXIBLAS_LIBRARY_PATH/libflexiblas_imkl_gnu_thread.so
        find $MKLROOT/ -name object""";
    assertThat(files.loading("intel", script)).containsExactly("ifx", "-fPIC", "blas cblas lapack");
  }

  @Test
  void intelsPackagesBefore2024AreFoundInTheirOlderFolders() throws IOException {
    String installer = VendorFiles.installer("oneapi");
    String onCompilers = ON_COMPILERS.replace("2024.2.0", "2022.1.0");
    files.write(
        "intel-compilers/2022.1.0", files.scripts(installer, "cpp-old.sh", "fortran-old.sh"));
    files.write("impi/2021.6.0", files.scripts(installer, "mpi-old.sh") + onCompilers);
    files.write("imkl/2022.1.0", files.scripts(installer, "mkl-old.sh") + onCompilers);

    site.ladle("install", "impi", "imkl", "--accept-eula-for", "Intel-oneAPI").succeeds();

    String script = "command -v icc ifx; echo $LIBRARY_PATH | tr : '\\n'";
    assertThat(files.loading("impi", script))
        .contains(
            "intel-compilers/2022.1.0/compiler/latest/linux/bin/intel64/icc",
            "intel-compilers/2022.1.0/compiler/latest/linux/bin/ifx",
            "impi/2021.6.0-intel-compilers-2022.1.0/mpi/latest/lib/release");
    assertThat(files.loading("imkl", script + "; cat $MKLROOT/lib/intel64/libfftw3xc_intel_pic.a"))
        .contains(
            "imkl/2022.1.0-intel-compilers-2022.1.0/compiler/latest/linux/compiler/lib/intel64_lin",
            "-fPIC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "2022.1.0 |                 | native | icc ifort -O2 -xHost -ftz -fp-speculation=safe -fp-model source",
        "2023.1.0 | 'precise': True | zen3   | icx ifort -O2 -march=core-avx2 -fp-model precise",
        "2023.1.0 | 'oneapi': True  | native | icx ifx -O2 -xHost -ftz",
        "2023.1.0 | 'oneapi': False | generic | icc ifort -O2 -xSSE2",
        "2024.2.0 | 'oneapi': False | native | has no icc",
        "2024.2.0 | 'lto': True     | native | does not support the toolchain option 'lto'"
      })
  void intelsVersionAndTheFilesOptionsChooseBetweenClassicAndOneapi(
      String version, @Nullable String options, String cpu, String expected) {
    Map<String, String> compilers = new HashMap<>();
    for (String name : "icc icpc ifort icx icpx ifx".split(" ")) {
      compilers.put("bin/" + name, RUNS);
    }
    files.prebuilt("intel-compilers/" + version, compilers);
    files.write(
        "app/1",
        files.archive("app-1", Map.of("README", ""))
            + ON_COMPILERS.replace("2024.2.0", version)
            + "toolchainopts = {%s}\n".formatted(options == null ? "" : options)
            + "easyblock = 'Binary'\ninstall_cmd = 'echo $CC $FC $CFLAGS; exit 1'");

    site.ladle("install", "app", "--cpu", cpu).says(expected);
  }

  @Test
  void nvidiasSdkIsSplitIntoCompilersAndLibrariesForTheChosenCuda() {
    String source = nvidiasSdk("25.1");
    files.write("nvidia-compilers/25.1", source + "default_cuda_version = '11.8'");
    files.write("NVHPC/25.1", source + "dependencies = [('nvidia-compilers', version)]");
    writeProbe("NVHPC", "25.1");

    site.ladle("install", "probe").isRefused().says("--accept-eula-for");
    site.with("LADLE_ACCEPT_EULA_FOR", "NVHPC");
    site.ladle("install", "nvidia-compilers", "--option", "default_cuda_version=10.2")
        .failedAt("install")
        .says("has no CUDA 10.2");
    site.ladle("install", "probe").succeeds();

    String home = "/25.1/Linux_x86_64/25.1/";
    assertThat(files.loading("probe", "cat $EBROOTPROBE/seen"))
        .contains(
            "CC=mpicc",
            "OMPI_FC=nvfortran",
            "LIBLAPACK=-llapack -lblas",
            "CUDA_HOME=nvidia-compilers" + home + "cuda",
            "MPI_LIB_DIR=NVHPC" + home + "comm_libs/11.8/hpcx/latest/ompi/lib");
    String script =
        """
        cd $EBROOTNVIDIAMINCOMPILERS/*/25.1; ls -m . comm_libs/11.8; readlink cuda/bin
        grep -c hosts/own compilers/bin/localrc || readlink $EBROOTNVHPC/*/25.1/compilers""";
    assertThat(files.loading("NVHPC", script))
        .containsExactly(
            ".:",
            "comm_libs, compilers, cuda",
            "",
            "comm_libs/11.8:",
            "11.8/bin",
            "0",
            "nvidia-compilers" + home + "compilers");
  }

  @Test
  void anOlderSdkKeepsOnlyItsCompilersAndUsesTheCudaOfItsFile() {
    files.prebuilt("CUDA/11.8.0", Map.of("README", ""));
    files.write("NVHPC/23.7", nvidiasSdk("23.7") + "dependencies = [('CUDA', '11.8.0')]");

    site.ladle("install", "NVHPC", "--accept-eula-for", "NVHPC").succeeds();

    String script =
        "nvfortran; echo $NVHPC_CUDA_HOME; cd $NVHPC/*/23.7; find comm_libs cuda ! -type d";
    assertThat(files.loading("NVHPC", script)).containsExactly("nvfortran", "CUDA/11.8.0");
  }

  private String nvidiasSdk(String version) {
    return files.archive(
        "nvhpc",
        Map.of(
            "install",
            "#!/bin/sh\nexec install_components/install\n",
            "install_components/install",
            VendorFiles.installer("nvhpc"),
            "install_components/Linux_x86_64/" + version + "/cuda/11.8/version",
            ""));
  }

  private void writeProbe(String toolchain, String version) {
    files.write(
        "probe/1",
        files.archive("probe-1", Map.of("README", ""))
            + """
            easyblock = 'Binary'
            toolchain = {'name': '%s', 'version': '%s'}
            toolchainopts = {'usempi': True, 'pic': True}
            install_cmd = 'env > %%(installdir)s/seen'
            skipsteps = ['sanitycheck']"""
                .formatted(toolchain, version));
  }
}
