package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KnowingTheStackTest extends SiteTest {

  @BeforeEach
  void installChain() {

    Scripts.installChain(site);
  }

  @Test
  void listAndWhyTellWhatIsThereAndWhoNeedsIt() {
    Scripts.install(site, "doc/1", "buildDep 'base/1'");

    assertThat(Scripts.each(site.ladle("list", "--json"), "installed", "module"))
        .containsExactly("app/1", "base/1", "doc/1", "lib/1");
    site.ladle("list", "--explicit").succeeds().says("app/1", "doc/1").doesNotSay("base/1");
    site.ladle("why", "BASE")
        .prints(
            "base/1 is needed by",
            "  doc/1  (only to build)  (requested)",
            "  lib/1",
            "    app/1  (requested)");
    site.ladle("why", "app").prints("app/1 was requested, and is not needed by anything else");
    site.ladle("why", "bse").fails().says("did you mean 'base'?");
  }

  @Test
  void outdatedNamesWhatMustBeRebuiltInOrderUntilItIs() {
    site.ladle("outdated").prints("everything is up to date");
    Scripts.recipe(site, "base/1", "// Only a comment.", "about 'And a description'");
    site.ladle("outdated").succeeds().says("nothing needs a rebuild", "ladle module base/1");

    Scripts.recipe(site, "base/1", "step('more') { mkdir prefix / 'share' }");
    assertThat(Scripts.each(site.ladle("outdated", "--json"), "rebuild", "module"))
        .containsExactly("base/1", "lib/1", "app/1");

    site.ladle("install", "--rebuild", "base").succeeds();
    Result rest =
        site.ladle("outdated").succeeds().says("base/1 was rebuilt", "lib/1 must be rebuilt");
    rest.out()
        .lines()
        .filter(line -> line.startsWith("  ladle "))
        .forEach(line -> site.ladle(line.substring("  ladle ".length()).split(" ")).succeeds());
    site.ladle("outdated").prints("everything is up to date");
  }

  @Test
  void anEditedPatchOutdatesButANewUrlDoesNot() throws IOException {
    String patch = "--- /dev/null\n+++ b/note\n@@ -0,0 +1 @@\n+one\n";
    site.write("recipes/note.patch", patch);
    Path recipe = site.add(Toy.toy().with("patch 'note.patch'"));
    site.ladle("install", "toy").succeeds();

    Files.writeString(recipe, Site.read(recipe).replace("example.org", "example.net"));
    site.ladle("outdated").prints("everything is up to date");
    site.write("recipes/note.patch", patch.replace("one", "two"));
    site.ladle("outdated").succeeds().says("toy/1.0  note.patch changed");
    site.ladle("outdated", "app").prints("everything is up to date");
  }

  @Test
  void verifyFindsChangedMissingAndAddedFilesAndRunsTheChecksAgain() throws IOException {
    site.write("prefix/software/app/1/bin/__pycache__/a.pyc", "");
    site.ladle("verify", "--module-syntax", "tcl", "--naming", "hierarchical")
        .succeeds()
        .says("3 installations verified");

    site.write("prefix/software/app/1/bin/app", "#!/bin/sh\necho other\n");
    site.write("prefix/software/app/1/bin/stray", "");
    Files.delete(site.software("lib/1").resolve("bin/lib"));
    Files.delete(site.moduleFile("base/1"));

    site.ladle("verify")
        .fails()
        .says(
            "changed: bin/app",
            "added: bin/stray",
            "check failed",
            "missing: bin/lib",
            "no module",
            "3 with problems");
    site.ladle("verify", "app", "--files-only").fails().doesNotSay("check failed", "lib/1");
  }

  @Test
  void verifyFindsALibraryThatNoLongerResolves() throws IOException {
    Scripts.install(
        site,
        "shared/1",
        "step('library') { mkdir prefix / 'lib'; run cc, '-shared', '-xc', '-', '-o', prefix / 'lib/libshared.so', stdin: 'int f(void) { return 0; }' }");
    Scripts.install(
        site,
        "user/1",
        "dep 'shared/1'",
        "step('program') { run cc, '-xc', '-', '-lshared', '-o', prefix / 'bin/linked', stdin: 'int f(void); int main(void) { return f(); }' }");
    site.write("x.c", "int f(void); int main(void) { return f(); }");
    site.withModule("user", "gcc x.c -lshared && ./a.out").succeeds();

    Files.delete(site.software("shared/1").resolve("lib/libshared.so"));

    site.ladle("verify", "user").fails().says("libshared.so");
  }

  @Test
  void uninstallRefusesWhileOthersDependOnItAndNamesThem() {
    site.ladle("uninstall", "base")
        .fails()
        .says("lib/1 needs base/1", "app/1 needs lib/1", "--dependents");
    Result preview =
        site.ladle("uninstall", "base", "--dependents", "--dry-run", "--json").succeeds();
    assertThat(Scripts.each(preview, "removed", "module"))
        .containsExactly("app/1", "lib/1", "base/1");
    site.ladle("verify").succeeds().says("3 installations");

    site.ladle("uninstall", "lib", "app").prints("removed app/1", "removed lib/1");

    assertThat(site.software("lib/1").getParent()).doesNotExist();
    site.shell("module -t avail").says("base/1").doesNotSay("app/", "lib/1");
  }

  @Test
  void uninstallNeverGuessesAVersionAndABuildToolMayGo() {
    Scripts.install(site, "tool/1");
    Scripts.install(site, "tool/2", "module { makeDefault true }");
    Scripts.install(site, "doc/1", "buildDep 'tool/2'");

    site.ladle("uninstall", "tool").isRefused().says("tool/1", "tool/2");
    site.ladle("uninstall", "tool/3").fails().says("there is tool/1, tool/2");
    site.ladle("uninstall", "tool/2").succeeds();

    site.withModule("tool doc", "tool; doc").prints("tool 1", "doc 1");
    site.ladle("verify").succeeds();
    assertThat(site.layout().modules().resolve("tool/.modulerc.lua")).doesNotExist();
  }
}
