package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import ladle.model.CheckResult;
import ladle.model.Conventions;
import ladle.model.Language;
import ladle.model.Toolchain;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryAuditTest {
  private static final Toolchain TOOLCHAIN = new Toolchain("LLVM", "19");
  private static final String TOOLS =
      """
      mkdir -p software/bin software/lib/plugins dependency/lib build
      library() { out=$1; shift; echo 'int f;' | gcc -shared -xc - -xnone -o "$out" -Wl,--no-as-needed,-soname,"${out##*/}" "$@"; }
      program() { out=$1; shift; echo 'int main(void) { return 0; }' | ${CC:-gcc} -xc - -xnone -o "$out" -Wl,--no-as-needed "$@"; }
      """;

  private Site site;
  private Conventions conventions = Conventions.USUAL;

  @BeforeEach
  void createSite(@TempDir Path folder) {
    site = new Site(folder);
    site.with("EBROOTDEPENDENCY", folder.resolve("dependency").toString());
  }

  /** Each case is also put to the real loader. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      software/lib   | -Wl,-rpath,\\$ORIGIN/../lib                       | ''
      software/lib   | -Wl,--disable-new-dtags,-rpath,\\${ORIGIN}/../lib | ''
      dependency/lib | -Wl,-rpath,/nowhere:$PWD/dependency/lib           | ''
      software/lib   | ''                                               | is installed, but not on its run path
      dependency/lib | -Wl,-rpath,$PWD/software/lib                      | is installed, but not on its run path
      build          | -Wl,-rpath,$PWD/build                             | finds only in the build folder
      build          | ''                                               | neither in this package
      """)
  void aProgramPassesExactlyIfItWouldStart(String folder, String flags, String complaint) {
    build(
        "library %1$s/liba.so; program software/bin/p %1$s/liba.so %2$s".formatted(folder, flags));
    String failures = failures();
    int exitCode =
        site.launch(List.of("sh", "-c", "rm -r build; software/bin/p")).finish().exitCode();
    assertThat(exitCode == 0).isEqualTo(complaint.isEmpty()).isEqualTo(failures.isEmpty());
    assertThat(failures).contains(complaint);
  }

  @Test
  void aLibraryThatCannotFindItsDependencyFails() {
    build("library dependency/lib/liba.so; library software/lib/libb.so dependency/lib/liba.so");
    assertThat(failures()).contains("lib/libb.so needs liba.so");
  }

  @Test
  void aLibraryForAnotherMachineDoesNotSatisfyTheLoader() {
    build(
        "library build/liba.so; program software/bin/p build/liba.so -Wl,-rpath,$PWD/software/lib;"
            + "powerpc64le-linux-gnu-gcc -shared -nostdlib -xc /dev/null -o software/lib/liba.so");
    assertThat(failures()).contains("bin/p needs liba.so");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A plugin finds what its host has loaded, from this package or from a dependency.
        "library software/lib/libhost.so; library software/lib/plugins/p.so software/lib/libhost.so",
        "library dependency/lib/libpython.so; library software/lib/plugins/p.so dependency/lib/libpython.so",
        // The driver is only on GPU nodes.
        "library build/libcuda.so.1; program software/bin/p build/libcuda.so.1",
        // A library inherits the RPATH of its program.
        "library dependency/lib/liba.so; library software/lib/libb.so dependency/lib/liba.so;"
            + "program software/bin/p software/lib/libb.so -Wl,--disable-new-dtags,-rpath,$PWD/software/lib:$PWD/dependency/lib; software/bin/p",
        // A wrapper shows the way.
        "library software/lib/liba.so; program software/bin/p.real software/lib/liba.so;"
            + "printf '#!/bin/sh\\nLD_LIBRARY_PATH=../lib p.real' > software/bin/p; chmod +x software/bin/p",
        // Code for another machine, debugging information, test data and damaged files are not
        // loaded.
        "for n in a b; do powerpc64le-linux-gnu-gcc -shared -nostdlib -xc /dev/null -o lib$n.so -Wl,--no-as-needed -L. $more; more=-la; done; mv libb.so software/lib",
        "library build/liba.so; program build/p build/liba.so; objcopy --only-keep-debug build/p software/bin/p.debug",
        "library build/liba.so; program software/lib/sample build/liba.so; chmod -x software/lib/sample",
        "library build/liba.so; head -c 100 build/liba.so > software/lib/libcut.so; mkfifo software/lib/libpipe.so; ln -s . software/lib/loop"
      })
  void whatWorksRaisesNoAlarm(String script) {
    build(script);
    assertThat(failures()).isEmpty();
  }

  @Test
  void aProgramThatNeedsTheModulesLibraryPathGetsAWarning() {
    build("library software/lib/liba.so; program software/bin/p software/lib/liba.so");
    site.with("LD_LIBRARY_PATH", site.root().resolve("software/lib").toString());
    assertThat(failures()).isEmpty();
    assertThat(audit(Toolchain.SYSTEM))
        .filteredOn(result -> result.status() == CheckResult.Status.WARNED)
        .singleElement()
        .satisfies(
            result ->
                assertThat(result.detail())
                    .contains("bin/p needs liba.so, and only LD_LIBRARY_PATH"));
  }

  @Test
  void prebuiltSoftwareMayLackLibrariesButNotUseStubs() {
    build(
        "library build/liba.so; program software/bin/p build/liba.so -Wl,-rpath,/cuda/lib64/stubs");
    conventions = new Conventions(true, true, false, 0);
    assertThat(failures())
        .contains("bin/p has /cuda/lib64/stubs in its run path")
        .doesNotContain("liba.so");
  }

  @Test
  void randomDamageToABinaryNeverCrashesTheAudit() throws IOException {
    build(
        "library build/liba.so; library build/libb.so build/liba.so -Wl,-rpath,/a:/b,-z,noseparate-code");
    byte[] whole = Files.readAllBytes(site.root().resolve("build/libb.so"));
    Random random = new Random(1);
    Set<String> outcomes = new HashSet<>();
    for (int round = 0; round < 300; round++) {
      byte[] damaged = whole.clone();
      random.ints(40, 0, whole.length).forEach(at -> damaged[at] = (byte) random.nextInt());
      Files.write(site.root().resolve("software/lib/libb.so"), damaged);
      outcomes.add(failures());
    }
    assertThat(outcomes).contains("").anyMatch(failure -> failure.contains("needs liba.so"));
  }

  @Test
  void aProgramFromTheSystemsCompilerFailsUnderAToolchain() {
    build("CC=clang-19 program software/bin/good; program software/bin/bad; strip software/bin/*");
    assertThat(failuresWithClang())
        .contains("bin/bad was compiled by 'GCC: ", "clang version 19")
        .doesNotContain("bin/good");
    conventions = new Conventions(true, false, true, 0);
    assertThat(failuresWithClang()).isEmpty();
  }

  @Test
  void aProgramWithoutMarksIsNotJudged() {
    build("program software/bin/p; strip -R .comment software/bin/p");
    assertThat(audit(TOOLCHAIN))
        .extracting(CheckResult::name)
        .isNotEmpty()
        .doesNotContain("built by LLVM/19");
  }

  private void build(String script) {
    site.launch(List.of("bash", "-ec", TOOLS + script)).finish().succeeds();
  }

  private String failures() {
    return details(audit(Toolchain.SYSTEM));
  }

  private String failuresWithClang() {
    return details(audit(TOOLCHAIN));
  }

  private List<CheckResult> audit(Toolchain toolchain) {
    return BinaryAudit.of(
        site.root().resolve("software"),
        conventions,
        toolchain,
        Map.of(Language.C, "/usr/bin/clang-19"),
        site.environment(),
        site.root().resolve("build"));
  }

  private static String details(List<CheckResult> results) {
    return results.stream()
        .filter(result -> result.status() == CheckResult.Status.FAILED)
        .map(CheckResult::detail)
        .collect(Collectors.joining("\n"));
  }
}
