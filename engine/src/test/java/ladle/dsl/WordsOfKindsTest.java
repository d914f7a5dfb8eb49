package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.Recipe;
import ladle.model.Value;
import ladle.testing.PlainEasyconfig;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsOfKindsTest extends SiteTest {
  private static final Map<String, String> FILES = Map.of("README", "first\n");

  @Test
  void aRecipeSaysWhereItMayLeaveTheSandbox(@TempDir Path folder) {
    Desk desk = new Desk(folder);

    Recipe recipe =
        desk.toy("sandbox writes: dep('zlib/1')\nsandbox writes: '/opt/keys', network: true");

    assertThat(recipe.allowances().writes())
        .isEqualTo(List.of(new Value.DependencyRoot("zlib"), Value.of("/opt/keys")));
    assertThat(recipe.allowances().network()).isTrue();
    assertThat(desk.toy("sandbox = 1\nsuffix \"-${sandbox}\"").allowances().isEmpty()).isTrue();
    assertThat(desk.refusal("sandbox writes: 'zlib'")).contains("neither a dependency");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          false | --json                       |                    |
          true  | --option=acceptLicense=true  |                    |
          true  | --json                       | accept_eula = True |
          true  | --json                       |                    | acceptLicense 'toy'
          true  | --json                       |                    | acceptLicense 'Maker-Tools'
          false | --json                       |                    | acceptLicense 'other'
          false | --json                       |                    | acceptLicense '*', except: 'toy'
          false | --json                       |                    | acceptLicense '*', except: 'Maker-Tools'
          """)
  void aLicenceIsNeverAcceptedUnasked(boolean accepted, String flag, String line, String rule) {
    kind("requiresLicense 'Maker-Tools', url: 'https://example.org/eula'");
    easyconfig(line == null ? "" : line);
    String policy = site.recipe("rules/policy", rule == null ? "" : rule).toString();

    String plan = site.ladle("plan", "toy", flag, "--policy", policy).succeeds().out();

    assertThat(plan.contains("licence of Maker-Tools, https://example.org/eula"))
        .isEqualTo(!accepted);
  }

  @Test
  void aKindTurnsAParameterIntoSourcesAndPatches() {
    kind(
        """
        def parts = addSources(param('parts', default: []).collect {
            [filename: "${it}.tar.gz", source_urls: ['https://example.org']]
        }, into: 'vendor')
        addPatches 'second.patch'
        withoutPatches 'absent.tgz'
        step('install') {
            copy 'README', into: prefix
            copy parts[0].root / 'PART', into: prefix
            run 'test', '-f', buildDir / 'vendor/extra-2/PART'
        }
        """);
    site.write(
        "recipes/second.patch", "--- a/README\n+++ b/README\n@@ -1 +1 @@\n-first\n+second\n");
    String digest = site.publish("extra-2", Map.of("PART", "added\n")).toString();
    easyconfig(
        "parts = ['extra-2', 'extra-2']\npatches = [('absent.tgz', '.')]\nchecksums += ['%1$s', '%1$s']"
            .formatted(digest));

    site.ladle("install", "toy").succeeds();

    site.withModule("toy/1", "cat $EBROOTTOY/README $EBROOTTOY/PART").prints("second", "added");
  }

  @Test
  void aKindBuildsOnceForEachItemFromFreshSources() {
    kind(
        """
        def precision = passes(['single', 'double'])
        env PRECISION: precision
        step('install') {
            when(exists('used')) { fail "${sourceDir} is not fresh" }
            shell 'touch used && echo $PRECISION', param('installopts'), '>>', prefix / 'built'
        }
        """);
    easyconfig("installopts = ['static', 'shared']");
    site.recipe(
        "own-1",
        "recipe 'own', '1'\nsource 'https://example.org/toy-1.tar.gz', sha256: '%s'\nbuild 'Toy'"
            .formatted(site.publish("toy-1", FILES)));

    site.ladle("install", "toy", "own").succeeds();

    site.withModule("toy/1", "cat $EBROOTTOY/built")
        .prints("single static", "double static", "single shared", "double shared");
    site.withModule("own/1", "cat $EBROOTOWN/built").prints("single", "double");
  }

  @Test
  void aStepFailsWithItsOwnReason() {
    kind("step('install') { unless(exists('absent')) { fail \"${name} lacks a file\" } }");
    easyconfig("");

    site.ladle("install", "toy").failedAt("install").says("error: toy lacks a file");
  }

  @Test
  void aModuleLeavesOutOptionalFoldersThatAreNotThere() {
    kind(
        """
        step('install') { mkdir prefix / 'tools' }
        module { prependPath 'TOY_PATH', 'tools', 'absent', ifThere: true }
        """);
    easyconfig("");

    site.ladle("install", "toy").succeeds();

    site.withModule("toy/1", "echo ${TOY_PATH#$EBROOTTOY}").prints("/tools");
  }

  @Test
  void aKindOverridesUnderAConditionAndAPartKnowsItsPackage() {
    kind(
        """
        if (part.main && version < '2') overrides exts_list: [['inner', '3', [nosource: true]]]
        defaults exts_defaultclass: 'Toy'
        step('install') { run 'echo', "${name} in ${part.whole.name} ${part.whole.version}" }
        """);
    easyconfig("exts_list = [('unwanted', '1')]");

    site.ladle("install", "toy", "--dry-run").says("inner in toy 1").doesNotSay("unwanted");
  }

  @Test
  void aKindKnowsTheVersionsInItsToolchain() {
    kind(
        "step('install') { run 'echo', toolchain.versionOf('GCCcore') > '9' ? 'new' : 'old', toolchain.versionOf('absent') ?: 'none', 'MPICC' in toolchain.variables }");
    String bundle =
        "easyblock = 'Bundle'; toolchain = SYSTEM; name, version = %s\ndependencies = [%s]";
    site.recipe("GCCcore-13.2.eb", bundle.formatted("'GCCcore', '13.2'", ""));
    site.recipe("GCC-13.2.eb", bundle.formatted("'GCC', '13.2'", "('GCCcore', '13.2')"));
    site.recipe("gompi-2023b.eb", bundle.formatted("'gompi', '2023b'", "('GCC', '13.2')"));
    easyconfig("toolchain = {'name': 'gompi', 'version': '2023b'}");

    site.ladle("install", "toy-1.eb", "--dry-run").says("echo new none true");
  }

  @Test
  void aFilesTestScriptLiesBesideIt() {
    kind("step('install') { mkdir prefix / 'bin' }");
    site.write("recipes/toy-probe.sh", "#!/bin/sh\necho probed $EBVERSIONTOY; exit 1\n");
    easyconfig("tests = ['%(name)s-probe.sh']");

    site.ladle("install", "toy").fails().says("probed 1");
  }

  @Test
  void aFilesPathsReplaceItsKindsPathsAndLeaveItsCommands() {
    kind("step('install') { copy 'README', into: prefix }\ncheck { files 'absent'; run 'false' }");
    String paths = "sanity_check_paths = {'files': ['README'], 'dirs': []}\n";
    easyconfig(paths);
    site.ladle("install", "toy").fails().says("run false").doesNotSay("absent");

    easyconfig(paths + "sanity_check_commands = ['true']");
    site.ladle("install", "toy").succeeds();
  }

  @Test
  void aKindsDefaultIsFollowedOrRefused() {
    easyconfig("");
    kind("defaults start_dir: 'inner'\nstep('install') { run 'echo', sourceDir }");
    site.ladle("install", "toy", "--dry-run").says("/inner");

    kind("defaults buildininstalldir: true");
    site.ladle("plan", "toy").isRefused().says("a kind cannot set buildininstalldir");
  }

  private void kind(String text) {
    site.recipe("kinds/Toy", "kind 'Toy'\n" + text);
  }

  private void easyconfig(String body) {
    PlainEasyconfig.add(site, "toy", FILES, "easyblock = 'Toy'\n" + body);
  }
}
