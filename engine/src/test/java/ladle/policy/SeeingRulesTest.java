package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SeeingRulesTest extends PolicySite {
  @BeforeEach
  void aMixedGraph() {
    file("lib", "");
    recipe("toy", "1", "dep 'lib/1'");
    recipe("apart", "1", "");
  }

  @Test
  void showAndTheDryRunMarkEachChangeWithItsLine() {
    policy(
        """
        drop 'lib', from: 'toy'
        amend('toy') {
            stage { args '--with-slurm' }
            if (version > '7') skip 'build'
            module { setenv 'TOY_DATA', prefix / 'share' }
        }
        """);
    String[] marks = {
      "policy.groovy:1: drops lib/1",
      "policy.groovy:3: stage: args '--with-slurm'",
      "policy.groovy:5: module: setenv 'TOY_DATA', \"${prefix}/share\""
    };

    site.ladle("show", "toy").says(marks).doesNotSay("policy.groovy:4");
    site.ladle("install", "toy", "--dry-run").says(marks);
  }

  @Test
  void aChangedRuleOutdatesOnlyWhatItReaches() {
    policy("amend('lib') { stage { args '--one' } }");
    site.ladle("install", "toy", "apart").succeeds();

    policy("// Moved down\namend('lib') { stage { args '--one' } }\nforbid 'nothing-here'");
    site.ladle("outdated").prints("everything is up to date");

    policy("amend('lib') { stage { args '--two' } }");
    assertThat(modules(site.ladle("outdated", "--json"), "rebuild"))
        .containsExactly("lib/1", "toy/1");
    site.ladle("outdated").says("the policy changed at policy.groovy:1");
  }

  @Test
  void aRuleForModulesAsksOnlyForRegeneration() {
    site.ladle("install", "toy").succeeds();

    policy("amend('*') { module { message 'Ask the help desk' } }");

    site.ladle("outdated").says("nothing needs a rebuild", "ladle module lib/1 toy/1");
    site.ladle("module", "--all").succeeds();
    site.ladle("outdated").prints("everything is up to date");
    site.withModule("lib/1", "true").says("Ask the help desk");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          swap 'lib', with: 'lib/2'                          | swap 'lib/1', with: 'lib/3'
          useSystem 'lib'                                    | swap 'lib', with: 'apart'
          drop 'lib', from: 'toy'                            | useSystem 'lib', from: 'toy'
          options 'lib', configopts: '--a'                   | options 'l*', configopts: '--b'
          restrict 'lib', group: 'a'                         | restrict 'lib', versions: '1..', group: 'b'
          amend('lib') { module { setenv 'A', '1' } }        | amend('*') { module { setenv A: '2' } }
          amend('toy') { stage { args '--with-slurm' } }     | amend('toy') { stage { without 'slurm' } }
          amend('lib') { stage { define A: 1 } }             | amend('lib') { stage { define A: 2 } }
          amend('lib') { skip 'build' }                      | amend('lib') { after('build') { run 'x' } }
          amend('lib') { module { family 'a' } }             | amend('lib') { module { family 'b' } }
          """)
  void rulesThatContradictEachOtherAreBothNamed(String first, String second) {
    policy(first + "\n" + second);

    site.ladle("plan", "toy").isRefused().says("contradicts", "policy.groovy:1", "policy.groovy:2");
  }

  @Test
  void rulesThatAgreeOrNeverMeetAreFine() {
    policy(
        """
        swap 'lib', versions: '2..', with: 'apart'
        useSystem 'lib', versions: '..<2'
        useSystem 'lib/1'
        amend('toy') { module { setenv 'A', '1'; prependPath 'PATH', 'a' } }
        amend('*') { module { setenv 'A', '1'; prependPath 'PATH', 'b' } }
        """);

    assertThat(planned("toy")).containsExactly("toy/1");
  }

  @Test
  void lintFindsRulesThatMatchNothingOrFail() {
    bundle(
        "group",
        "1",
        "system",
        "exts_defaultclass = 'ConfigureMake'\nexts_list = [('inner', '2', {'nosource': True})]");
    policy(
        """
        amend('tyo') { module { hidden() } }
        drop 'lib/7'
        drop 'inner', from: 'group'
        swap 'apart', with: 'absent/1'
        amend('lib') { after('instal') { run 'x' } }
        """);

    site.ladle("lint", "policy.groovy")
        .fails()
        .says(
            "policy.groovy:1: warning: no recipe matches 'tyo'",
            "did you mean 'toy'?",
            "policy.groovy:2: warning: no recipe matches 'lib/7'",
            "policy.groovy:4: warning: no recipe matches 'absent/1'",
            "policy.groovy:5: error: no step is named 'instal'")
        .doesNotSay("policy.groovy:3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ammend('toy') { }                        | did you mean 'amend'?
          module { hidden() }                      | go inside amend
          amend('other') { stage { arsg '-x' } }   | unknown word 'arsg'
          amend('toy') { source 'https://a/b.tgz' }| a rule cannot use 'source'
          amend('toy', versions: '>=4') { }        | is not a range of versions
          swap 'lib'                               | swap lacks its with:
          useSystem 'a b'                          | names no package
          options 'lib', version: '2'              | a rule cannot change version
          new File('/etc/passwd')                  | is not allowed
          """)
  void aMistakeGetsItsLine(String rule, String complaint) {
    policy("\n" + rule);

    site.ladle("plan", "toy").isRefused().says("policy.groovy:2", complaint);
  }

  @Test
  void aPolicyThatIsNotThereIsAnError() {
    site.ladle("plan", "toy", "--policy", "absent.groovy")
        .isRefused()
        .says("there is no policy file");
  }
}
