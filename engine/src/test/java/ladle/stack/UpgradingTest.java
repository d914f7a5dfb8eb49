package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradingTest extends SiteTest {
  private static final String UP_TO_DATE = "everything is up to date";
  private static final Path FIRST_RELEASE =
      Site.CHECKOUT.resolve("engine/src/test/resources/ladle/stack/release-0.1");

  @Test
  void whatTheFirstReleaseBuiltIsNotOutdated() {
    restoreTheFirstReleasesSite();

    site.ladle("outdated").prints(UP_TO_DATE);
    site.ladle("outdated", "--all").says("theirs/1.0", "with a newer Ladle");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          theirs-1.0.eb      | s/=one/=two/                          | theirs/1.0
          theirs-1.0.eb      | s/ -DLEVEL=2//                        | theirs/1.0
          theirs-1.0.eb      | $a runtest = True                     | theirs/1.0
          copied-1.0.eb      | s/'bin')/'libexec')/                  | copied/1.0
          copied-1.0.eb      | $a dependencies = [('theirs', '1.0')] | copied/1.0
          ours-1.0.groovy    | s/'one'/'two'/                        | ours/1.0
          standin-1.0.groovy | s/'one'/'two'/                        | standin/1.0
          """)
  void anEditSinceTheFirstReleaseOutdates(String file, String edit, String module) {
    restoreTheFirstReleasesSite();

    edit("recipes/" + file, edit);

    assertThat(modulesIn(site.ladle("outdated", "--json"))).containsExactly(module);
  }

  @Test
  void aRuleForModulesNeverAsksToRebuildWhatTheFirstReleaseBuilt() {
    restoreTheFirstReleasesSite();
    Path policy = site.write("policy.groovy", "amend('*') { module { message 'Hello' } }");
    site.with("LADLE_POLICY", policy.toString());
    site.ladle("module", "--all").succeeds();
    site.ladle("outdated").prints(UP_TO_DATE);

    site.write("policy.groovy", "");

    site.ladle("outdated").says("nothing needs a rebuild", "ladle module", "theirs/1.0");
    site.ladle("module", "--all").succeeds();
    site.ladle("outdated").prints(UP_TO_DATE);
  }

  @Test
  void aNewerKindOutdatesOnlyByRaisingItsRevision() {
    installTwoFiles();
    copyLadle();

    edit("newer/recipes/kinds/Tarball.groovy", "$a after('install') { run 'sync' }");
    newerLadle("outdated").prints(UP_TO_DATE);
    assertThat(modulesIn(newerLadle("outdated", "--all", "--json")))
        .containsExactly("one/1", "two/1");

    edit("newer/recipes/kinds/Tarball.groovy", "1s/$/, revision: 2/");
    newerLadle("outdated").says("one/1", "two/1", "Tarball raised its revision from 1 to 2");
  }

  @Test
  void aSitesEditsAreToldFromTheUpgradeThatCameWithThem() {
    installTwoFiles();
    copyLadle();
    edit("newer/recipes/kinds/Tarball.groovy", "$a after('install') { run 'sync' }");

    edit("recipes/one-1.eb", "$a modloadmsg = 'Hello'  # Only the module");
    edit("recipes/two-1.eb", "$a postinstallcmds = ['true']");

    Result answer = newerLadle("outdated", "--json");
    assertThat(modulesIn(answer)).containsExactly("two/1");
    assertThat(answer.json().get("regenerate")).hasToString("[\"one/1\"]");
  }

  @Test
  void aSitesNewKindIsItsOwnEdit() {
    installTwoFiles();
    copyLadle();
    edit("newer/recipes/kinds/SCons.groovy", "$a // Any change makes another Ladle.");

    site.recipe("kinds/Tarball", "kind 'Tarball'\nstep('install') { copy 'data', into: prefix }");

    assertThat(modulesIn(newerLadle("outdated", "--json"))).containsExactly("one/1", "two/1");
  }

  @Test
  void aRewrittenShippedRecipeOutdatesNothing() {
    copyLadle();
    site.add(Toy.toy());
    site.shell("mkdir newer/recipes/toy; mv recipes/toy-1.0.groovy newer/recipes/toy").succeeds();
    newerLadle("install", "toy").succeeds();

    edit("newer/recipes/toy/toy-1.0.groovy", "s/'make', 'install'/'make', '-s', 'install'/");

    newerLadle("outdated").prints(UP_TO_DATE);
    newerLadle("outdated", "--all").says("toy/1.0");
  }

  @Test
  void whatAShippedStandInInstalledStaysTiedToItWhenAKindArrives() {
    copyLadle();
    site.add(Toy.toy().version("1").with("module { setenv 'TOY_DATA', 'kept' }"));
    site.shell("mkdir newer/recipes/toy; mv recipes/toy-1.groovy newer/recipes/toy").succeeds();
    site.recipe(
        "toy-1.eb",
        "name = 'toy'\nversion = '1'\nhomepage = description = 'x'\ntoolchain = SYSTEM\n");
    newerLadle("install", "toy-1.eb").succeeds();

    site.write(
        "newer/recipes/kinds/EB_toy.groovy", "kind 'EB_toy'\nstep('install') { run 'false' }");

    newerLadle("outdated", "--all").prints(UP_TO_DATE);
    newerLadle("module", "--all").succeeds();
    newerLadle("install", "--rebuild", "toy-1.eb").succeeds();
    site.withModule("toy/1", "toy; echo $TOY_DATA").prints("toy 1", "kept");
  }

  @Test
  void onlyAMajorReleaseOfTheHostsCompilerOutdates() {
    site.with("LADLE_SYSTEM_PATH", site.root().resolve("bin") + ":/usr/bin:/bin");
    hostCompiler("12.2.0");
    site.install(Toy.toy()).succeeds();

    hostCompiler("12.2.1");
    site.ladle("outdated").prints(UP_TO_DATE);
    site.ladle("outdated", "--all").says("toy/1.0", "the host now has gcc (GCC) 12.2.1");

    hostCompiler("13.1.0");
    site.ladle("outdated").says("toy/1.0", "the host now has gcc (GCC) 13.1.0");
  }

  private void hostCompiler(String version) {
    site.write(
            "bin/gcc",
            "#!/bin/sh\n[ \"$1\" = --version ] && exec echo 'gcc (GCC) "
                + version
                + "'\nexec /usr/bin/gcc \"$@\"\n")
        .toFile()
        .setExecutable(true);
  }

  /** Its files are all newer than its receipts, as after a fresh clone of a site's recipes. */
  private void restoreTheFirstReleasesSite() {
    site.shell(
            """
            cp -r '%s'/* .
            chmod -R u=rwX,go=rX,g-s prefix
            grep -rlZ /opt/ladle prefix | xargs -0 sed -i "s|/opt/ladle|$PWD|g; s|\\"installedAt\\":\\"[0-9]*|\\"installedAt\\":\\"2020|"
            """
                .formatted(FIRST_RELEASE))
        .succeeds();
  }

  private void installTwoFiles() {
    for (String name : List.of("one", "two")) {
      PlainEasyconfig.add(
          site,
          name,
          Map.of("data", name),
          "easyblock = 'Tarball'\nsanity_check_paths = {'files': ['data'], 'dirs': []}");
    }
    site.ladle("install", "one", "two").succeeds();
  }

  private void copyLadle() {
    site.with("LADLE_CLASS_DATA", "false")
        .shell(
            """
            from='%s'
            mkdir -p newer/bin newer/libexec
            cp "$from/ladle" newer/bin; cp "$from/target/ladle.jar" newer/libexec; cp -r "$from/recipes" newer
            cp -r "$from/target/lib" newer/libexec
            """
                .formatted(Site.CHECKOUT))
        .succeeds();
  }

  private Result newerLadle(String... arguments) {
    return site.launch(
            Stream.concat(
                    Stream.of(site.root().resolve("newer/bin/ladle").toString()),
                    Stream.of(arguments))
                .toList())
        .finish();
  }

  private void edit(String file, String script) {
    site.launch(List.of("sed", "-i", script, file)).finish().succeeds();
  }

  private static List<String> modulesIn(Result outdated) {
    return outdated.succeeds().json().getAsJsonArray("rebuild").asList().stream()
        .map(stale -> stale.getAsJsonObject().get("module").getAsString())
        .toList();
  }
}
