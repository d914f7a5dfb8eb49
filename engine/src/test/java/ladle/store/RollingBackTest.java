package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build that a rebuild replaced can be brought back whole. */
class RollingBackTest extends SiteTest {
  private static Toy build(String word) {
    return Toy.toy()
        .running("install", "echo " + word + " | tee $1/word")
        .with("module { setenv 'WORD', '" + word + "' }");
  }

  private void assertInstalled(String word) {
    site.withModule("toy/1.0", "echo $WORD; cat $EBROOTTOY/word").prints(word, word);
    site.ladle("verify", "--files-only").succeeds();
    site.ladle("log", "toy/1.0").says("echo " + word);
  }

  private List<String> everything() throws IOException {
    Path state = site.layout().state();
    return Stream.of(
            Manifest.of(site.software("toy/1.0")).toString(),
            Manifest.of(site.prefix().resolve("modules")).toString(),
            Site.read(state.resolve("receipts/toy@1.0.json")),
            Site.read(state.resolve("manifests/toy@1.0.json")))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "off"})
  void aRollbackBringsBackFilesReceiptAndModulesAndASecondUndoesIt(String sandbox)
      throws IOException {
    site.with("LADLE_SANDBOX", sandbox).with("LADLE_READ_ONLY", "true");
    String[] tcl = {"module", "toy", "--module-syntax=tcl", "--modules-dir=prefix/modules/tcl"};
    site.install(build("first")).succeeds();
    site.ladle(tcl).succeeds();
    List<String> first = everything();
    site.install(build("second"), "--rebuild").succeeds();
    site.ladle(tcl).succeeds();
    List<String> second = everything();

    site.ladle("rollback", "toy", "--dry-run").says("would roll toy/1.0 back");
    assertThat(everything()).isEqualTo(second);
    site.ladle("rollback", "toy").succeeds().says("rolled toy/1.0 back").doesNotSay("warning");
    assertThat(everything()).isEqualTo(first);
    assertInstalled("first");
    site.ladle("outdated").says("its build steps changed");
    site.ladle("rollback", "toy").succeeds();
    assertThat(everything()).isEqualTo(second);
    assertInstalled("second");
  }

  @Test
  void theSettingSaysHowManyAreKeptAndUninstallRemovesThem() {
    site.with("LADLE_ROLLBACKS", "2").install(build("a")).succeeds();
    site.ladle("rollback", "toy").fails().says("no earlier build of toy/1.0 is kept");
    List.of("b", "c", "d").forEach(word -> site.install(build(word), "--rebuild").succeeds());
    assertThat(site.ladle("list").out()).containsPattern("\\(2 kept builds, [\\d.]+ kB\\)");
    assertThat(site.ladle("rollback", "--list").out().lines()).hasSize(2);
    site.ladle("rollback", "toy", "--to", "3").isRefused();
    site.ladle("rollback", "toy", "--to", "2").succeeds();
    assertInstalled("b");
    site.install(build("e"), "--rebuild", "--rollbacks=0").succeeds();
    assertThat(site.software("toy").toFile().list()).containsExactly("1.0");
    site.install(build("f"), "--rebuild").succeeds();
    site.shell("module -t avail 2>&1 | grep -c toy/.").prints("1");
    site.ladle("uninstall", "toy").succeeds();
    site.shell("find prefix -path '*toy*' ! -path '*/sources/*' ! -path '*/locks/*'").prints();
  }

  @Test
  void aFailedRebuildOrOneOfABrokenInstallationDoesNotCostTheKeptBuild() throws IOException {
    site.install(build("good")).succeeds();
    site.write("prefix/state/manifests/toy@1.0.json", "{");
    site.install(build("bad"), "--rebuild").succeeds();
    site.install(build("worse").failingAt("install"), "--rebuild").fails();
    Deletion.tree(site.software("toy/1.0"));
    site.install(build("other"), "--rebuild").succeeds();
    site.write("prefix/state/receipts/toy@1.0.json", "{");
    site.ladle("rollback", "toy").succeeds().says("will not be kept");
    assertInstalled("good");
  }

  @Test
  void aBuildWhoseDependencyIsGoneIsNotBroughtBack() {
    Toy base = Toy.named("base");
    site.add(base);
    site.install(build("first").dependingOn(base)).succeeds();
    site.install(build("second"), "--rebuild").succeeds();
    site.ladle("uninstall", "base").succeeds();
    site.ladle("rollback", "toy").fails().says("needs what is gone: base/1.0");
    assertInstalled("second");
  }

  @Test
  void damagedOrNewerRecordsOfAKeptBuildChangeNothing() throws IOException {
    site.install(build("first")).succeeds();
    site.install(build("second"), "--rebuild").succeeds();
    Path index = site.layout().state().resolve("kept/toy@1.0.json");
    Files.writeString(index, Site.read(index).replace("\"format\":1", "\"format\":9"));
    site.ladle("rollback", "toy").isRefused().says("a newer Ladle");
    Files.writeString(index, "{");
    site.ladle("list").succeeds().says("kept/toy@1.0.json", "ladle gc");
    site.ladle("rollback", "toy").fails().says("kept/toy@1.0.json");
    assertInstalled("second");
    site.install(build("third"), "--rebuild").succeeds();
    assertThat(site.software("toy").toFile().list()).hasSize(2);
    site.ladle("rollback", "toy").succeeds();
    assertInstalled("second");
  }

  @Test
  void aKeptBuildIsAsPrivateAsItsInstallationWas() {
    String group = site.shell("id -gn").out().strip();
    String policy =
        "--policy=" + site.write("policy.groovy", "restrict 'toy', group: '" + group + "'");
    String readable =
        "find prefix ! -perm -o+r -prune -o -type f -exec grep -l secret- {} + || true";
    site.with("LADLE_ROLLBACKS", "3").install(build("secret-1")).succeeds();
    site.install(build("secret-2"), "--rebuild").succeeds();
    site.install(build("secret-3"), "--rebuild", policy).succeeds();
    site.shell(readable).prints();
    site.install(build("open"), "--rebuild").succeeds();
    site.shell(readable).prints();
    site.ladle("rollback", "toy", "--to", "3").succeeds();
    site.shell(readable).prints();
    site.ladle("list").says("restricted to " + group);
    site.ladle("verify", "--files-only").succeeds();
    assertThat(site.software("toy/1.0/word")).hasContent("secret-1");
    site.ladle("rollback", "toy").succeeds();
    site.shell(readable).prints();
    site.shell("find prefix/software/toy/1.0 prefix/modules ! -perm -o+r").prints();
    site.ladle("list").doesNotSay("restricted");
  }

  @Test
  void aCopyOfTheTreeCannotRollTheOriginalBack() {
    site.install(build("first")).succeeds();
    site.install(build("second"), "--rebuild").succeeds();
    site.shell("cp -a prefix copy").succeeds();
    site.ladle("rollback", "toy", "--prefix", "copy").says("is installed in");
    assertInstalled("second");
  }
}
