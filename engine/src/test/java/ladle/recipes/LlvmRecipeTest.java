package ladle.recipes;

import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LlvmRecipeTest extends SiteTest {
  private DryRun llvm() {
    return new DryRun(site, "LLVM/19.1.7", "x86_64");
  }

  @ParameterizedTest
  @CsvSource({"x86_64, X86", "aarch64, AArch64", "ppc64le, PowerPC"})
  void theDefaultIsClangLldAndOpenMpForTheHostAndBothGpus(String arch, String backEnd) {
    new DryRun(site, "LLVM/19.1.7", arch)
        .with()
        .succeeds()
        .says(
            "LLVM_ENABLE_PROJECTS=clang;lld",
            "LLVM_ENABLE_RUNTIMES=openmp ",
            "LLVM_TARGETS_TO_BUILD=" + backEnd + ";NVPTX;AMDGPU",
            "LLVM_PARALLEL_LINK_JOBS=",
            "omp.h");
  }

  @Test
  void offloadBuildsAndChecksOnlyTheChosenGpus() {
    llvm()
        .with("offload=true", "targets=AMDGPU")
        .succeeds()
        .says(
            "LLVM_ENABLE_RUNTIMES=openmp;offload",
            "LIBOMPTARGET_PLUGINS_TO_BUILD=host;amdgpu",
            "--offload-arch=gfx908")
        .doesNotSay("nvptx");
  }

  @Test
  void optionsThatCannotWorkTogetherAreRefused() {
    llvm().with("offload=true", "targets=host").isRefused().says("a GPU among the targets");
    llvm().with("projects=lld").isRefused().says("need Clang");
    llvm().with("runtimes=libcxx").isRefused().says("need each other");
  }

  @Test
  void slimKeepsTheToolsThatGccNeedsForAmdgcn() {
    llvm()
        .with("slim=true")
        .succeeds()
        .says("install-distribution", "llvm-ar;", "llvm-mc;", "llvm-nm;", ";lld;", ";runtimes");
    llvm().with("slim=true", "offload=true").isRefused().says("leave out slim");
    llvm().with("slim=true", "projects=clang,mlir").isRefused().says("leave out slim");
  }

  @Test
  void anInstalledTablegenIsUsedAndAMissingOneIsReportedBeforeAnythingIsFetched() {
    llvm()
        .with("tablegen=/opt/llvm/bin")
        .succeeds()
        .says(
            "LLVM_TABLEGEN=/opt/llvm/bin/llvm-tblgen", "CLANG_TABLEGEN=/opt/llvm/bin/clang-tblgen");
    site.write("bin/llvm-tblgen", "");
    site.ladle("install", "LLVM/19.1.7", "--option=tablegen=" + site.root().resolve("bin"))
        .fails()
        .says("has no clang-tblgen")
        .doesNotSay("has no llvm-tblgen", "src.tar.xz");
  }

  @Test
  void theLinkerAloneNeedsNoClang() {
    llvm().with("projects=lld", "runtimes=").succeeds().doesNotSay("bin/clang");
  }
}
