package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AmendingTest extends PolicySite {
  @Test
  void aRuleWinsOverARecipeAndOverAFilesOwnOptions() {
    recipe("ours", "1", "autotools { without 'slurm'; enable 'fast' }");
    file(
        "theirs",
        "configopts = '--without-slurm --with-name=\"a b\" --with-data=%(installdir)s/x --enable-fast'");
    policy(
        """
        amend('ours', 'THEIRS') {
            stage {
                args '--with-slurm'
                command 'configure', without: ['--enable-fast', '--with-data']
            }
        }
        """);

    site.ladle("install", "ours", "theirs").succeeds();

    assertThat(got("ours/1")).containsExactly("--with-slurm");
    assertThat(got("theirs/1")).containsExactly("--with-slurm", "--with-name=a b");
  }

  @Test
  void rulesAddToAModuleAndKeepItsOwnMessage() {
    file("toy", "modloadmsg = 'Its own words'\nmodextravars = {'TOY_MODE': 'usual'}");
    policy(
        """
        amend('toy') { module { setenv 'TOY_MODE', 'ours'; family 'toys'; luaFooter 'setenv("TOY_END", "yes")' } }
        amend('*') { module { message "Ask the help desk about ${name}" } }
        """);

    site.ladle("install", "toy").succeeds();

    site.withModule("toy/1", "echo $TOY_MODE $TOY_END $LMOD_FAMILY_TOYS")
        .prints("ours yes toy")
        .says("Its own words", "Ask the help desk about toy");
  }

  @Test
  void versionsAndExceptionsNarrowARule() {
    Stream.of("1.9", "1.10", "2.0").forEach(version -> recipe("toy", version, ""));
    policy("amend('to*', versions: '1.10..', except: 'toy/2.0') { stage { args '--reached' } }");

    assertThat(
            Stream.of("1.9", "1.10", "2.0")
                .filter(
                    version ->
                        site.ladle("install", "toy/" + version, "--dry-run")
                            .succeeds()
                            .out()
                            .contains("--reached")))
        .containsExactly("1.10");
  }

  @Test
  void aScriptRunsAfterEverythingIsInstalledWhateverTheKind() {
    file("toy", "postinstallcmds = ['touch %(installdir)s/late']");
    bundle("group", "1", "system", "");
    site.write("list.sh", "ls \"$1\" > \"$1/listing\"\n");
    policy(
        """
        amend('*') {
            stage { args '--for-all' }
            skip 'test'
            step('list') { run 'sh', file('list.sh'), prefix }
        }
        amend('group') { after('install') { write prefix / 'stamp', 'x' } }
        """);

    site.ladle("install", "toy", "group").succeeds();

    assertThat(site.software("toy/1").resolve("listing")).content().contains("late");
    assertThat(site.software("group/1").resolve("stamp")).exists();
    site.ladle("show", "group").doesNotSay("--for-all", "skip");
  }

  @Test
  void aRuleAddsAPatchADependencyAndACheckToEitherSyntax() {
    recipe("ours", "1", "");
    file("theirs", "");
    file("extra", "");
    site.write("new.patch", "--- a/note\n+++ b/note\n@@ -1 +1 @@\n-old\n+new\n");
    policy(
        """
        amend('ours', 'theirs') {
            patch 'new.patch'
            dep 'extra/1'
            check { run 'grep', 'new', prefix / 'note' }
        }
        """);

    site.ladle("install", "ours", "theirs").succeeds();

    for (String module : List.of("ours/1", "theirs/1")) {
      site.withModule(module, "echo $EBVERSIONEXTRA").prints("1");
      site.ladle("install", module, "--rebuild", "--dry-run").says("grep new", "expect");
    }
  }

  @Test
  void aRuleTurnsOffOrNarrowsAFilesTests() {
    file("off", "runtest = 'check'");
    file("narrow", "runtest = 'check'\ntestopts = 'V=1'");
    policy(
        "amend('off') { stage { test false } }\namend('narrow') { stage { command 'test', after: 'SKIP=slow' } }");

    site.ladle("install", "off", "--dry-run").succeeds().doesNotSay("make check");
    site.ladle("install", "narrow", "--dry-run").says("make check V=1 SKIP=slow");
  }

  @Test
  void rulesReachExtensionsAndComponentsByName() {
    bundle(
        "theirs",
        "1",
        "system",
        """
        default_easyblock = exts_defaultclass = 'ConfigureMake'
        components = [('part', '1', {})]
        exts_list = [('kept', '2', {'nosource': True}), ('unwanted', '3', {'nosource': True})]
        """);
    site.recipe(
        "ours-1",
        "recipe 'ours', '1'\nbuild 'ConfigureMake', component: 'part/1'\n['kept/2', 'unwanted/3'].each { build 'ConfigureMake', extension: it }");
    policy(
        """
        amend('part') { stage { args "--for-${name}" } }
        amend('*') { stage { args '--for-packages' } }
        options 'kept', configopts: '--kept'
        drop 'unwanted'
        """);

    for (String spec : List.of("theirs", "ours")) {
      site.ladle("install", spec, "--dry-run")
          .succeeds()
          .says("/1 --for-part", "/1 --kept", "drops unwanted")
          .doesNotSay("unwanted:", "unwanted/3", "--for-packages");
    }
  }

  @Test
  void optionsSetARecipesOptionsAndAFilesParameters() {
    recipe(
        "ours", "1", "def fast = option('fast', default: false)\nautotools { enable fast: fast }");
    file("theirs", "configopts = '--own'");
    policy(
        "options 'ours', fast: true\noptions 'theirs', configopts: { it + ' --site=%(name)s' }, host_type: 'arm'");

    site.ladle("install", "ours", "theirs").succeeds();

    assertThat(got("ours/1")).containsExactly("--enable-fast");
    assertThat(got("theirs/1")).containsExactly("--host=arm", "--own", "--site=theirs");
    site.ladle("install", "ours", "--rebuild", "--dry-run", "--option", "fast=false")
        .says("--disable-fast")
        .doesNotSay("by the policy");
  }

  @Test
  void anOptionThatThePackageLacksIsAnObstacleAtTheRule() {
    recipe("ours", "1", "option('fast', default: false)");
    file("theirs", "");
    policy(
        "options 'ours', fats: true\noptions 'theirs', configopt: 'x'\noptions '*', whatever: 1");

    site.ladle("plan", "ours", "theirs")
        .says(
            "policy.groovy:1: ours has no option or parameter 'fats'; did you mean 'fast'?",
            "policy.groovy:2: theirs has no option or parameter 'configopt'")
        .doesNotSay("whatever");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'CUDA'", "'*'"})
  void aLicenceIsAcceptedForTheSite(String which) {
    site.ladle("plan", "CUDA/12.4.0").says("accepts NVIDIA's licence");

    policy("acceptLicense " + which);

    site.ladle("plan", "CUDA/12.4.0", "zlib").succeeds().doesNotSay("cannot be built");
  }

  @Test
  void aStandInFollowsTheRulesToo() {
    recipe("toy", "1", "dep 'lib/1'\nautotools { with lib: dep('lib').root }");
    site.recipe(
        "toy-1.eb",
        "name = 'toy'\nversion = '1'\nhomepage = description = 'x'\ntoolchain = SYSTEM\ndependencies = [('lib', '1')]");
    file("extra", "");
    policy("useSystem 'lib'\namend('toy') { dep 'extra/1'; stage { args '--site' } }");

    site.ladle("install", "toy-1.eb").succeeds().says("extra/1");

    assertThat(got("toy/1")).containsExactly("--with-lib=/usr", "--site");
  }

  @Test
  void whatOneRuleDoesToItsVariablesReachesNoOtherPackage() {
    file("one", "");
    file("two", "dependencies = [('one', '1')]");
    policy(
        """
        def seen = []
        def tell(word) { module { setenv 'SEEN', word } }
        amend('*') { seen << name; tell(seen.join('+')) }
        """);

    site.ladle("install", "two", "--dry-run")
        .says("setenv(\"SEEN\", \"one\")", "setenv(\"SEEN\", \"two\")");
  }

  @Test
  void aPolicySavedOnWindowsActsTheSame() {
    file("toy", "");
    String text = "amend('toy') {\n    stage { args '--site' }\n}\n\ndrop 'x'\n";
    policy(text);
    String clean = site.ladle("install", "toy", "--dry-run").out();

    policy("\uFEFF" + text.replace("\n", "\r\n"));

    assertThat(site.ladle("install", "toy", "--dry-run").out()).isEqualTo(clean).contains("--site");
  }
}
