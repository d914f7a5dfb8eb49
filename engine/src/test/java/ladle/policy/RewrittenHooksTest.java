package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a policy meets when a site's hooks are carried over to it. */
class RewrittenHooksTest extends PolicySite {
  @ParameterizedTest
  @ValueSource(strings = {"lua", "tcl"})
  void aFooterKnowsItsPrefixAsRoot(String syntax) {
    file("toy", "");
    policy(
        """
        amend('toy') { module {
            luaFooter 'setenv("TOY_ETC", pathJoin(root, "etc"))'
            tclFooter 'setenv TOY_ETC $root/etc'
        } }
        """);

    site.ladle("install", "toy", "--module-syntax", syntax).succeeds();

    site.withModule("toy/1", "echo $TOY_ETC").prints(site.software("toy/1") + "/etc");
  }

  @Test
  void aWordIsMarkedHoweverItIsWrittenAndOnlyIfItActs() {
    site.recipe("toy-1", "recipe 'toy', '1'\nstep('build') { run 'true' }");
    policy(
        """
        amend('*') {
            skip 'configure', 'build'
            skip 'test'
            before('test') { run 'never' }
            make('more') {}
            version > '0' && conventions(maxJobs: 2)
            def unused = env('A', 'b')
        }
        """);

    site.ladle("show", "toy")
        .says(":2: skip", ":5: make 'more'", ":6: conventions maxJobs: 2", ":7: env 'A', 'b'")
        .doesNotSay(":3: ", "never");
  }

  @Test
  void aClosureEditsEachPassAndWhatAnotherRuleSets() {
    file("twice", "configopts = ['--a', '--b']");
    file("once", "");
    policy(
        """
        options 'twice', 'once', configopts: { "${it ?: ''} --site" }
        options 'once', configopts: '--set'
        options '*', buildopts: { it?.replace('-O3', '-O2') }
        """);

    site.ladle("install", "twice", "once", "--dry-run")
        .says("/1 --a --site", "/1 --b --site", "/1 --set --site")
        .doesNotSay("pass3", "sets buildopts");
  }

  @Test
  void aStandInTakesTheParametersThatItsFileStillGivesAndNoMarkForOthers() {
    recipe("toy", "1", "");
    site.recipe(
        "toy-1.eb",
        "name = 'toy'\nversion = '1'\nhomepage = description = 'x'\ntoolchain = SYSTEM");
    file("lib", "");
    policy("options 'toy', dependencies: [['lib', '1']]\noptions '*', configopts: '--lost'");

    assertThat(planned("toy-1.eb")).containsExactly("lib/1", "toy/1");
    site.ladle("show", "toy-1.eb").says("sets dependencies").doesNotSay("--lost", "cannot be");

    policy("options 'toy', configopts: '--lost'");
    site.ladle("plan", "toy-1.eb").says("a Groovy recipe builds it, so use amend");
  }

  @Test
  void aRuleMayNameAModuleWithItsToolchainAndSuffix() {
    bundle("GCCcore", "1", "system", "");
    bundle("lib", "1", "GCCcore/1", "");
    bundle("lib", "1", "system", "");
    bundle("toy", "1", "GCCcore/1", "versionsuffix = '-gpu'\ndependencies = [('lib', '1')]");
    policy(
        """
        restrict 'lib/1-GCCcore-1', group: 'few'
        drop 'lib/1-GCCcore-1', from: 'toy/*-gpu'
        options 'toy/*-gpu', modloadmsg: 'Fast'
        amend('toy/1-GCCcore-1-gpu') { module { hidden() } }
        """);

    site.ladle("show", "lib-1-GCCcore-1.eb").says("restricts it to the group few");
    site.ladle("show", "lib-1.eb").succeeds().doesNotSay("by the policy");
    site.ladle("show", "toy-1-GCCcore-1.eb").says("drops lib/1", "sets modloadmsg", "hidden");
  }

  @Test
  void anAddedDependencyIsNeverPassedOverInSilence() {
    file("lib", "");
    file("toy", "builddependencies = [('lib', '1')]");
    policy("amend('*') { dep 'lib/1' }");

    site.ladle("install", "toy").succeeds();
    site.withModule("toy/1", "echo $EBVERSIONLIB").prints("1");

    policy("amend('toy') { buildDep 'lib/2' }");
    site.ladle("show", "toy")
        .isRefused()
        .says("depends on lib/1 already", "swap 'lib', with: 'lib/2'");
  }

  @Test
  void aModulesCapturedValueAsksForARebuild() {
    file("toy", "");
    site.ladle("install", "toy").succeeds();

    policy("amend('toy') { module { setenv 'A', capture('a', 'echo', 'x') } }");

    assertThat(modules(site.ladle("outdated", "--json"), "rebuild")).containsExactly("toy/1");
  }

  @Test
  void aPolicyThatIsTakenForARecipeIsToldApart() {
    site.write("other.groovy", "drop 'lib'");

    site.ladle("lint", "other.groovy").fails().says("name that file with --policy");
  }

  @Test
  void anEmptyListReachesNothing() {
    file("lib", "");
    recipe("toy", "1", "dep 'lib/1'");
    policy("drop 'lib', from: []\nuseSystem 'lib', toolchain: []\nforbid 'lib', versions: []");

    assertThat(planned("toy")).containsExactly("lib/1", "toy/1");
  }

  @Test
  void lintFindsARuleThatLooksInTheWrongPlace() {
    file("lib", "");
    file("apart", "");
    file("own", "exts_defaultclass = 'ConfigureMake'\nexts_list = [(name, version, {})]");
    file("toy", "dependencies = [('lib', '1')]");
    policy(
        """
        drop 'apart', from: 'toy'
        amend('lib', in: 'toy') { stage { args '--x' } }
        amend('lib', toolchain: 'fos') { stage { args '--x' } }
        swap 'lib', with: 'lib/1', from: 'toy', toolchain: 'system'
        options 'own', in: 'own', buildopts: 'V=1'
        """);

    site.ladle("lint", "policy.groovy")
        .says(
            ":1: warning: no recipe of toy names 'apart'",
            ":2: warning: no recipe of toy has a component or an extension 'lib'",
            ":3: warning: no recipe matches 'fos'")
        .doesNotSay(":4:", ":5:");
  }
}
