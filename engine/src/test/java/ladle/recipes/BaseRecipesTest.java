package ladle.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import ladle.dsl.Desk;
import ladle.model.Download;
import ladle.model.Patch;
import ladle.model.Recipe;
import ladle.model.Requirement;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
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

  @Test
  void onlyDebiansBoostHasItsParserMadeWithBison() {
    List<Download> forms =
        Shipped.load(site, "Boost", Desk.X86, Map.of()).sources().get(0).downloads();

    assertThat(forms.get(0).patches()).isEmpty();
    assertThat(forms.get(1).patches())
        .map(Patch::name)
        .containsExactly("debian-has-no-parser.patch");
    new DryRun(site, "Boost", "x86_64").with().succeeds().doesNotSay("has no checksum");
  }

  @ParameterizedTest
  @CsvSource({"sqlite3, sqlite3.h", "readline, readline/readline.h", "curses, curses.h"})
  void pythonRequiresAndChecksAModuleThatItsBuildWouldSilentlyLeaveOut(
      String module, String header) {
    Recipe python = Shipped.load(site, "Python", Desk.X86, Map.of());

    assertThat(python.requirements())
        .anyMatch(it -> it instanceof Requirement.Os os && os.anyOf().contains(header));
    assertThat(python.checks().toString()).containsPattern("import [\\w, ]*\\b" + module + ",");
  }
}
