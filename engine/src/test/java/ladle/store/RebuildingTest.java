package ladle.store;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import ladle.fs.Deletion;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A working installation survives whatever its successor's build does, even in its place. */
class RebuildingTest extends SiteTest {
  private final Toy toy = Toy.toy();

  @BeforeEach
  void buildInPlace() {
    site.with("LADLE_SANDBOX", "off");
  }

  @ParameterizedTest
  @ValueSource(strings = {"build", "install"})
  void aFailedRebuildLeavesTheInstallationAndItsModulesInEveryTree(String step) throws IOException {
    site.install(toy).succeeds();
    site.ladle("module", "toy", "--module-syntax", "tcl", "--modules-dir", "prefix/modules/tcl")
        .succeeds();
    Manifest modules = Manifest.of(site.prefix().resolve("modules"));
    Manifest software = Manifest.of(site.layout().software());
    site.install(toy.failingAt(step), "--rebuild").failedAt(step);
    assertThat(Manifest.of(site.prefix().resolve("modules"))).isEqualTo(modules);
    assertThat(Manifest.of(site.layout().software())).isEqualTo(software);
    assertThat(site.layout().state().resolve("logs/toy/1.0.log.installed"))
        .content()
        .doesNotContain("the toy broke");
  }

  @Test
  void theOldInstallationLoadsWhileItsSuccessorCompilesAndNotWhileItInstalls() {
    site.install(toy.running("install", "touch $1/old")).succeeds();
    Path module = site.moduleFile("toy/1.0");
    site.install(
            toy.running("build", "test -f " + module + " && " + site.software("toy/1.0/bin/toy"))
                .running("install", "test ! -e " + module),
            "--rebuild",
            "--rollbacks=0")
        .succeeds();
    assertThat(site.software("toy/1.0/old")).doesNotExist();
    assertThat(site.software("toy").toFile().list()).containsExactly("1.0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"rm -r %s", "echo broken > %s/bin/toy", "echo broken > %s/bin/toy; exit 1"})
  void aStepThatWritesInThePrefixUnannouncedDoesNotCostTheInstallation(String script) {
    site.install(toy).succeeds();
    site.install(toy.running("build", script.formatted(site.software("toy/1.0"))), "--rebuild")
        .fails();
    site.ladle("verify", "toy").succeeds();
  }

  @Test
  void aRecipeThatAlwaysWritesEarlyCanBeRebuilt() {
    Toy early = toy.running("build", "mkdir -p " + site.software("toy/1.0/early") + "/$$");
    site.install(early).succeeds();
    site.install(early, "--rebuild").succeeds();
    assertThat(site.software("toy/1.0/early").toFile().list()).hasSize(1);
  }

  @Test
  void aRecipeThatBeginsToWriteEarlyIsRebuiltOnTheSecondTry() {
    site.install(toy).succeeds();
    Toy early = toy.running("build", "touch " + site.software("toy/1.0/early"));
    site.install(early, "--rebuild")
        .fails()
        .says("early changed before the step that installs", "run the command again");
    site.install(early, "--rebuild", "--resume").succeeds();
    assertThat(site.software("toy/1.0/early")).exists();
  }

  @Test
  void aBuildWhosePartialPrefixIsGoneStartsAgain() throws IOException {
    site.install(toy.failingAt("install")).failedAt("install");
    Deletion.tree(site.layout().build().resolve("toy/1.0/.ladle-partial-prefix"));
    site.install(toy, "--resume").succeeds();
  }

  @Test
  void aPrefixThatLadleDidNotFillIsNeitherBuiltIntoNorRemoved() {
    Path theirs = site.write("prefix/software/toy/1.0/bin/toy", "#!/bin/sh\necho toy 1.0\n");
    assertThat(theirs.toFile().setExecutable(true)).isTrue();
    site.install(toy).fails().says("Ladle did not install", "--module-only");
    site.install(toy, "--module-only").succeeds();
    site.install(toy, "--rebuild").fails().says("Ladle did not install");
    site.ladle("uninstall", "toy/1.0").succeeds();
    assertThat(theirs).hasContent("#!/bin/sh\necho toy 1.0");
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
  }

  @Test
  void aCopyOfTheTreeCannotRemoveTheOriginal() {
    site.install(toy).succeeds();
    site.shell("cp -a prefix copy; ln -s prefix alias").succeeds();
    site.ladle("uninstall", "toy/1.0", "--prefix", "copy")
        .says("is installed in " + site.software("toy/1.0"));
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
    site.ladle("uninstall", "toy/1.0", "--prefix", "alias").succeeds();
    assertThat(site.software("toy")).doesNotExist();
  }

  @Test
  void aRebuildDoesNotChangeWhatWasRequested() {
    site.add(toy);
    site.install(Toy.named("app").dependingOn(toy)).succeeds();
    site.ladle("install", "--rebuild", "toy", "app").succeeds();
    site.ladle("list", "--explicit").says("app/1.0").doesNotSay("toy/1.0");
  }

  @Test
  @Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anInstallationMayHoldFifosSocketsAndDevices() {
    Toy special =
        toy.running(
            "install",
            """
            cd $1; mkfifo pipe bin/pipe; [ $(id -u) != 0 ] || mknod null c 1 3 || true
            python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind("socket")'
            """);
    site.install(special).succeeds();
    site.install(special.running("build", "touch " + site.software("toy/1.0/pipe")), "--rebuild")
        .succeeds();
    site.install(toy.running("build", "rm -r " + site.software("toy/1.0")), "--rebuild").fails();
    site.shell("cd prefix/software/toy/1.0; test -p pipe; test -S socket").succeeds();
    site.ladle("verify").succeeds();
    site.shell("cd prefix/software/toy/1.0; rm socket; mv pipe bin/toy").succeeds();
    site.ladle("verify", "--files-only").fails().says("missing: socket", "changed: bin/toy");
    site.ladle("uninstall", "toy").succeeds();
    assertThat(site.layout().software()).isEmptyDirectory();
  }

  @Test
  void anOldCopyThatTheFirstReleaseCouldNotDeleteGoesWithTheNextRebuild() {
    site.install(toy).succeeds();
    site.write("prefix/software/toy/.1.0.0123456789abcdef.old~/bin/toy", "");
    site.ladle("list").succeeds().doesNotSay("BROKEN");
    site.install(toy, "--rebuild", "--rollbacks=0").succeeds();
    assertThat(site.software("toy").toFile().list()).containsExactly("1.0");
  }
}
