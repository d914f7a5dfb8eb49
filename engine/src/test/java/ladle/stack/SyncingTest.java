package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncingTest extends StackSite {
  @BeforeEach
  void writeTheStack() {
    usualStack();
  }

  @Test
  void itInstallsWhatIsMissingAndThenHasNothingToDo() {
    sync("--dry-run").succeeds().says("install  top/1", "the stack names it", "top/1 needs it");
    assertThat(site.root().resolve("stack.lock")).doesNotExist();
    assertThat(builtBy()).containsExactlyInAnyOrder("tool/1", "lib/1", "top/1", "other/1");
    sync("--locked").succeeds().says("nothing to do");
    assertThat(built()).isEmpty();
  }

  @Test
  void aChangeRebuildsWhatItReachesAndNothingElse() {
    sync().succeeds();
    recipe("lib", "1", "buildDep 'tool/1'\nafter('build') { run 'true' }\n");
    sync("--dry-run")
        .says("its build steps changed", "lib/1 must be rebuilt")
        .doesNotSay("other/1");
    assertThat(builtBy()).containsExactly("lib/1", "top/1");

    recipe("lib", "2", "");
    sync("--dry-run").says("it now needs lib/2");
    assertThat(builtBy()).containsExactly("lib/2", "top/1");
    assertThat(site.software("lib/1")).exists();
  }

  @Test
  void anEditOfAModuleOrOfItsSettingsRebuildsNothing() {
    sync().succeeds();
    recipe("other", "1", "module { setenv 'WORD', 'new' }\n");
    sync("--dry-run").says("module  other/1").doesNotSay("top/1");
    assertThat(builtBy()).isEmpty();
    site.withModule("other/1", "echo $WORD").prints("new");
    stack("specs = ['top', 'other']\nmodule-syntax = 'tcl'");
    assertThat(builtBy()).isEmpty();
    assertThat(site.layout().modules().resolve("top/1")).exists();
  }

  @Test
  void aSpecHasItsOwnOptionsAndLosesThemWithItsLine() {
    stack("specs = [{ spec = 'top', options = { 'lib:fast' = true } }]");
    sync().succeeds();
    site.ladle("list", "lib").says("fast=true");
    stack("specs = ['top']");
    sync("--dry-run").says("its option fast is false, and was true");
    assertThat(builtBy()).containsExactly("lib/1", "top/1");
  }

  @Test
  void aSpecHasItsOwnToolchain() {
    recipe("cc", "1", "after('install') { symlink '/usr/bin/gcc', prefix / 'bin/gcc' }\n");
    stack("specs = ['other', { spec = 'other', toolchain = 'cc/1' }]");
    sync().succeeds();
    site.ladle("list").says("other/1 ", "other/1-cc-1");
  }

  @Test
  void aSyncThatFailedGoesOnWhereItStopped() throws IOException {
    sync().succeeds();
    recipe("lib", "1", "after('build') { run 'true' }\n");
    recipe(
        "top",
        "1",
        "dep 'lib'\nafter('build') { run 'test', '-e', '%s/mended' }\n".formatted(site.root()));
    sync().failedAt("build").says("FAILED in build");
    assertThat(built()).containsExactly("lib/1", "top/1");
    Files.createFile(site.root().resolve("mended"));
    sync().succeeds().says("top/1: resuming from step build");
    assertThat(built()).isEmpty();
  }

  @Test
  void aFailedBuildStartsAgainOnAChangedDependency() {
    recipe(
        "top", "1", "dep 'lib'\nafter('build') { run 'test', '-e', deps['lib'].root / 'new' }\n");
    sync().failedAt("build");
    recipe("lib", "1", "after('install') { write prefix / 'new', '' }\n");
    assertThat(builtBy()).containsExactly("lib/1", "top/1");
  }

  @Test
  void aToolThatIsGoneComesBackOnlyForABuildAndOutdatesNothing() {
    sync().succeeds();
    site.ladle("uninstall", "tool").succeeds();
    assertThat(builtBy()).isEmpty();
    recipe("other", "1", "buildDep 'tool/1'\n");
    assertThat(builtBy()).containsExactly("tool/1", "other/1");
    assertThat(builtBy()).isEmpty();
  }

  @Test
  void pruningAsksFirstAndRemovesWhatOnlyThisStackWanted() {
    sync().succeeds();
    stack("specs = ['other']");
    sync().succeeds().says("--prune would remove 3 installations");
    site.answering("n\n", "sync", "--prune").says("top/1", "nothing will be removed");
    assertThat(site.software("top/1")).exists();
    site.answering("y\n", "sync", "--prune").succeeds();
    site.ladle("list").says("other/1").doesNotSay("top/1", "lib/1", "tool/1");
  }

  @Test
  void pruningSparesWhatAUserOrAnotherStackAskedFor() {
    site.ladle("install", "other").succeeds();
    sync().succeeds();
    site.ladle("install", "tool").succeeds();
    site.write("second.toml", "specs = ['lib']\n");
    sync("second.toml").succeeds();
    stack("specs = []");
    sync("--prune", "--yes").succeeds();
    site.ladle("list").says("other/1", "lib/1", "tool/1").doesNotSay("top/1");
  }

  @Test
  void nothingIsPrunedAfterAFailure() {
    sync().succeeds();
    recipe("lib", "2", "");
    site.write("top.fails", "");
    sync("--prune", "--yes").failedAt("build");
    assertThat(site.software("lib/1")).exists();
  }

  @Test
  void eachTargetHasItsOwnTreeAndOneTableTellsOfAll() {
    stack(
        """
        specs = ['other']
        [targets.small]
        prefix = 'small'
        [targets.big]
        prefix = 'big'
        optimize = 3
        specs = ['tool']
        """);
    assertThat(builtBy("--target", "BIG")).containsExactlyInAnyOrder("other/1", "tool/1");
    String whole = lock();
    site.ladle("list", "--prefix", "big").says("-O3");
    sync().succeeds().says("PACKAGE  small      big\nother/1  installed  -");
    assertThat(lock()).isEqualTo(whole).contains("\"small\"");
    sync("--prefix", "one").says("the targets small and big would share");
    sync("--target", "bgi").says("no target is named 'bgi'", "big");
  }

  @Test
  void targetsThatShareABuildFolderNeverResumeEachOthersBuilds() throws IOException {
    recipe(
        "other",
        "1",
        "before('build') { write 'conf', prefix }\nafter('install') { copy 'conf', prefix / 'conf' }\n");
    stack(
        "specs = ['other']\nbuild-dir = 'scratch'\n[targets.x]\nprefix = 'x'\n[targets.y]\nprefix = 'y'");
    site.write("other.fails", "");
    sync().failedAt("build");
    Files.delete(site.root().resolve("other.fails"));
    sync().succeeds();
    Path installed = site.root().resolve("x/software/other/1");
    assertThat(installed.resolve("conf")).hasContent(installed.toString());
  }

  @Test
  void pruningSparesWhatIsProtectedOrLoadedByAnothersModuleAndTakesTheRest() {
    sync().succeeds();
    site.write("prefix/modules/all/theirs/1.lua", "load(\"other/1\")\n");
    stack("specs = []\nprotect = ['li*']");
    sync("--prune", "--yes").succeeds();
    site.ladle("list").says("other/1", "lib/1").doesNotSay("top/1");
  }
}
