package ladle.recipes;

import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaseRecipesTest extends SiteTest {
  @ParameterizedTest
  @CsvSource({
    "x86_64, --build=x86_64-unknown-linux-gnu --enable-fat",
    "aarch64, --build=aarch64-unknown-linux-gnu --disable-fat",
    "ppc64le, --build=powerpc64le-unknown-linux-gnu --disable-fat"
  })
  void gmpDoesNotTuneItselfToTheBuildHostForAGenericCpu(String arch, String portable) {
    new DryRun(site, "GMP", arch).withFlags("--cpu=generic").succeeds().says(portable);
  }

  @ParameterizedTest
  @CsvSource({"GCCcore/14.2.0, GCCcore-14.2.0, bin/gcc", "LLVM/19.1.7, LLVM-19.1.7, bin/clang"})
  void eitherCompilerBuildsTheWholeChainOfLibpng(String toolchain, String label, String compiler) {
    new DryRun(site, "libpng", "x86_64")
        .withFlags("--toolchain", toolchain)
        .succeeds()
        .says("zlib/1.3.1-" + label, "libpng/1.6.48-" + label, toolchain + "/" + compiler);
  }
}
