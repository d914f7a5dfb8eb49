package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Sha256;
import ladle.testing.Running;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recipes and commands that misbehave. */
class UnrulyRecipesTest extends SiteTest {
  @Test
  void aCommandThatHangsIsEndedAtTheSilenceLimit() {
    site.recipe(
        "hang-1", "recipe 'hang', '1'\nstep('build') { run 'sleep', '600' }\ncheck { run 'true' }");
    site.ladle("install", "hang", "--silence-limit", "1")
        .failedAt("build")
        .says("sleep printed nothing for 1.0 s");
  }

  @Test
  void aCommandThatAsksAQuestionGetsNoAnswerAndADaemonHoldsNothingUp() {
    Path pid = site.root().resolve("pid");
    site.install(
            Toy.toy()
                .running(
                    "build",
                    "setsid sleep 600 & echo $! > " + pid + "; ! read answer && ! cat /dev/tty"))
        .succeeds();
    assertThat(Running.isAlive(Running.pidIn(pid))).isFalse();
  }

  @Test
  void twoHundredMegabytesOfOutputFitInASmallHeap() {
    site.add(
        Toy.toy()
            .running(
                "build",
                "yes $(seq 50) | head -c 200000000; echo; echo 'main.c:1:1: error: the end'; exit 1"));
    site.ladle("show", "toy").succeeds();
    site.with("LADLE_JAVA_OPTIONS", "-Xmx64m")
        .process("install", "toy")
        .failedAt("build")
        .says("error: the end");
  }

  @Test
  void theCallersFlagsReachNeitherTheBuildNorTheRunPath() {
    site.with("CFLAGS", "--no-such-flag")
        .with("LD_LIBRARY_PATH", "/callers/lib")
        .install(Toy.toy())
        .succeeds();
    assertThat(Site.read(site.software("toy/1.0/bin/toy"))).doesNotContain("/callers/lib");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "recipe '../../../escaped', '1'",
        "recipe 'bad', '../../../../escaped'",
        "recipe 'bad', '..'",
        "recipe 'bad', '1'\nsuffix '/../../../../escaped'",
        "recipe 'bad', '1'\nsource 'URL', sha256: 'SUM', saveAs: '../../../escaped'",
        "recipe 'bad', '1'\nsource 'URL', sha256: 'SUM', into: '../../../../../escaped'",
        "recipe 'bad', '1'\nsource 'URL', sha256: 'SUM', into: 'ROOT/escaped'",
        "recipe 'bad', '1'\nsource 'URL', sha256: 'SUM'\npatch '../outside.patch'",
        "recipe 'bad', '1'\ninclude '../outside'",
        "recipe 'bad', '1'\nstep('a') { copy file('../outside.patch'), prefix }",
        "recipe 'bad', '1'\ndep '../../escaped/1'"
      })
  void aNameCannotLeaveItsFolder(String lines) throws IOException {
    Sha256 sum = site.publish("bad-1", Map.of("README", "a\n"));
    site.write("outside.patch", "--- a/README\n+++ b/README\n@@ -1 +1 @@\n-a\n+b\n");
    site.write("outside.groovy", "about 'outside'");
    Path recipe =
        site.recipe(
            "bad-1",
            lines
                    .replace("URL", "https://example.org/bad-1.tar.gz")
                    .replace("SUM", sum.hex())
                    .replace("ROOT", site.root().toString())
                + "\nstep('install') { mkdir prefix / 'bin' }\ncheck { run 'true' }");
    site.ladle("install", recipe.toString()).isRefused().says("cannot be");
    try (Stream<Path> all = Files.walk(site.root())) {
      assertThat(all).noneMatch(path -> path.endsWith("escaped"));
    }
  }

  @Test
  void spacesAndAccentsWorkWhereverNoBuildSeesThem() {
    for (String place : List.of("STATE", "SOURCES", "MODULES", "CACHE")) {
      site.with("LADLE_" + place + "_DIR", site.root() + "/mes données/" + place);
    }
    site.install(Toy.toy().running("install", "touch \"$1/é à\" \"$1/$(printf 'not-utf8-\\377')\""))
        .succeeds();
    site.ladle("install", "--rebuild", "toy").succeeds();
    site.ladle("verify").succeeds();
    site.shell("module use 'mes données/MODULES'; module load toy; toy").prints("toy 1.0");
    site.ladle("uninstall", "toy/1.0").succeeds();
    assertThat(site.layout().software()).isEmptyDirectory();
  }
}
