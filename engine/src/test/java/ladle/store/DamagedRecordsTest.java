package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ladle's own files are cut short, overwritten, or come from a later release. */
class DamagedRecordsTest extends SiteTest {
  @BeforeEach
  void install() {
    site.with("LADLE_SANDBOX", "off").install(Toy.toy()).succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate -s 0", "truncate -s 200", "echo '{}' >", "printf '\\377\\0' >"})
  void aDamagedReceiptIsNamedAndARebuildMendsIt(String damage) {
    site.shell(damage + " prefix/state/receipts/toy@1.0.json").succeeds();
    site.ladle("verify", "toy").fails().says("receipts/toy@1.0.json", "install --rebuild toy/1.0");
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
    site.ladle("install", "--rebuild", "toy/1.0").succeeds();
    site.ladle("verify", "toy").succeeds();
  }

  @Test
  void anInstallationWithADamagedReceiptCanBeUninstalled() {
    site.write("prefix/state/receipts/toy@1.0.json", "{");
    site.ladle("uninstall", "toy/1.0").succeeds();
    assertThat(site.layout().software()).isEmptyDirectory();
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
  }

  @Test
  void aDamagedListOfOwnedFilesIsMendedAsTheMessageSays() {
    site.write("prefix/state/owned/toy@1.0.json", "{");
    site.ladle("uninstall", "toy/1.0").fails().says("owned/toy@1.0.json", "remove that file");
    site.shell("rm prefix/state/owned/*").succeeds();
    site.ladle("uninstall", "toy/1.0").succeeds();
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate -s 0", "truncate -s 100", "shred"})
  void aDamagedEvaluationCacheIsMadeAgain(String damage) {
    site.shell("find home/.cache/ladle -type f -print -exec " + damage + " {} + | grep .")
        .succeeds();
    site.ladle("install", "--rebuild", "toy").succeeds();
  }

  @Test
  void aJournalsTornLastLineIsIgnored() throws IOException {
    assertThat(new Faults(site).killAt("rename", 4, "uninstall", "toy/1.0")).isTrue();
    Files.writeString(
        site.layout().state().resolve("journals/toy@1.0.json"),
        "{\"format\":1,\"committed\":true",
        StandardOpenOption.APPEND);
    site.ladle("verify", "toy").succeeds().says("rolled back");
  }

  @Test
  void whatADamagedReceiptMayNeedIsNotUninstalled() {
    site.install(Toy.named("lone")).succeeds();
    site.install(Toy.named("app").dependingOn(Toy.toy())).succeeds();
    site.write("prefix/state/receipts/app@1.0.json", "{\"format\": 1, \"bui");
    site.ladle("uninstall", "toy").fails().says("app/1.0 may need toy/1.0", "--force");
    site.ladle("uninstall", "toy", "--dependents").fails().says("app/1.0 may need toy/1.0");
    site.ladle("why", "toy").succeeds().says("app/1.0  (perhaps");
    site.ladle("outdated").succeeds().says("ladle install --rebuild app/1.0");
    site.withModule("app/1.0", "toy").prints("toy 1.0");
    site.ladle("uninstall", "lone").succeeds();
    site.ladle("uninstall", "toy", "app").succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rm", "cp prefix/state/receipts/toy@1.0.json"})
  void whatAnInstallationLoadsStaysWhenItsReceiptIsDeletedOrAnothers(String damage) {
    site.install(Toy.named("app").dependingOn(Toy.toy())).succeeds();
    site.shell(damage + " prefix/state/receipts/app@1.0.json").succeeds();
    site.ladle("uninstall", "toy").fails().says("app/1.0 may need toy/1.0");
    site.ladle("doctor").fails().says("receipt of", "ladle install --rebuild app/1.0");
    site.ladle("install", "--rebuild", "app/1.0").succeeds();
    site.ladle("doctor").succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {"truncate -s 0", "truncate -s 50", "truncate -s -9", "echo x >>", "rm"})
  void aRebuildWhoseJournalIsDamagedIsLeftAloneAndTheGoodCopyIsNamed(String damage) {
    // The copy is the tree as a kill in the install step leaves it.
    String copy = "echo broken > $1/bin/toy; cd " + site.root() + "; cp -a prefix killed; exit 1";
    site.install(Toy.toy().running("install", copy), "--rebuild").fails();
    site.shell("rm -r prefix; mv killed prefix; " + damage + " prefix/state/journals/*").succeeds();
    site.shell("mkdir prefix/software/toy/.1.0.0123456789abcdef.old~").succeeds();
    for (String command : List.of("install toy", "uninstall toy", "module --all", "verify")) {
      site.ladle(command.split(" "))
          .fails()
          .says("the good copy of " + site.software("toy/1.0") + " is ")
          .doesNotSay("rolled back an", "0123456789abcdef");
    }
    followTheAdviceOf(site.ladle("install", "toy"));
  }

  @Test
  void anUninstallWhoseJournalIsEmptyIsNotCalledRolledBack() {
    assertThat(new Faults(site).killAt("rename", 4, "uninstall", "toy/1.0")).isTrue();
    site.write("prefix/state/journals/toy@1.0.json", "");
    site.ladle("list").says("the good copy of").doesNotSay("rolled back an");
    followTheAdviceOf(site.ladle("install", "toy").fails());
  }

  @Test
  void aRebuildWhoseJournalLostItsCommitIsNotUndoneUnderItsNewReceipt() {
    Faults faults = new Faults(site);
    // The snapshot takes two renames, the log one, setting aside two; then three records appear.
    assertThat(faults.killAt("rename", 9, "install", "--rebuild", "toy")).isTrue();
    site.shell("tail -1 prefix/state/journals/* | grep 'committed.:true'").succeeds();
    site.shell("sed -i '$d' prefix/state/journals/*").succeeds();
    site.ladle("list").says("the good copy of").doesNotSay("rolled back an");
  }

  @Test
  void aTreeThatWasCopiedDuringAnInstallDoesNotRollBackTheOriginal() {
    site.install(Toy.named("new").running("install", "cd " + site.root() + "; cp -a prefix copy"))
        .succeeds();
    site.ladle("list", "--prefix", "copy").says("another tree").doesNotSay("rolled back an");
    site.ladle("verify", "new").succeeds();
  }

  @Test
  void aFirstInstallWhoseJournalLostItsCommitIsNotRemoved() {
    String save = "cd " + site.root() + "; cp -a prefix/state/journals saved";
    site.install(Toy.named("new").running("install", save)).succeeds();
    site.shell("cp saved/* prefix/state/journals").succeeds();
    site.ladle("install", "new").fails().says("is cut short", "rm -f");
    site.shell("rm prefix/state/journals/*").succeeds();
    site.ladle("verify", "new").succeeds();
  }

  private void followTheAdviceOf(Result refusal) {
    String advice = refusal.err().substring(refusal.err().lastIndexOf("fix:") + "fix:".length());
    site.shell(advice.substring(0, advice.indexOf("ladle verify")) + "true").succeeds();
    site.ladle("verify", "toy").succeeds();
    site.withModule("toy/1.0", "toy").prints("toy 1.0");
  }

  @Test
  void aNewerFormatIsRefusedAndNothingIsChanged() throws IOException {
    site.write("prefix/state/format", "2\n");
    Manifest before = Manifest.of(site.prefix());
    for (String command :
        List.of("list", "install --rebuild toy", "uninstall toy/1.0", "module --all")) {
      site.ladle(command.split(" ")).isRefused().says("newer Ladle", "its format is 2");
    }
    assertThat(Manifest.of(site.prefix())).isEqualTo(before);
  }

  @Test
  void aNewerReceiptIsNotTakenForADamagedOne() {
    site.write("prefix/state/receipts/toy@1.0.json", "{\"format\":2,\"unheardOf\":true}");
    site.ladle("verify", "toy").says("newer Ladle").doesNotSay("damaged");
  }
}
