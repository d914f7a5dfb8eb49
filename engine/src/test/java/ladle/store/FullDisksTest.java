package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parts of the tree lie on small file systems of their own. Only root can mount them. */
class FullDisksTest extends SiteTest {
  private final Toy toy = Toy.toy();
  private Path disk;

  @AfterEach
  void unmount() {
    site.launch(List.of("umount", "--lazy", disk.toString())).finish();
  }

  @ParameterizedTest
  @CsvSource({"prefix,install,$1/big", "prefix/software,install,$1/big", "prefix/build,build,big"})
  void aBuildThatFillsTheDiskSaysSoAndGivesTheSpaceBack(String folder, String step, String file) {
    mount(folder);
    site.install(toy).succeeds();
    site.install(toy.running(step, "cat /dev/zero > " + file), "--rebuild")
        .failedAt(step)
        .says("No space left on device");
    assertThat(disk.toFile().getUsableSpace()).isGreaterThan(3_000_000);
    site.ladle("verify", "toy").succeeds();
    site.install(toy, "--rebuild", "--resume").succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"prefix", "prefix/state", "prefix/modules"})
  void aDiskThatSomeoneElseFillsBeforeTheCommitLeavesTheOldInstallation(String folder) {
    mount(folder);
    site.install(toy).succeeds();
    // In a sandbox, the check could not write there.
    site.with("LADLE_SANDBOX", "off");
    String fill = "check { run 'sh', '-c', 'cat /dev/zero > " + disk + "/filler 2>&-; true' }";
    site.install(toy.running("install", "touch $1/new").with(fill), "--rebuild")
        .fails()
        .says("No space left on device");
    assertThat(site.software("toy/1.0/new")).doesNotExist();
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
    site.ladle("verify", "toy").succeeds();
  }

  @Test
  void uninstallingMakesRoomOnAFullDisk() {
    mount("prefix");
    site.install(toy).succeeds();
    site.shell("cat /dev/zero > prefix/filler").fails();
    site.ladle("uninstall", "toy/1.0").succeeds();
    assertThat(disk.toFile().getUsableSpace()).isPositive();
  }

  @Test
  void aFullEvaluationCacheOnlyCostsTime() {
    mount("home");
    site.shell("cat /dev/zero > home/filler").fails();
    site.install(toy).succeeds();
  }

  @Test
  void aPartialPrefixIsKeptAndResumedOnAnotherFileSystem() {
    mount("prefix/build");
    String script = "ln -s toy $1/bin/link; chmod 555 $1/bin";
    String gate = "step('last') { run 'test', '-e', '" + site.root() + "/go' }";
    Toy gated = toy.running("install", script).with(gate);
    site.install(gated).failedAt("last");
    assertThat(site.software("toy")).doesNotExist();
    site.write("go", "");
    site.install(gated, "--resume").succeeds().says("resuming from step last");
    assertThat(site.software("toy/1.0/bin/link")).isSymbolicLink().isExecutable();
  }

  private void mount(String folder) {
    disk = site.root().resolve(folder);
    assumeTrue(
        site.shell("mkdir -p " + disk + "; mount -t tmpfs -o size=4m tmpfs " + disk).exitCode()
            == 0,
        "this user cannot mount a tmpfs");
  }
}
