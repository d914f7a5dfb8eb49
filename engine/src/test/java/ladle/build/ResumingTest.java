package ladle.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class ResumingTest extends SiteTest {
  /** Two make targets, then an install in two parts. Each leaves a trace, and stops at a gate. */
  private void recipe(String lastAction) {
    Sha256 sha256 =
        site.publish(
            "thing-1",
            Map.of(
                "version.h",
                "OLD",
                "Makefile",
                """
        all: first second
        first second:
        \ttest ! -e %1$s/stop-$@
        \techo $@ >> %1$s/trace; touch $@
        """
                    .formatted(site.root())));
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        def flavour = option('flavour', default: 'plain')
        source 'https://example.org/thing-1.tar.gz', sha256: '%s'
        step('configure') { run 'sh', '-c', 'echo configure >> %2$s/trace' }
        step('build') {
            env 'FLAVOUR', flavour
            substitute 'version.h', 'OLD', 'NEW'
            run 'make'
        }
        step('install') {
            write prefix / 'flavour', flavour
            run 'test', '!', '-e', '%2$s/stop-install'
            %3$s
        }
        check { files 'flavour' }
        """
            .formatted(sha256, site.root(), lastAction));
  }

  private List<String> trace() {
    return Site.read(site.root().resolve("trace")).lines().toList();
  }

  @Test
  void makePicksUpInTheMiddleWithTheSameOptionsAndLaterStepsMayBeEdited() throws IOException {
    recipe("");
    Path gate = site.write("stop-second", "");
    site.ladle("install", "thing", "--option", "flavour=mint").failedAt("build");
    Files.delete(gate);
    recipe("write prefix / 'added', 'x'");
    site.ladle("install", "--resume", "thing/1").succeeds().says("resuming from step build");
    assertThat(trace()).containsExactly("configure", "first", "second");
    assertThat(site.software("thing/1").resolve("flavour")).hasContent("mint");
    assertThat(site.software("thing/1").resolve("added")).exists();
  }

  @Test
  void whatAFailedRebuildHadInstalledComesBackWhenItResumes() throws IOException {
    recipe("");
    site.ladle("install", "thing").succeeds();
    Path gate = site.write("stop-install", "");
    site.ladle("install", "thing", "--rebuild", "--option", "flavour=mint").failedAt("install");
    assertThat(site.software("thing/1").resolve("flavour")).hasContent("plain");
    Files.delete(gate);
    site.ladle("install", "thing", "--resume").succeeds();
    assertThat(site.software("thing/1").resolve("flavour")).hasContent("mint");
    assertThat(trace()).hasSize(6);
  }

  @Test
  void anEditedActionRunsAgainWithAllThatFollowsIt() throws IOException {
    recipe("");
    Path gate = site.write("stop-install", "");
    site.ladle("install", "thing").failedAt("install");
    Files.delete(gate);
    site.ladle("install", "thing", "--resume", "--option", "flavour=mint").succeeds();
    assertThat(site.software("thing/1").resolve("flavour")).hasContent("mint");
    assertThat(trace()).containsExactly("configure", "first", "second");
  }

  @Test
  void aPatchAddedSinceIsApplied() throws IOException {
    recipe("copy 'version.h', prefix / 'version.h'");
    Path gate = site.write("stop-second", "");
    site.ladle("install", "thing").failedAt("build");
    Files.delete(gate);
    site.write("recipes/extra.patch", "--- /dev/null\n+++ b/extra\n@@ -0,0 +1 @@\n+patched\n");
    recipe("copy 'extra', prefix / 'extra' }\npatch 'extra.patch'\nstep('last') { run 'true'");
    site.ladle("install", "thing", "--resume").succeeds();
    assertThat(site.software("thing/1").resolve("extra")).hasContent("patched");
    assertThat(trace()).containsExactly("configure", "first", "second");
  }

  @Test
  void withoutResumeTheBuildStartsAgain() throws IOException {
    recipe("");
    Path gate = site.write("stop-second", "");
    site.ladle("install", "thing").failedAt("build");
    Files.delete(gate);
    site.ladle("install", "thing").succeeds();
    assertThat(trace()).containsExactly("configure", "first", "configure", "first", "second");
  }

  @Test
  void theShellOpensInTheFailedStepsFolderAndEnvironment() {
    recipe("");
    site.ladle("shell", "thing").isRefused().says("no unfinished build");
    site.write("stop-second", "");
    site.ladle("install", "thing", "--option", "flavour=mint").failedAt("build");
    site.shell("echo 'echo $FLAVOUR $(cat version.h)' | " + Site.CHECKOUT + "/ladle shell thing/1")
        .prints("mint NEW");
  }
}
