package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ladle.testing.Running;
import ladle.testing.SandboxHost;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users keep the old software until the new one has passed its checks. */
class StagingTest extends SiteTest {
  private static final String[] REBUILD = {"install", "--rebuild", "toy"};

  @BeforeEach
  void installTheOldBuild() {
    site = SandboxHost.BWRAP.siteIn(site.root());
    site.install(build("old", "cp /bin/sleep $1/bin/doze")).succeeds();
  }

  private static Toy build(String word, String more) {
    return Toy.toy().running("install", "echo " + word + " > $1/word; " + more);
  }

  @Test
  void aUserGetsTheOldSoftwareOrTheNewAllThroughAFailedAKilledAndAGoodRebuild() throws IOException {
    Path seen = site.write("seen", "");
    Site.Started loop =
        site.launch(
            List.of(
                "bash",
                "-c",
                """
                source /usr/share/lmod/lmod/init/bash; export MODULEPATH=$PWD/prefix/modules/all
                while [ -e seen ]; do
                  (module load toy/1.0 && toy >/dev/null && cat $EBROOTTOY/word) >> seen || echo failed >> seen
                  [ -e stop ] && exit
                done
                """));
    Process running =
        site.launch(List.of(site.software("toy/1.0/bin/doze").toString(), "600")).process();
    try {
      Manifest software = Manifest.of(site.software("toy/1.0"));
      Manifest modules = Manifest.of(site.layout().modules());

      Site.Started failing = halfInstalled("false", seen);
      site.write("go", "");
      failing.finish().failedAt("install");
      Site.Started killed = halfInstalled("true", seen);
      killed.process().destroyForcibly();
      killed.finish();
      awaitAnotherRound(seen);
      assertThat(Manifest.of(site.software("toy/1.0"))).isEqualTo(software);
      assertThat(Manifest.of(site.layout().modules())).isEqualTo(modules);

      Site.Started good = halfInstalled("true", seen);
      assertThat(Site.read(seen).lines()).containsOnly("old");
      site.write("go", "");
      good.finish().succeeds();
      awaitAnotherRound(seen);
      assertThat(Site.read(seen)).matches("(old\n)+(failed\n)?(new\n)+");
      assertThat(running.isAlive()).isTrue();
    } finally {
      running.destroy();
      site.write("stop", "");
      site.write("go", "");
      loop.finish();
    }
  }

  /** Starts a rebuild, and returns once the user has had a turn in the middle of its install. */
  private Site.Started halfInstalled(String end, Path seen) throws IOException {
    Files.deleteIfExists(site.root().resolve("go"));
    Files.deleteIfExists(site.root().resolve("pid"));
    String wait =
        "cd %s; echo $$ > pid; until [ -e go ]; do sleep 0.02; done; ".formatted(site.root());
    site.add(build("new", wait + end));
    site.ladle("show", "toy").succeeds();
    Site.Started rebuild = site.start(REBUILD);
    Running.pidIn(site.root().resolve("pid"));
    awaitAnotherRound(seen);
    return rebuild;
  }

  private static void awaitAnotherRound(Path seen) {
    long rounds = Site.read(seen).lines().count();
    Site.await("the user runs it", () -> Site.read(seen).lines().count() > rounds + 1);
  }

  @Test
  void aBuildThatFailedInAStageIsResumedInPlaceAndTheOtherWayRound() {
    String gates =
        "step('one') { run 'test', '-e', '%1$s/1' }\nstep('two') { run 'test', '-e', '%1$s/2' }";
    Toy gated = build("new", "true").with(gates.formatted(site.root()));
    site.install(gated, "--rebuild").failedAt("one");
    site.write("1", "");
    site.install(gated, "--rebuild", "--resume", "--sandbox=off").failedAt("two").says("resuming");
    site.write("2", "");
    site.install(gated, "--rebuild", "--resume").succeeds().says("resuming from step two");
    assertThat(site.software("toy/1.0/word")).hasContent("new");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 4})
  void aCommitWhoseNewFolderWasDeletedBeforeTheRecoveryIsTakenBack(int rename) {
    site.with("LADLE_ROLLBACKS", "0");
    site.add(build("new", "true"));
    site.ladle("show", "toy").succeeds();
    // The log is renamed, the build leaves its stage, and the old folder makes way.
    assertThat(new Faults(site).killAt("rename", rename, REBUILD)).isTrue();
    site.shell(
            "grep 'committed.:true' prefix/state/journals/*; rm -r prefix/software/toy/.*.partial~")
        .succeeds();
    site.ladle("verify").succeeds().says("rolled back");
    assertThat(site.software("toy/1.0/word")).hasContent("old");
  }

  @Test
  void whatSomeoneElsePutsInThePrefixDuringABuildOrBeforeItsRecoveryIsLeftAlone() {
    String wait =
        "cd %s; echo $$ > pid; until [ -e go ]; do sleep 0.02; done".formatted(site.root());
    site.add(Toy.named("new").running("install", wait));
    site.ladle("show", "new").succeeds();
    Site.Started install = site.start("install", "new");
    Running.pidIn(site.root().resolve("pid"));
    Path theirs = site.write("prefix/software/new/1.0/theirs", "");
    site.write("go", "");
    install.finish().fails().says("software that Ladle did not install");
    assertThat(theirs).exists();

    site.shell("rm -r prefix/software/new").succeeds();
    assertThat(new Faults(site).killAt("rename", 2, "install", "new")).isTrue();
    site.shell("tail -1 prefix/state/journals/* | grep 'committed.:true'").succeeds();
    site.write("prefix/software/new/1.0/theirs", "");
    site.ladle("list").says("rolled back");
    assertThat(site.software("new/1.0").toFile().list()).containsExactly("theirs");
  }

  @Test
  void theStageOfAJournalThatIsLostGoesWithTheNextRebuild() {
    assertThat(new Faults(site).killAt("step", 4, REBUILD)).isTrue();
    site.shell("rm prefix/state/journals/*; ls -d prefix/software/toy/.*.stage~").succeeds();
    site.ladle("verify").succeeds();
    site.ladle("install", "--rebuild", "--rollbacks=0", "toy").succeeds();
    assertThat(site.software("toy").toFile().list()).containsExactly("1.0");
  }
}
