package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Running;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ladle is ended while a rebuild in place is half installed. */
class SignalsTest extends SiteTest {

  @BeforeEach
  void setUp() {
    site.with("LADLE_SANDBOX", "off").install(Toy.toy()).succeeds();
  }

  @ParameterizedTest
  @CsvSource({"INT,130", "TERM,143", "HUP,129"})
  void aSignalEndsAllProcessesRollsBackAndLeavesTheBuildResumable(String signal, int exitCode) {
    Site.Started rebuild = startRebuildThatKeepsWriting();
    List<Long> writers = writers();
    site.shell("kill -" + signal + " " + rebuild.process().pid()).succeeds();
    rebuild.finish().exits(exitCode).says("interrupted");
    assertThat(writers).noneMatch(Running::isAlive);
    assertTheOldInstallationIsBack();

    site.write("go", "");
    site.ladle("install", "--rebuild", "--resume", "toy")
        .succeeds()
        .says("resuming from step install");
    assertThat(site.root().resolve("builds")).hasContent("built");
    assertThat(site.software("toy/1.0/resumed")).exists();
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
  }

  @Test
  void theWatchdogEndsTheBuildOfAKilledLadle() {
    Site.Started rebuild = startRebuildThatKeepsWriting();
    List<Long> writers = writers();
    rebuild.process().destroyForcibly();
    rebuild.finish();
    Site.await("the build ends", () -> writers.stream().noneMatch(Running::isAlive));
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
    site.ladle("list").succeeds().says("rolled back an interrupted change to toy/1.0");
    assertTheOldInstallationIsBack();
  }

  @Test
  void recoveryEndsABuildThatOutlivedLadleAndItsWatchdog() {
    Site.Started rebuild = startRebuildThatKeepsWriting();
    List<Long> writers = writers();
    List<ProcessHandle> watchdogs =
        rebuild
            .process()
            .children()
            .filter(
                child ->
                    Site.read(Path.of("/proc/" + child.pid() + "/cmdline"))
                        .contains("ladle-watchdog"))
            .toList();
    assertThat(watchdogs).hasSize(1).allMatch(ProcessHandle::destroyForcibly);
    rebuild.process().destroyForcibly();
    rebuild.finish();
    assertThat(writers).allMatch(Running::isAlive);
    site.ladle("list").succeeds();
    assertThat(writers).noneMatch(Running::isAlive);
    assertTheOldInstallationIsBack();
  }

  @Test
  void otherCommandsLeaveARunningBuildAlone() {
    Site.Started rebuild = startRebuildThatKeepsWriting();
    List<Long> writers = writers();
    site.ladle("list").succeeds().doesNotSay("rolled back");
    assertThat(writers).allMatch(Running::isAlive);
    site.write("go", "");
    rebuild.finish().succeeds();
    assertThat(writers).noneMatch(Running::isAlive);
  }

  @Test
  void aBuildStartedUnderNiceStaysPoliteInItsOwnSession() {
    assumeTrue(Files.exists(Path.of("/proc/self/autogroup")));
    site.add(
        Toy.toy()
            .running(
                "build",
                "for i in $(seq 600); do grep 'nice [1-9]' /proc/self/autogroup && exit; sleep 0.1; done; exit 1"));
    site.ladle("show", "toy").succeeds();
    site.launch(List.of("nice", "-n", "1", Site.CHECKOUT + "/ladle", "install", "--rebuild", "toy"))
        .finish()
        .succeeds();
  }

  /** Three processes write into the prefix: a child, a daemon, and one with no environment. */
  private Site.Started startRebuildThatKeepsWriting() {
    site.write("writer", "echo $$ > $2; while [ -e $0 ]; do echo > $1/stray; sleep 0.02; done");
    site.add(
        Toy.toy()
            .running("build", "echo built >> " + site.root() + "/builds")
            .running(
                "install",
                """
                cd %s
                if [ -e go ]; then touch $1/resumed; exit; fi
                sh writer $1 child & setsid sh writer $1 daemon & env -i sh writer $1 bare &
                while [ -e writer ] && [ ! -e go ]; do sleep 0.02; done
                """
                    .formatted(site.root())));
    site.ladle("show", "toy").succeeds();
    // A test runner in the background of a shell would pass on its ignoring of SIGINT and SIGHUP.
    return site.launch(
        List.of(
            "env", "--default-signal", Site.CHECKOUT + "/ladle", "install", "--rebuild", "toy"));
  }

  private List<Long> writers() {
    return Stream.of("child", "daemon", "bare")
        .map(site.root()::resolve)
        .map(Running::pidIn)
        .toList();
  }

  private void assertTheOldInstallationIsBack() {
    assertThat(site.software("toy/1.0/stray")).doesNotExist();
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
  }
}
