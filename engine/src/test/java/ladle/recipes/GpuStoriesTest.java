package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import ladle.dsl.Desk;
import ladle.model.Dependency;
import ladle.model.Download;
import ladle.model.EnvChange;
import ladle.model.Platform;
import ladle.model.Recipe;
import ladle.model.Source;
import ladle.testing.NeedsConda;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The failures that GPU software is known for, and how the shipped recipes keep clear of them. */
class GpuStoriesTest extends SiteTest {
  private static final Platform POWER =
      new Platform("ppc64le", "native", List.of("7.0"), List.of());
  private static final Platform RADEON =
      new Platform("x86_64", "native", List.of(), List.of("gfx1102"));

  private Recipe load(String name, Platform platform, Map<String, String> options) {
    return Shipped.load(site, name, platform, options);
  }

  private static String commands(Recipe recipe) {
    return String.join("\n", Desk.lines(recipe));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jax --option prebuilt=true --platform x86_64",
        "jax --platform aarch64 --toolchain GCCcore/14.2.0",
        "jax --platform ppc64le --option backend=cuda --nvidia-gpus 7.0",
        "jax --platform x86_64 --option backend=rocm --amd-gpus gfx90a --toolchain LLVM/19.1.7",
        "LightGBM --platform aarch64 --option backend=opencl",
        "LightGBM --platform ppc64le --option backend=cuda --option cudaModule=CUDA/12.4.0 --nvidia-gpus 7.0",
        "rocBLAS --platform x86_64 --amd-gpus gfx1102 --option clients=true --option rocm=rocm/5.5.1",
      })
  void everyVariantCanBePlannedWithAllItsChecksums(String request) {
    site.ladle(("install --dry-run " + request).split(" "))
        .succeeds()
        .doesNotSay("has no checksum");
  }

  @Test
  void jaxlibLeavesOutX86CodeOnOtherProcessors() {
    Platform arm = new Platform("aarch64", "native", List.of(), List.of());

    assertThat(commands(load("jaxlib", POWER, Map.of())))
        .contains("--disable_mkl_dnn", "--target_cpu_features=default", "--cpu=ppc");
    assertThat(commands(load("jaxlib", arm, Map.of())))
        .contains("--disable_mkl_dnn", "--target_cpu_features=default")
        .doesNotContain("ppc");
    assertThat(commands(load("jaxlib", RADEON, Map.of())))
        .contains("--target_cpu_features=native")
        .doesNotContain("mkl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jaxlib", "jaxlib-downloads"})
  void jaxGetsABranchForPowerBeforeBazelReadsIt(String name) {
    assertThat(commands(load(name, POWER, Map.of())))
        .containsSubsequence(
            "jaxlib/jax.bzl", "\"//conditions:default\": \"ppc64le\",", "build/build.py");
    assertThat(commands(load(name, Desk.X86, Map.of()))).doesNotContain("jax.bzl");
  }

  @Test
  void theDownloadsForCudaAreFoundWithTheStubsThatTheWheelsRuleDemands() {
    assertThat(commands(load("jaxlib-downloads", POWER, Map.of("backend", "cuda"))))
        .contains("build --nobuild --config=cuda_libraries_from_stubs //jaxlib/tools:");
    assertThat(commands(load("jaxlib-downloads", POWER, Map.of()))).doesNotContain("stubs");
  }

  @Test
  void bazelReadsJaxsRocmSettingsAndThenTheSitesGpusAndCompiler() {
    Map<String, String> rocm = Map.of("backend", "rocm");

    assertThat(commands(load("jaxlib", RADEON, rocm)))
        .containsSubsequence(
            "--bazel_startup_options=--bazelrc=build/rocm/rocm.bazelrc",
            "--config=rocm_clang_local",
            "--repo_env=TF_ROCM_AMDGPU_TARGETS=gfx1102",
            "--repo_env=CLANG_COMPILER_PATH=<DependencyRoot LLVM>/bin/clang",
            "--action_env=CLANG_COMPILER_PATH=<DependencyRoot LLVM>/bin/clang",
            "--repo_env=ROCM_PATH=<DependencyRoot ROCm>");
    assertThat(commands(load("jaxlib-downloads", RADEON, rocm)))
        .contains("--bazelrc=build/rocm/rocm.bazelrc build --nobuild");
  }

  @Test
  void jaxlibNamesItsCompilerToBazelByBothOfItsPaths() {
    assertThat(commands(load("jaxlib", Desk.X86, Map.of())))
        .contains(
            "--clang_path=<DependencyRoot LLVM>/bin/clang",
            "=C_INCLUDE_PATH=<DependencyRoot LLVM>",
            "=CPLUS_INCLUDE_PATH=real(<DependencyRoot LLVM>)");
  }

  @Test
  @NeedsConda("bazel")
  void realBazelBuildsUnderASymlinkedCompilerOnlyWithTheCure() {
    site.shell("mkdir apps && ln -s /usr apps/GCC").succeeds();
    site.recipe(
        "answer-1",
        """
        recipe 'answer', '1'
        include 'Bazel/compiler-paths'
        def gcc = '%s/apps/GCC'
        def cure = option('cure', default: true) ? bazelCompilerPaths(gcc) : []
        // Debian's GCC resolves the links in its own folder's name; -B makes it keep them, as upstream's does.
        def ownFolder = "-B${gcc}/lib/gcc/${capture('target', cc, '-dumpmachine')}/${capture('release', cc, '-dumpversion')}/"
        step('build') {
            copy '%s/engine/src/test/resources/bazel-project/*', into: '.'
            def tools = '%s/bazel'
            env JAVA_HOME: tools / 'lib/jvm'
            run tools / 'bin/bazel', '--batch', "--output_base=${scratch}/out", '--host_jvm_args=-XX:TieredStopAtLevel=1',
                'build', '--noenable_bzlmod', '--experimental_repository_disable_download', '--spawn_strategy=local',
                '--noincompatible_enable_cc_toolchain_resolution', "--repo_env=CC=${gcc}/bin/gcc", "--copt=${ownFolder}", cure,
                ['rules_cc', 'rules_java_builtin'].collect { "--override_repository=${it}=${buildDir}/offline" }, '//:answer'
            copy 'bazel-bin/libanswer.a', into: prefix / 'lib'
        }
        check { files 'lib/libanswer.a' }
        """
            .formatted(site.root(), Site.CHECKOUT, Site.TOOLS));

    site.ladle("install", "answer", "--option", "cure=false")
        .failedAt("build")
        .says("inclusion(s)", "symbolic link");
    site.ladle("install", "answer").succeeds();
  }

  @Test
  void rocblasNamesItsCompilerToTensileAndDeclaresAllThatItWouldDownload() {
    Recipe recipe = load("rocBLAS", RADEON, Map.of("clients", "true"));

    assertThat(commands(recipe))
        .contains(
            "build: SET CMAKE_CXX_COMPILER /usr/bin/hipcc",
            "-DAMDGPU_TARGETS=gfx1102",
            "-DTensile_TEST_LOCAL_PATH=<SourceRoot Tensile>",
            "configure: SET PIP_NO_INDEX 1",
            "Symlink <DependencyRoot BLIS> <BuildDir>/build/deps/blis")
        .doesNotContain("install.sh");
    assertThat(Desk.lines(recipe.environment())).contains("SET HIP_PLATFORM amd");
    assertThat(recipe.sources()).flatExtracting(Source::downloads).allMatch(Download::isVerifiable);
    assertThat(recipe.requirements()).anyMatch(it -> it.toString().contains("ROCMConfig.cmake"));
  }

  @Test
  void rocblasClientsGetASerialBlisAndLookForOmpHBeforeAnythingIsCompiled() {
    Recipe recipe = load("rocBLAS", RADEON, Map.of("clients", "true"));

    assertThat(recipe.dependencies())
        .contains(
            new Dependency.OnRecipe(
                "BLIS", "1.1", Dependency.Role.RUN, Map.of("threads", "false")));
    assertThat(commands(recipe)).containsSubsequence("hipcc -fopenmp -fsyntax-only", "cmake -S");
    assertThat(commands(load("BLIS", RADEON, Map.of("threads", "false"))))
        .contains("--enable-threading=single");
  }

  @Test
  void lightgbmsFlagsLetBoostCompileBesideAltivec() {
    site.write(
        "learner.cpp",
        "#include <altivec.h>\n#include <boost/mpl/vector.hpp>\nboost::mpl::vector<int> types;\n");
    Map<String, String> environment = new HashMap<>(Map.of("CXXFLAGS", "-std=c++11"));
    // Today's altivec.h defines the macro only when __STRICT_ANSI__ is off, as older ones always
    // did.
    String compile =
        "powerpc64le-linux-gnu-g++ -fsyntax-only -fmax-errors=2 -U__STRICT_ANSI__ learner.cpp ";
    site.shell(compile + environment.get("CXXFLAGS")).fails().says("pasting \")\" and \"20\"");

    Recipe recipe = load("LightGBM", POWER, Map.of());
    recipe
        .environment()
        .forEach(
            env ->
                new EnvChange(env.operation(), env.name(), Desk.text(env.value()), env.separator())
                    .applyTo(environment));

    site.shell(compile + environment.get("CXXFLAGS")).succeeds();
    assertThat(commands(recipe)).contains("-DCMAKE_CXX_EXTENSIONS=ON");
  }

  @Test
  void openclForAnNvidiaGpuOnPowerIsRefusedAtPlanning() {
    site.ladle(
            "plan",
            "LightGBM",
            "--platform",
            "ppc64le",
            "--nvidia-gpus",
            "7.0",
            "--option",
            "backend=opencl")
        .isRefused()
        .says("NVIDIA ships no OpenCL for POWER", "--option backend=cuda");
  }

  @Test
  void jaxlibsModulePointsXlaAtTheSitesCudaAndKeepsTheUsersFlags() {
    assertThat(
            Desk.lines(
                load("jaxlib", POWER, Map.of("backend", "cuda", "cudaModule", "CUDA/12.4.0"))
                    .moduleSpec()
                    .environment()))
        .contains("PREPEND XLA_FLAGS --xla_gpu_cuda_data_dir=<DependencyRoot CUDA>");

    Path cuda = site.root().resolve("cuda");
    site.write("site-modules/CUDA/12.6.0.lua", "setenv('CUDA_HOME', '" + cuda + "')");
    site.with("MODULEPATH", site.root().resolve("site-modules").toString());
    site.add(
        Toy.toy()
            .with(
                "include 'CUDA/use-cuda'\ninclude 'jaxlib/xla-flags'\npointXlaAt(useCuda().root)"));
    String[] install = {
      "install", "toy", "--option", "cudaModule=CUDA/12.6.0", "--nvidia-gpus", "8.0"
    };
    assertThat(site.ladle(install).says("has no libdevice").exitCode()).isNotZero();

    site.write("cuda/nvvm/libdevice/libdevice.10.bc", "bitcode");
    site.ladle(install).succeeds();
    site.shell(
            """
            module use site-modules
            export XLA_FLAGS='--mine=1 --mine=2'
            module load toy/1.0-CUDA-12.6.0; echo "$XLA_FLAGS"
            module unload toy; echo "$XLA_FLAGS"
            """)
        .prints("--xla_gpu_cuda_data_dir=" + cuda + " --mine=1 --mine=2", "--mine=1 --mine=2");
  }
}
