package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Someone deletes an installation's folder, or moves the tree, without Ladle. */
class ChangedByHandTest extends SiteTest {
  @BeforeEach
  void installChain() {
    Scripts.installChain(site);
  }

  @ParameterizedTest
  @CsvSource({"base,is gone", "base/1,is gone", "base/1/*,was emptied"})
  void aDeletedFolderIsNamedByEveryCommandThatReliesOnIt(String deleted, String how) {
    Scripts.recipe(site, "new/1", "buildDep 'lib/1'");
    site.shell("rm -r prefix/software/" + deleted).succeeds();
    String fault = "base/1's folder " + site.software("base/1") + " " + how;
    for (String command :
        List.of("install base", "install app", "install new", "install --rebuild app", "verify")) {
      site.ladle(command.split(" ")).fails().says(fault, "ladle install --rebuild base/1");
    }
    site.ladle("doctor", "app").fails().says(fault);
    site.ladle("doctor").fails().says(fault);
    for (String command :
        List.of(
            "list", "list --json", "plan app", "install --dry-run new", "why base", "outdated")) {
      site.ladle(command.split(" ")).succeeds().says(fault);
    }
    site.ladle("module", "--all").succeeds().says(fault);
    site.ladle("install", "--rebuild", "base/1").succeeds();
    site.ladle("install", "new").succeeds();
    site.ladle("verify").succeeds();
  }

  @Test
  void doctorNamesALostModuleAndADependencyThatWasRemovedWithItsRecords() {
    site.shell("cd prefix; rm -r software/base state/*/base@* modules/all/{base,app}").succeeds();
    site.ladle("doctor").fails().says("lib/1 needs base/1, which is gone", "app/1 has no module");
    site.ladle("list").succeeds().says("BROKEN: lib/1 needs base/1");
    site.ladle("install", "app").succeeds();
    site.ladle("doctor").succeeds();
  }

  @Test
  void aToolThatOnlyBuiltAnInstallationMayBeGone() {
    Scripts.install(site, "doc/1", "buildDep 'app/1'");
    site.shell("rm -r prefix/software/app").succeeds();
    site.ladle("install", "doc").succeeds().doesNotSay("app/1");
    site.ladle("uninstall", "app").succeeds();
  }

  @Test
  void anEditedModuleIsNotWorkedOutFromAFolderThatIsGone() {
    Scripts.recipe(site, "base/1", "module { setenv 'NOTE', 'new' }");
    site.shell("mv prefix/software/base away").succeeds();
    site.ladle("module", "base").fails().says("is gone");
    site.shell("mv away prefix/software/base").succeeds();
    site.ladle("module", "base").succeeds();
    site.withModule("base/1", "base; echo $NOTE").prints("base 1", "new");
  }

  @Test
  void aMovedTreeIsNamedAndWorksAgainThroughALink() {
    site.shell("mv prefix moved").succeeds();
    site.with("LADLE_PREFIX", site.root() + "/moved");
    String fault = "app/1 was moved from " + site.software("app/1");
    for (String command : List.of("install app", "uninstall app", "verify app")) {
      site.ladle(command.split(" ")).fails().says(fault, "symbolic link");
    }
    site.ladle("list").succeeds().says(fault);
    site.shell("ln -s moved prefix").succeeds();
    site.ladle("install", "app").succeeds();
    site.ladle("verify").succeeds();
  }

  @Test
  void uninstallingFromAMovedTreeRemovesTheModuleThatMovedWithIt() {
    site.shell("mv prefix moved; rm -r moved/software/app").succeeds();
    site.with("LADLE_PREFIX", site.root() + "/moved").ladle("uninstall", "app").succeeds();
    site.shell("ls moved/modules/all").prints("base", "lib");
  }

  @Test
  void aMovedTreeCanBeBuiltAnewAsTheMessageSays() {
    site.shell("mv prefix moved").succeeds();
    site.with("LADLE_PREFIX", site.root() + "/moved");
    site.ladle("install", "--rebuild", "base").fails().says("delete the moved folder");
    site.shell("rm -r moved/software").succeeds();
    site.ladle("install", "--rebuild", "base", "lib", "app").succeeds();
    site.ladle("verify").succeeds();
    assertThat(site.prefix()).doesNotExist();
  }
}
