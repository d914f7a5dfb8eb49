package ladle.build;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class InstallingTest extends SiteTest {
  private Result install(String body) {
    site.recipe("thing-1", "recipe 'thing', '1'\n" + body);
    return site.ladle("install", "thing");
  }

  @Test
  void anInstallEndsBySayingHowToLoadAndTheModuleWorks() {
    site.install(toy())
        .succeeds()
        .says("module use " + site.layout().modules(), "module load toy/1.0");
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
    site.ladle("log", "toy")
        .succeeds()
        .says("==> build", "$ make install PREFIX=" + site.software("toy/1.0"));
    assertThat(site.layout().build()).isEmptyDirectory();
    site.ladle("install", "toy").succeeds().says("already installed", "module load toy/1.0");
  }

  @Test
  void aDryRunPrintsEveryCommandAndChangesNothing() throws IOException {
    site.add(toy().with("requiresOs command: 'no-such-tool', deb: 'x', rpm: 'x'"));
    Files.delete(site.mirror().resolve("toy-1.0.tar.gz"));
    site.ladle("install", "toy", "--dry-run", "-j", "3")
        .succeeds()
        .says(
            "make -j3",
            "make install PREFIX=" + site.software("toy/1.0"),
            "expect file bin/toy",
            "warning:",
            "no-such-tool");
    assertThat(site.prefix()).doesNotExist();
  }

  @Test
  void aCompileErrorIsShownWithTheLogsPlace() {
    Result result =
        install("step('build') { run cc, '-xc', '-c', '-', stdin: '#include <nowhere.h>' }");
    result
        .failedAt("build")
        .says(
            "fatal error: nowhere.h: No such file or directory",
            "ladle log thing/1",
            "ladle install --resume thing");
    assertThat(site.software("thing/1")).doesNotExist();
  }

  @Test
  void aFailedCheckLeavesNothingInstalled() {
    install(
            """
        step('install') { write prefix / 'here', 'x' }
        check {
            files 'here', 'absent'
            run 'echo', 'one', prints: 'two'
        }
        """)
        .failedAt("check")
        .says("file absent", "did not print 'two'", "it printed: one");
    assertThat(site.software("thing/1")).doesNotExist();
    assertThat(site.moduleFile("thing/1")).doesNotExist();
  }

  @Test
  void aSourceWithoutAChecksumIsRefusedBeforeAnythingIsBuilt() {
    site.add(toy());
    install("dep 'toy/1.0'\nsource 'https://example.org/thing-1.tar.gz'")
        .isRefused()
        .says("thing-1.tar.gz has no SHA-256", "ladle checksum");
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void theCallersVariablesDoNotReachTheBuild() {
    List.of(
            "CFLAGS",
            "CPATH",
            "PYTHONPATH",
            "CONFIG_SITE",
            "LD_LIBRARY_PATH",
            "SLURM_JOB_ID",
            "GITHUB_TOKEN")
        .forEach(name -> site.with(name, "/from-the-caller"));
    site.with("PATH", "/from-the-caller:/usr/bin:/bin")
        .with("LICENCE_SERVER", "27000@licences")
        .with("LADLE_PASS_ENV", "LICENCE_SERVER");
    install("step('install') { run 'sh', '-c', 'env > \"$0/env\"', prefix }").succeeds();
    assertThat(site.software("thing/1").resolve("env"))
        .content()
        .doesNotContain("from-the-caller")
        .contains("CONFIG_SITE=/dev/null", "LICENCE_SERVER=27000@licences");
    site.ladle("log", "thing").doesNotSay("27000");
  }

  @Test
  void aLibraryInLib64IsFoundByChecksModulesAndDependentsAndStubsEnterNoRunPath() {
    site.recipe(
        "answer-1",
        """
        recipe 'answer', '1'
        step('install') {
            mkdir prefix / 'lib64/stubs'
            write prefix / 'include/answer.h', 'int answer(void);'
            run cc, '-xc', '-shared', '-fPIC', '-o', prefix / 'lib64/libanswer.so', '-', stdin: 'int answer(void) { return 42; }'
        }
        check { files 'lib/libanswer.so' }
        module { prependPath 'LIBRARY_PATH', prefix / 'lib64/stubs' }
        """);
    install(
            """
        dep 'answer/1'
        step('install') {
            write 'main.c', '#include <stdio.h>\\n#include <answer.h>\\nint main(void) { printf("%d\\\\n", answer()); }'
            run 'make', 'main', 'LDLIBS=-lanswer'
            copy 'main', prefix / 'bin/ask'
        }
        """)
        .succeeds();
    Path program = site.software("thing/1").resolve("bin/ask");
    site.shell(program.toString()).prints("42");
    site.shell("readelf -d " + program).succeeds().says("answer/1/lib64").doesNotSay("stubs");
    site.withModule("answer/1", "echo $LD_LIBRARY_PATH").says("answer/1/lib64");
  }

  @Test
  void scriptsRunThoughTheirFirstLineIsLongerThanTheKernelAllows() {
    install(
            """
        def deep = prefix / ('d' * 200) / ('e' * 200)
        def scripts = [sh: 'echo sh "$1"', perl: 'print "perl @ARGV\\\\n"', python3: 'import sys; print("python3", sys.argv[1])']
        step('install') {
            scripts.each { language, text ->
                symlink language == 'sh' ? '/bin/sh' : "/usr/bin/${language}", deep / language
                write prefix / "bin/with-${language}", "#!${deep}/${language}\\n${text}\\n"
                chmod '755', prefix / "bin/with-${language}"
            }
        }
        """)
        .succeeds();
    site.withModule("thing/1", "with-sh 'a b'; with-perl 'a b'; with-python3 'a b'")
        .prints("sh a b", "perl a b", "python3 a b");
  }

  @Test
  void jobsFollowTheCpusThatTheProcessMayUse() {
    site.add(toy());
    site.shell(
            "cpu=$(taskset -cp $$ | sed 's/.*[ ,-]//'); taskset -c $cpu "
                + Site.CHECKOUT
                + "/ladle install toy --dry-run")
        .succeeds()
        .says("make -j1\n");
  }

  @Test
  void theFileActionsDoWhatTheySay() throws IOException {
    install(
            """
        step('install') {
            write 'tree/a.txt', 'price: OLD\\n'
            write 'tree/b.txt', 'x'
            write 'tree/junk.la', 'x'
            substitute 'tree/a.txt', 'OLD', '$1 \\\\ new'
            copy 'tree', prefix / 'share'
            copy glob('tree/*.txt'), prefix / 'doc'
            remove glob(prefix / 'share/*.la'), glob(prefix / 'share/*.none')
            symlink 'a.txt', prefix / 'share/link'
            chmod '755', prefix / 'share/b.txt'
            env 'WHO', 'me'
            run 'sh', '-c', 'echo $WHO > who', in: prefix / 'share'
        }
        """)
        .succeeds();
    Path share = site.software("thing/1").resolve("share");
    assertThat(share.resolve("link")).isSymbolicLink().hasContent("price: $1 \\ new");
    assertThat(share.resolve("b.txt")).isExecutable();
    assertThat(share.resolve("junk.la")).doesNotExist();
    assertThat(share.resolve("who")).hasContent("me");
    try (Stream<Path> copied = Files.list(share.resolveSibling("doc"))) {
      assertThat(copied).hasSize(2);
    }
  }

  @Test
  void aSubstitutionOrGlobThatMatchesNothingFails() {
    install("step('build') { write 'f', 'abc'; substitute 'f', 'xyz', '' }")
        .failedAt("build")
        .says("matches 'xyz'");
    install("step('build') { run 'cat', glob('*.none') }")
        .failedAt("build")
        .says("nothing matches *.none");
  }

  @Test
  void removeStaysInsideThePrefixAndTheBuildFolder() {
    Path precious = site.write("precious/file", "x");
    install(
            "step('install') { symlink '"
                + precious.getParent()
                + "', prefix / 'way'; remove prefix / 'way/file' }")
        .failedAt("install")
        .says("will not remove");
    assertThat(precious).exists();
  }

  @Test
  void aPrefixWithASpaceIsRefusedBeforeTheBuildAndOneWithAnAccentWorks() {
    site.install(toy(), "--prefix", "my software").isRefused().says("holds a space", "--prefix");
    assertThat(site.root().resolve("my")).doesNotExist();
    site.process("install", "toy", "--prefix", "café").succeeds();
    site.shell("café/software/toy/1.0/bin/toy").prints("toy 1.0");
  }

  @Test
  void aToolchainsCompilerBuildsAndItsLibrariesEnterTheRunPath() {
    site.recipe(
        "Comp-9",
        """
        recipe 'Comp', '9'
        step('install') {
            write prefix / 'bin/gcc', '#!/bin/sh\\necho "built by Comp: $*"\\nexec /usr/bin/gcc "$@"\\n'
            chmod '755', prefix / 'bin/gcc'
            write prefix / 'lib64/libcomp.so', ''
        }
        """);
    site.install(toy(), "--toolchain", "Comp/9", "--cpu", "generic", "--optimize", "1").succeeds();
    site.ladle("log", "toy/1.0-Comp-9")
        .says("built by Comp: -O1", "-Wl,-rpath," + site.software("Comp/9") + "/lib64")
        .doesNotSay("native");
    site.withModule("toy/1.0-Comp-9", "toy; echo $EBVERSIONCOMP").prints("toy 1.0", "9");
  }

  @Test
  void aToolchainWithNoCompilerNeverFallsBackOnTheSystems() {
    site.recipe(
        "Empty-1", "recipe 'Empty', '1'\nstep('install') { write prefix / 'bin/tool', '' }");
    site.install(toy(), "--toolchain", "Empty/1").fails().says("Empty/1 has no compiler");
  }

  @Test
  void aFailedCheckIsToldOnce() {
    site.install(Toy.named("toy").with("check { run 'false' }"))
        .failedAt("check")
        .says("check failed: run false")
        .doesNotSay("check FAILED");
  }
}
