package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dry runs of the kinds for compilers and GPU software, and of the LLVM toolchains. */
class CompilerKindsTest extends SiteTest {
  private static final String GCC_SOURCES = "gcc gmp mpfr mpc newlib nvptx-tools";
  private static final String MINIMAL =
      "minimal = True; bootstrap = build_openmp = build_openmp_offload = build_openmp_tools = False";

  private void write(String name, String version, String lines) {
    site.recipe(
        name + "-" + version + ".eb",
        "name = '%s'\nversion = '%s'\nhomepage = description = 'x'\ntoolchain = SYSTEM\n%s\n"
            .formatted(name, version, lines));
  }

  /** Each of {@code needs} is NAME/VERSION. The lines follow, and may change anything. */
  private DryRun file(String module, String sources, String needs, String lines) {
    String[] own = module.split("/");
    StringBuilder text = new StringBuilder("dependencies = []\n");
    for (String need : needs.isEmpty() ? new String[0] : needs.split(" ")) {
      String[] parts = need.split("/");
      write(parts[0], parts[1], "easyblock = 'Bundle'");
      text.append("dependencies += [('%s', '%s', '', SYSTEM)]\n".formatted(parts[0], parts[1]));
    }
    text.append(
        Arrays.stream(sources.split(" "))
            .map(source -> "'" + source + "-" + own[1] + ".tar.gz'")
            .collect(Collectors.joining(", ", "sources = [", "]\n")));
    write(own[0], own[1], text + "checksums = ['a' * 64] * len(sources)\n" + lines);
    return new DryRun(site, own[0] + "-" + own[1] + ".eb", "x86_64");
  }

  private DryRun gcc(String version, String lines) {
    return file("GCCcore/" + version, GCC_SOURCES, "", "easyblock = 'EB_GCC'\n" + lines);
  }

  @ParameterizedTest
  @CsvSource({
    "GCCcore/14.2.0, nvptx=true amdgcn=true llvm=/opt/llvm bootstrap=false, 73ec6b07b67182f65543ac01ff2935b9",
    "binutils/2.44, '', a6d04fa0ca00f94e2d875ad8422de9b5"
  })
  void sharingStepsWithAKindOutdatesNothingThatARecipeBuilt(
      String spec, String options, String digest) {
    new DryRun(site, spec, "x86_64")
        .with(options.isEmpty() ? new String[0] : options.split(" "))
        .says("asked " + digest);
  }

  @ParameterizedTest
  @CsvSource({"14.3.0, '8.6,7.2', sm_70", "14.3.0, 9.0, sm_80", "15.2.0, 9.0, sm_89"})
  void gccOffloadsToTheNewestPtxThatTheOldestGpuRuns(String version, String gpus, String arch) {
    gcc(version, "withnvptx = True").withFlags("--nvidia-gpus", gpus).says("--with-arch=" + arch);
  }

  @Test
  void aBootstrapLeavesOutTheTestsOfIslThatItsFirstStageCannotCompile() {
    new DryRun(site, "GCCcore/14.2.0", "x86_64").with().says("isl/Makefile.in");
    file("GCCcore/14.3.0", GCC_SOURCES + " isl", "", "easyblock = 'EB_GCC'; withisl = True")
        .with()
        .says("isl/Makefile.in");
  }

  @Test
  void aGccFileTakesTheOptionsOfTheRecipe() {
    gcc("14.3.0", "")
        .with("amdgcn=true", "llvm=/opt/llvm", "bootstrap=false", "gcnTargets=gfx90a,gfx1100")
        .succeeds()
        .says("/opt/llvm/bin/llvm-mc", "--with-arch=gfx90a --with-multilib-list=gfx1100")
        .says("--enable-bootstrap=no", "--enable-offload-targets=amdgcn-amdhsa ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "14.3.0 | withisl = True | its sources lack isl",
        "14.3.0 | withamdgcn = True | the parameter llvm can name an installed LLVM",
        "13.2.0 | withamdgcn = True; llvm = '/opt/llvm' | only from GCC 14 on",
        "14.3.0 | multilib = True | multilib"
      })
  void whatAGccFileCannotGetIsNamed(String version, String lines, String reason) {
    gcc(version, lines).with().says(reason);
  }

  @Test
  void binutilsEmbedsOnlyAZlibThatItsModuleDoesNotLoad() {
    file(
            "binutils/2.40",
            "binutils",
            "zlib/1",
            "builddependencies = dependencies; dependencies = []")
        .with()
        .says("--enable-gold", "--with-system-zlib", "/libz.a", "-O2 -fPIC");
    file("binutils/2.45", "binutils", "zlib/1", "")
        .with()
        .says("--with-system-zlib")
        .doesNotSay("gold", "libz.a");
  }

  @Test
  void llvmBootstrapsWithFewProjectsAndInstallsOnlyItsLastStage() {
    Result run =
        file("LLVM/20.1.8", "llvm-project", "", "build_lld = True; configopts = '-DMINE=1'").with();

    assertThat(run.succeeds().out())
        .containsSubsequence(
            "PROJECTS=llvm;clang;lld'",
            "-DMINE=1",
            "llvm.obj.1/bin/clang++ ",
            "-DMINE=1",
            "llvm.obj.2/bin/clang++ ",
            "PROJECTS=llvm;mlir;clang;flang;lld'",
            "-DMINE=1")
        .containsOnlyOnce("make install");
  }

  @Test
  void offloadBeforeLlvm20IsBuiltForEachGpu() {
    DryRun llvm = file("LLVM/19.1.0", "llvm-project", "CUDA/12", "");

    llvm.withFlags("--nvidia-gpus=8.0", "--amd-gpus=gfx908")
        .says("X86;NVPTX;AMDGPU", "ARCHITECTURES=sm_80;gfx908", "libomptarget-nvptx-sm_80.bc");
    llvm.with().says("give --nvidia-gpus");
  }

  @Test
  void llvmTakesNoCudaThatTheFileDoesNotName() {
    String hidden = "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON";

    file("LLVM/20.1.8", "llvm-project", "", "build_targets = ['all']").with().says(" " + hidden);
    file("LLVM/20.1.7", "llvm-project", "CUDA/12", "").with().succeeds().doesNotSay(hidden);
  }

  @Test
  void aMinimalLlvmIsOneStageWithoutClang() {
    file("LLVM/15.0.5", "llvm-project", "", MINIMAL)
        .with()
        .says("PROJECTS=llvm ")
        .doesNotSay("stage1", "bin/clang");
    file("LLVM/15.0.5", "llvm-project", "", MINIMAL + "; build_lld = True")
        .with()
        .says("a minimal LLVM has no");
  }

  @Test
  void theRuntimesOfRocmAreCompiledWithTheDeviceLibrariesOfTheStageBefore() {
    file("rocm-llvm/19.0.0", "llvm-project", "", "easyblock = 'EB_ROCm_minus_LLVM'")
        .withFlags("--amd-gpus=gfx90a")
        .says("llvm.obj.2/tools/device-libs/lib/cmake/AMDDeviceLibs", "GFXLIST=gfx90a");
  }

  @Test
  void clangsPartsAreJoinedWhereTheyComeAsSeparateArchives() {
    file("Clang/13.0.1", "llvm clang compiler-rt openmp lld libunwind", "", "build_lld = True")
        .with()
        .says("lld-13.0.1.src tools/lld", "libunwind-13.0.1.src ../libunwind")
        .doesNotSay("LLVM_ENABLE_PROJECTS");
    file("Clang/16.0.6", "llvm-project", "", "llvm_projects = ['lld', 'libcxx']")
        .with()
        .says("PROJECTS=lld;llvm;clang'", "RUNTIMES=libcxx;compiler-rt;openmp;libunwind;libcxxabi");
  }

  @Test
  void aRocmLibraryIsBuiltForTheChosenGpusWhateverNvccTheHostHas() {
    file("rocFFT/1", "rocm", "", "easyblock = 'ROCmComponent'")
        .withFlags("--amd-gpus=gfx908,gfx1102")
        .says("-DGPU_TARGETS=gfx908;gfx1102", "export HIP_PLATFORM=amd");
  }

  @ParameterizedTest
  @CsvSource({"6.5.0, --host_javabase=", "7.4.1, --tool_java_runtime_version=local_jdk"})
  void bazelUsesTheJdkOfItsDependencies(String version, String option) {
    file("Bazel/" + version, "bazel", "", "runtest = True; testopts = '-- //examples/py/...'")
        .with()
        .says(option, "--build_tests_only -- //examples/py/...");
  }

  @ParameterizedTest
  @CsvSource({"0.4.25, --cuda_path=", "0.7.0, --repo_env=LOCAL_CUDA_PATH="})
  void jaxlibFindsCudaWhileBuildingAndLibdeviceAfterwards(String version, String option) {
    String cuda = site.software("CUDA/12.6.0").toString();

    file("jaxlib/" + version, "jax", "CUDA/12.6.0 cuDNN/9.5.0.50 LLVM/1", "")
        .withFlags("--nvidia-gpus=8.0")
        .says(option + cuda, "--cudnn_version=9.5.0 ", "--xla_gpu_cuda_data_dir=" + cuda);
  }

  @Test
  void jaxlibOnPowerDoesWithoutOneDnn() {
    new DryRun(site, file("jaxlib/0.8.1", "jax", "", "").spec(), "ppc64le")
        .with()
        .says("--disable_mkl_dnn", "--cpu=ppc", "jaxlib/jax.bzl");
  }

  @ParameterizedTest
  @CsvSource({"llvm-compilers, 20.1.8, flang", "rocm-compilers, 19.0.0, flang-new"})
  void flangGetsNoFlagThatOnlyClangKnows(String toolchain, String version, String flang) {
    site.shell(
        "mkdir bin; for c in clang clang++ %s; do cp /bin/true bin/$c; done".formatted(flang));
    write(
        toolchain,
        version,
        "easyblock = 'Bundle'; allow_prepend_abs_path = True\nmodextrapaths = {'PATH': '%s/bin'}"
            .formatted(site.root()));
    String lines =
        """
        easyblock = 'ConfigureMake'
        toolchain = {'name': '%s', 'version': '%s'}
        toolchainopts = {'vectorize': True, 'openmp': True}
        """
            .formatted(toolchain, version);

    Result run = file("toy/1", "toy", "", lines).with().says("CC=clang\n", "FC=" + flang + "\n");

    assertThat(flags(run, "CFLAGS")).anyMatch(line -> line.contains("-fopenmp -fvectorize"));
    assertThat(flags(run, "FCFLAGS"))
        .anyMatch(line -> line.contains("-fopenmp"))
        .noneMatch(line -> line.contains("vectorize") || line.contains("-Wno"));
  }

  private static Stream<String> flags(Result run, String variable) {
    return run.out().lines().filter(line -> line.strip().startsWith(variable + "="));
  }
}
