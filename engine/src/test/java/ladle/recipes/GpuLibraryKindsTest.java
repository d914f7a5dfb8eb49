package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of libraries for GPUs and deep learning, on toys with their build's entry points. */
class GpuLibraryKindsTest extends SiteTest {
  private static final String RUN_TEST =
      """
      import os, sys, torch
      print("left out:", *sys.argv[1:])
      print(os.environ["SAYS"].replace("/ ", "\\n"))
      sys.exit(1)
      """;

  private VendorFiles files;

  @BeforeEach
  void makeFiles() {
    files = new VendorFiles(site);
    files.prebuilt("CUDA/12.1.1", Map.of("include/cublas_api.h", "#define CUBLAS_VER_MAJOR 12"));
  }

  @Test
  void ncclIsBuiltForTheTargetsGpusRatherThanTheFiles() {
    files.write(
        "NCCL/2.27.5",
        files.archive("nccl", Map.of("Makefile", ""))
            + "dependencies = [('CUDA', '12.1.1')]\ncuda_compute_capabilities = ['7.0', '9.0']");

    site.ladle("install", "--dry-run", "NCCL")
        .says("NVCC_GENCODE=-gencode=arch=compute_80,code=sm_80 ")
        .doesNotSay("./configure");
    site.ladle("install", "--dry-run", "NCCL", "--nvidia-gpus", "none")
        .says("code=sm_70 -gencode=arch=compute_90");
  }

  @Test
  void ucxsPluginsAreListedAfterThoseThatItWasBuiltWith() {
    String info =
        """
        #!/bin/sh
        printf '#define %s_MODULES   "%s"\\n' ucm '' uct :ib:cma uct_cuda '' ucx_perftest :mad
        """;
    files.prebuilt("UCX/1.18.0", Map.of("bin/ucx_info", info, "bin/autoreconf", "#!/bin/sh\n"));
    Map<String, String> source = new HashMap<>();
    source.put(
        "configure",
        "#!/bin/sh\nfor a; do case $a in --libdir=*) echo ${a#--} > config;; esac; done\n");
    Map.of("uct", "uct", "ucm", "ucm", "tools/perf", "ucx_perftest")
        .forEach(
            (folder, library) ->
                source.put(
                    "src/" + folder + "/cuda/Makefile",
                    """
                    include $(firstword $(wildcard ../../../config ../../../../config))
                    all:
                    install: ; install -D Makefile $(libdir)/ucx/lib%s_cuda.so
                    """
                        .formatted(library)));
    files.write(
        "UCX-CUDA/1.18.0",
        files.archive("ucx", source)
            + "easyblock = 'EB_UCX_Plugins'\n"
            + "dependencies = [('UCX', version), ('CUDA', '12.1.1')]");

    site.ladle("install", "UCX-CUDA").succeeds();

    assertThat(files.loading("UCX-CUDA", "echo $UCX_MODULE_DIR $EB_UCX_{uct,ucm,uct_cuda}_MODULES"))
        .containsExactly("UCX-CUDA/1.18.0/ucx :ib:cma:cuda :cuda");
  }

  @Test
  void pytorchIsInstalledIfFewEnoughOfItsTestsFail() {
    String setup =
        """
        import os, sys, pathlib
        assert os.environ["USE_CUDA"] == "1" and os.environ["TORCH_CUDA_ARCH_LIST"] == "8.0"
        assert os.environ["BLAS"] == "FlexiBLAS" and os.environ["USE_IBVERBS"] == "0"
        for prefix in [word[9:] for word in sys.argv if word.startswith("--prefix=")]:
            torch = pathlib.Path(prefix, "lib/python%d.%d/site-packages/torch" % sys.version_info[:2])
            (torch / "lib").mkdir(parents=True)
            (torch / "__init__.py").write_text("version = '%s'" % os.environ["PYTORCH_BUILD_VERSION"])
        """;
    files.prebuilt("FlexiBLAS/1", Map.of("README", ""));
    files.write(
        "PyTorch/1.13.1",
        files.archive("pytorch", Map.of("setup.py", setup, "test/run_test.py", RUN_TEST))
            + """
            dependencies = [('CUDA', '12.1.1'), ('FlexiBLAS', '1')]
            custom_opts = ['USE_IBVERBS=0']
            excluded_tests = {'': ['test_slow'], 'vax': ['test_vax']}
            pretestopts = 'SAYS="FAILED (failures=1, errors=2)/ test_nn failed!"'
            runtest = '%(python)s test/run_test.py %(excluded_tests)s'
            sanity_pip_check = False""");

    site.ladle("install", "PyTorch", "--option", "max_failed_tests=2")
        .failedAt("test")
        .says("3 of PyTorch's tests failed");
    site.ladle("install", "PyTorch").succeeds();

    site.ladle("log", "PyTorch/1.13.1").says("left out: -x test_slow\n");
    assertThat(
            files.loading(
                "PyTorch",
                "python3 -c 'import torch; print(torch.version)'; echo ${LIBRARY_PATH##*packages}"))
        .containsExactly("1.13.1", "/torch/lib");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | test_a passed                                         |         | 0 | 0 of",
        "1 | == 2 failed, 9 passed in 1.0s ==;test_a 1/2 failed!   |         | 0 | 2 of",
        "1 | FAILED (errors=1, expected failures=7);test_a failed! |         | 0 | 1 of",
        "1 | FAILED (errors=1);test_a failed! Received signal: SIGSEGV |     | 1 | crashed",
        "1 | FAILED (errors=1);Running test_b;test_b failed!       |         | 1 | start: test_b",
        "1 | ImportError: no torch                                 |         | 1 | named no file",
        "1 | test_a failed!                                        | failure | 0 | 1 of",
        "0 | test_a passed                                         | failure passed | 0 | 0 of"
      })
  void aCrashOfPytorchsTestsIsNeverTakenForAFewFailures(
      int status, String log, @Nullable String tries, int verdict, String says) {
    site.write("log", log.replace(';', '\n') + "\nthe tests ended with status " + status + "\n");
    for (String result : tries == null ? new String[0] : tries.split(" ")) {
      site.write(
          "reports/python-pytest/test_a/" + result + ".xml",
          "<testsuite><testcase classname='A' name='x'><%s/></testcase></testsuite>"
              .formatted(result));
    }
    Path judge = Site.CHECKOUT.resolve("recipes/kinds/judge-pytorch-tests.py");

    site.shell("python3 '" + judge + "' log 2 0 " + (tries == null ? "" : "reports"))
        .exits(verdict)
        .says(says);
  }

  @Test
  void torchvisionIsBuiltForTheGpuOnAHostWithout() {
    files.prebuilt("PyTorch/2.1.2", Map.of("README", ""));
    files.write(
        "torchvision/0.16.0",
        files.archive("vision", Map.of("setup.py", ""))
            + "dependencies = [('CUDA', '12.1.1'), ('PyTorch', '2.1.2')]");

    site.ladle("install", "--dry-run", "torchvision")
        .says("FORCE_CUDA=1", "TORCH_CUDA_ARCH_LIST=8.0", "PYTORCH_VERSION=2.1.2");
  }

  @Test
  void tensorflowTakesFromDependenciesWhatTheyHaveAndTestsNoGpuThatIsMissing() {
    String bazel = "#!/bin/sh\necho \"bazel $*\"\ncase $* in *' test '*) exit 1;; esac\n";
    files.prebuilt("Bazel/6.1.0", Map.of("bin/bazel", bazel, "bin/nvidia-smi", "#!/bin/sh\n"));
    files.prebuilt("cuDNN/8.9.2.26", Map.of("README", ""));
    files.prebuilt("zlib/1", Map.of("lib/python3/site-packages/pasta.py", ""));
    files.prebuilt("flatbuffers/1", Map.of("README", ""));
    String configure = "#!/bin/sh\necho \"cuBLAS $TF_CUBLAS_VERSION with $TF_SYSTEM_LIBS\"\n";
    String packer = "#!/bin/sh\nmkdir -p $1; touch $1/tensorflow-2.15.1.whl\n";
    String tools = "bazel-bin/tensorflow/tools/pip_package/build_pip_package";
    files.write(
        "TensorFlow/2.15.1",
        files.archive("tensorflow", Map.of("configure", configure, tools, packer))
            + """
            builddependencies = [('Bazel', '6.1.0')]
            dependencies = [('CUDA', '12.1.1'), ('cuDNN', '8.9.2.26'), ('zlib', '1'), ('flatbuffers', '1')]
            test_targets = ['//tensorflow/core/...']
            test_tag_filters_gpu = 'gpu'
            skipsteps = ['install', 'sanitycheck']""");

    site.ladle("install", "TensorFlow").succeeds();

    assertThat(site.ladle("log", "TensorFlow/2.15.1").out())
        .containsPattern("cuBLAS 12 with zlib(,\\w+)*,pasta")
        .doesNotContainPattern("cuBLAS 12 with .*flatbuffers")
        .containsPattern("bazel .* build .*--host_linkopt=-Wl,-rpath,.*=CPATH=\\S*/zlib/1/include");
  }
}
