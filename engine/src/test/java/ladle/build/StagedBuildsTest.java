package ladle.build;

import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.SandboxHost;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StagedBuildsTest {
  @TempDir Path root;

  @ParameterizedTest
  @EnumSource(names = {"BWRAP", "UNSHARE"})
  void aBuildMayRemakeItsPrefixAndBuildInItAndSeesOtherVersionsReadOnly(SandboxHost host) {
    Site site = host.siteIn(root);
    site.install(toy().version("0.9")).succeeds();
    site.install(toy().running("install", "touch $1/old")).succeeds();
    Toy remaker =
        toy()
            .running(
                "install",
                "set -e; test ! -e $1/old; mv $1 $1.tmp; mkdir $1; rm -rf $1; mv $1.tmp $1;"
                    + " $1/../0.9/bin/toy; ! touch $1/../0.9/x")
            .with("step('there', in: prefix / 'src') { shell 'pwd -P > where' }");

    Result result = site.install(remaker, "--rebuild");

    result.succeeds();
    assertThat(result.err()).doesNotContain("in place");
    assertThat(site.software("toy/1.0/src/where")).hasContent(site.software("toy/1.0/src") + "");
    assertThat(site.software("toy/0.9/x")).doesNotExist();
  }

  @Test
  void ladlesOwnActionsFollowAbsoluteLinksIntoTheStageAndNotIntoTheOldInstallation() {
    Site site = SandboxHost.BWRAP.siteIn(root);
    site.install(toy().running("install", "mkdir $1/real; echo old > $1/real/old")).succeeds();
    Toy linker =
        toy()
            .with(
                """
                after('install') {
                    mkdir prefix / 'real'
                    symlink prefix / 'real', prefix / 'link'
                    symlink prefix / 'link', 'from-the-build-folder'
                    write 'from-the-build-folder/file', 'one'
                    substitute glob(prefix / 'link/*'), 'one', 'two'
                    copy prefix / 'link/../link/file', prefix / 'copy'
                    remove prefix / 'link/old'
                    shell "test -e ${site}/old || echo unseen > ${prefix}/link/seen"
                }
                check { files 'link/file' }
                module { env 'REAL', realPath(prefix / 'link/file') }
                """
                    .replace("${site}", site.software("toy/1.0/real").toString()));

    site.install(linker.with("check { run 'false' }"), "--rebuild").fails();
    assertThat(site.software("toy/1.0/real").toFile().list()).containsExactly("old");

    site.install(linker, "--rebuild").succeeds();
    assertThat(site.software("toy/1.0/real").toFile().list()).containsOnly("file", "seen");
    assertThat(site.software("toy/1.0/copy")).hasContent("two");
    assertThat(site.moduleFile("toy/1.0")).content().contains("real/file").doesNotContain("stage");
  }

  @Test
  void runPathsAreMendedAndAuditedInTheStage() {
    Site site = SandboxHost.BWRAP.siteIn(root);
    String build =
        "unset LD_RUN_PATH; mkdir -p $1/odd; echo 'int f(void){return 0;}' >f.c;"
            + " echo 'int f(void); int main(){return f();}' >m.c;"
            + " cc -shared -fPIC -o libf.so f.c; cc -o $1/bin/user m.c -L. -lf;";

    site.install(toy().running("install", build + "cp libf.so $1/odd")).succeeds();
    site.shell(site.software("toy/1.0/bin/user").toString()).succeeds();

    Result lacking = site.install(toy().running("install", build), "--rebuild");
    lacking.says("bin/user needs libf.so, which is neither");
  }

  @ParameterizedTest
  @EnumSource(names = {"BWRAP", "NEITHER"})
  void aRebuildTestsItsOwnLibraryAndNotTheInstalledOne(SandboxHost host) {
    Site site = host.siteIn(root);
    for (int answer : new int[] {42, 0}) {
      Map<String, String> files =
          Map.of(
              "l.c",
              "int f(void){return " + answer + ";}",
              "t.c",
              "int f(void); int main(){return f()!=42;}");
      site.recipe(
          "p-1",
          """
          recipe 'p', '1'
          source 'https://example.org/p-%d.tar.gz', sha256: '%s'
          step('build') {
              shell 'cc -shared -fPIC -o libown.so l.c && cc $LDFLAGS -Wl,-rpath,$PWD -o t t.c -L. -lown'
          }
          step('test') { run './t' }
          step('install') { copy 'libown.so', prefix / 'lib/' }
          check { files 'lib/libown.so' }
          """
              .formatted(answer, site.publish("p-" + answer, files)));
      Result result = site.ladle("install", "--rebuild", "p");
      assertThat(result.err().contains("failed in step test")).isEqualTo(answer == 0);
    }
    site.ladle("verify", "p").succeeds();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ln main.c $1/made | in place:",
        "python3 -c \"import os; os.rename('main.c', '$1/made')\" | in place:",
        "ln $EBROOTBASE/bin/base $1/made | in place, with no sandbox:",
        "touch $1/../beside; ln -s ../beside $1/made | in place:",
        "chmod 750 $1/..; touch $1/made | in place:"
      })
  void whatAStageCannotGiveIsBuiltInPlaceUnderAutoAndExplainedUnderStrict(
      String script, String warning) {
    Site site = SandboxHost.BWRAP.siteIn(root);
    site.add(Toy.named("base"));
    Toy linker = toy().dependingOn(Toy.named("base")).running("install", script);

    Result strict = site.install(linker, "--sandbox", "strict");
    Result auto = site.install(linker);

    strict.says("cause:  in the sandbox, ", "--sandbox auto");
    auto.succeeds();
    auto.says("toy/1.0 starts again " + warning);
    assertThat(site.software("toy/1.0/made")).exists();
  }

  @Test
  void aBuildThatWentInPlaceForAHardLinkStillCannotWriteIntoItsDependency() {
    Site site = SandboxHost.BWRAP.siteIn(root);
    site.add(Toy.named("base"));
    Toy both =
        toy()
            .dependingOn(Toy.named("base"))
            .running("install", "ln main.c $1/made && touch $EBROOTBASE/x");

    site.install(both).says("in place", "refused a write");
    assertThat(site.software("base/1.0/x")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({"BWRAP,strict,install", "UNSHARE,auto,build"})
  void aShellSeesThePartialPrefixAndWhatItMendsThereIsResumed(
      SandboxHost host, String mode, String step) throws IOException {
    Site site = host.siteIn(root).with("LADLE_SANDBOX", mode);
    Path prefix = site.software("toy/1.0");
    Toy needy = toy().running(step, "test -e " + prefix + "/mended");
    site.install(needy).fails();

    site.process(
            "shell",
            "toy",
            "-c",
            "make install PREFIX=%1$s && %1$s/bin/toy && touch %1$s/mended $TMPDIR/x && ! touch %2$s/x"
                .formatted(prefix, site.layout().state()))
        .succeeds();
    try (var installed = Files.list(site.layout().software())) {
      assertThat(installed).isEmpty();
    }

    site.install(needy, "--resume").succeeds().says("resuming");
    assertThat(prefix.resolve("mended")).exists();
  }

  @Test
  void whatVersionsShareBesideTheirPrefixesChangesAndTheVersionsThemselvesDoNot() {
    Site site = SandboxHost.BWRAP.siteIn(root);
    Path parent = site.software("toy");
    String link = "ln -sfn $(basename $1) $1/../latest";
    String note = "mkdir -p $1/../shared && basename $1 >> $1/../shared/all";
    site.install(toy().running("install", link + " && " + note)).succeeds();

    site.install(toy().version("2").running("install", link)).succeeds();
    site.install(toy().version("3").running("install", note)).succeeds();
    site.install(toy().version("4").running("install", note + " && touch $1/../2/x")).fails();
    Path byHand = site.write("prefix/software/toy/0.9/file", "by hand");
    site.install(toy().version("5").running("install", "echo > $1/../0.9/file")).fails();

    assertThat(parent.resolve("latest/bin/toy"))
        .hasSameBinaryContentAs(parent.resolve("2/bin/toy"));
    assertThat(parent.resolve("shared/all")).content().startsWith("1.0\n3\n");
    assertThat(parent.resolve("2/x")).doesNotExist();
    assertThat(byHand).hasContent("by hand");
  }

  @Test
  void aBuildThatWentInPlaceCannotRemoveTheKeptBuild() {
    Site site = SandboxHost.BWRAP.siteIn(root);
    site.install(toy()).succeeds();
    site.install(toy(), "--rebuild").succeeds();

    site.install(toy().running("install", "ln main.c $1/made && rm -r $1/../.*kept~"), "--rebuild")
        .fails()
        .says("in place");

    site.ladle("rollback", "toy").succeeds();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "python3 -c \"import os; os.replace('main.c', '$EBROOTBASE/bin/base')\"",
        "python3 -c \"import os; os.rename('$EBROOTBASE/bin/base', 'taken')\"",
        "python3 -c \"import os; os.rename('main.c', '$EBROOTBASE/hardlinks.txt')\"",
        "perl -e 'rename \"main.c\", \"$ENV{EBROOTBASE}/bin/base\" or die $!'"
      })
  void aRenameIsNoWayIntoADependency(String script) {
    Site site = SandboxHost.BWRAP.siteIn(root);
    site.add(Toy.named("base"));

    site.install(toy().dependingOn(Toy.named("base")).running("install", script))
        .fails()
        .doesNotSay("no sandbox");

    site.ladle("verify", "base").succeeds();
  }

  @ParameterizedTest
  @CsvSource({"build,false", "install,echo syntax > x.c; cc x.c"})
  void aHarmlessRefusalDoesNotSendABuildThatFailsByItselfInPlace(String step, String failure) {
    Site site = SandboxHost.BWRAP.siteIn(root);
    String harmless = "ln /bin/sh $(dirname $1)/sh || true";
    Toy broken =
        step.equals("build")
            ? toy().running("build", harmless).running("install", failure)
            : toy().running("install", harmless + "; " + failure);

    site.install(broken).failedAt("install").doesNotSay("in place");
  }
}
