package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GccRecipeTest extends SiteTest {
  private DryRun gcc() {
    return new DryRun(site, "GCCcore/14.2.0", "x86_64");
  }

  @Test
  void anOptionThatIsOffBringsNoSourceAndNoDependency() {
    gcc()
        .with("isl=false")
        .succeeds()
        .says("--without-isl")
        .doesNotSay("isl-0.27", "newlib", "nvptx", "llvm", "CMake", "-offload");
  }

  @Test
  void theToolsComeFirstThenTheAcceleratorsThenTheHostCompiler() {
    assertThat(gcc().with("nvptx=true", "amdgcn=true").succeeds().out())
        .containsSubsequence(
            "CMake/3.31.6",
            "link-newlib",
            "nvptx-tools:install",
            "--target=nvptx-none",
            "llvm:install",
            "--target=amdgcn-amdhsa",
            "unlink-newlib",
            "--enable-offload-targets=nvptx-none,amdgcn-amdhsa");
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64, x86_64-pc-linux-gnu",
    "aarch64, aarch64-unknown-linux-gnu",
    "ppc64le, powerpc64le-unknown-linux-gnu"
  })
  void theAcceleratorIsBuiltForTheHostsTriplet(String arch, String triplet) {
    new DryRun(site, "GCCcore/14.2.0", arch)
        .with("nvptx=true")
        .succeeds()
        .says("--enable-as-accelerator-for=" + triplet, "--target=" + triplet);
  }

  @Test
  void theGpusLibrariesAreNeverBuiltWithoutOptimisation() {
    gcc()
        .with("nvptx=true", "amdgcn=true", "libraryOptimize=0")
        .succeeds()
        .says(
            "'CFLAGS_FOR_TARGET=-O1 -Wa,--no-verify'",
            "--disable-libquadmath CFLAGS_FOR_TARGET=-O1");
  }

  @Test
  void onlyAmdgcnTeachesLibgompThatRocmWithoutAGpuIsNoError() {
    gcc().with("amdgcn=true").succeeds().says("plugin-gcn.c");
    gcc().with("nvptx=true").succeeds().doesNotSay("plugin-gcn.c");
  }

  @Test
  void theFirstGcnTargetIsTheDefaultAndEachIsChecked() {
    gcc()
        .with("amdgcn=true", "gcnTargets=gfx90a,gfx908,gfx1100")
        .succeeds()
        .says(
            "--with-arch=gfx90a --with-multilib-list=gfx908,gfx1100",
            "-march=gfx90a",
            "-march=gfx908",
            "-march=gfx1100");
  }

  @Test
  void theTargetsOwnAmdGpusAreAddedWhereGccKnowsThem() {
    site.with("LADLE_AMD_GPUS", "gfx90a,gfx1102");
    gcc().with("amdgcn=true").succeeds().says("--with-arch=gfx908 --with-multilib-list=gfx90a ");
  }

  @Test
  void aGcnTargetThatGccLacksIsRefusedWithTheChoices() {
    gcc().with("amdgcn=true", "gcnTargets=gfx1102").isRefused().says("gfx1100");
    gcc().with("amdgcn=true", "gcnTargets=").isRefused().says("needs a GPU to build for");
  }

  @Test
  void anInstalledLlvmReplacesTheBundledOne() {
    gcc()
        .with("amdgcn=true", "llvm=/opt/llvm")
        .succeeds()
        .says("/opt/llvm/bin/llvm-mc", "amdgcn-amdhsa/bin/as")
        .doesNotSay("llvm-project", "CMake");
    gcc()
        .with("amdgcn=true", "llvm=LLVM/19.1.7")
        .succeeds()
        .says(site.software("LLVM/19.1.7") + "/bin/llvm-mc")
        .doesNotSay("llvm:configure");
  }

  @Test
  void aMissingLinkerIsReportedBeforeAnythingIsFetched() {
    site.write("llvm/bin/llvm-mc", "");
    site.ladle(
            "install",
            "GCCcore/14.2.0",
            "--platform=x86_64",
            "--option=amdgcn=true",
            "--option=llvm=" + site.root().resolve("llvm"))
        .says("has no lld")
        .doesNotSay("gcc-14.2.0.tar.gz", "has no llvm-mc");
  }

  @Test
  void theSitesRocmBecomesADependency() {
    site.ladle("show", "GCCcore/14.2.0", "--option=amdgcn=true", "--option=rocm=rocm/6.4")
        .succeeds()
        .says("rocm/6.4");
  }

  @Test
  void offloadThatCannotWorkIsNamed() {
    new DryRun(site, "GCCcore/14.2.0", "ppc64le").with("amdgcn=true").says("only from x86_64");
    new DryRun(site, "GCCcore/13.3.0", "x86_64").with("amdgcn=true").says("fiji");
  }

  @ParameterizedTest
  @CsvSource({"-fopenmp, OpenMP", "-fopenacc, OpenACC"})
  void theProbeFailsWhenItNeedsADeviceAndRunsOnTheHost(String flag, String model) {
    site.shell(
            "gcc -foffload=disable %s '%s' -o probe"
                .formatted(flag, Site.CHECKOUT.resolve("recipes/GCCcore/device-probe.c")))
        .succeeds();
    site.with("CUDA_VISIBLE_DEVICES", "-1").with("ROCR_VISIBLE_DEVICES", "-1");

    site.shell("./probe").prints(model + ": 0 devices, sum 500500, computed on the host");
    Result demanding = site.shell("./probe --need-device");
    demanding.fails().says("ran on the host", "libhsa-runtime64");
  }
}
