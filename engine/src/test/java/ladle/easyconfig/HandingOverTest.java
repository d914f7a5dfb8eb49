package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** EasyBuild is not among the tests' tools, so a script with its flags and its module stands in. */
class HandingOverTest extends SiteTest {
  private static final String EB =
      """
      #!/bin/bash -e
      for word; do case $word in
        --installpath-software=*) root=${word#*=}/middle/1;;
        --installpath-modules=*) modules=${word#*=}/all/middle;;
        --sourcepath=*) sources=${word#*=};;
      esac; done
      unset EBROOTBASE
      eval "$(/usr/share/lmod/lmod/libexec/lmod sh load base/1 2> /dev/null)" || true
      mkdir -p "$root/odd" "$modules"
      tar xf "$sources/middle-1.tar.gz" -C "$root"
      echo "$EBROOTBASE" > "$root/odd/base"
      echo "$@" > "$root/odd/flags"
      grep -q '^# breaks' "$1" && exit 1
      grep -q '^# stops' "$1" && exit 0
      cat > "$modules/1" <<END
      #%Module
      set root $root
      prepend-path\tODD_PATH\t\t\\$root/odd
      setenv\tODD_WORD\t\t"a \\\\"b\\\\" \\$root"
      END
      """;
  private static final String MIDDLE = "dependencies = [('base', '1')]\n";
  private Path eb;

  @BeforeEach
  void aFileWithNoKindInTheMiddleOfAGraph() {
    eb = site.write("tools/eb", EB);
    assertThat(eb.toFile().setExecutable(true)).isTrue();
    add("base", "easyblock = 'Tarball'\nsanity_check_paths = {'files': ['README'], 'dirs': []}");
    add("middle", MIDDLE);
    add(
        "top",
        """
        easyblock = 'Binary'
        dependencies = [('middle', '1')]
        install_cmd = 'cp $ODD_PATH/base %(installdir)s'
        sanity_check_paths = {'files': ['base'], 'dirs': []}
        """);
  }

  @Test
  void withoutTheFlagTheRefusalNamesBothWaysOn() {
    site.ladle("install", "top")
        .isRefused()
        .says("EB_middle", "write that kind", "--easybuild PATH");
  }

  @Test
  void easyBuildBuildsOnLadlesWorkAndLadleOnItsOwn() {
    ladle("plan", "").says("to build, by EasyBuild (" + eb + ")");

    ladle("install", "").succeeds();

    site.withModule(
            "top/1", "[ $(cat $EBROOTTOP/base) = $EBROOTBASE ] && echo ${ODD_WORD%$EBROOTMIDDLE}")
        .prints("a \"b\"");
    site.ladle("verify", "middle").succeeds();
    site.ladle("outdated", "--all").succeeds().doesNotSay("middle");
  }

  @Test
  void aFailedRebuildLeavesTheInstallation() {
    ladle("install", "").succeeds();
    add("middle", MIDDLE + "# breaks");

    site.ladle("install", "middle", "--rebuild", "--easybuild", eb.toString())
        .failedAt("easybuild");

    site.ladle("verify", "middle").succeeds();
  }

  @Test
  void aBuildThatEasyBuildLeavesUnfinishedIsNotInstalled() {
    add("middle", MIDDLE + "# stops");

    ladle("install", "").failedAt("easybuild").says("before it wrote a module");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          multi_deps = {'base': ['1', '2']}                       | multi_deps
          builddependencies = [[('base', '1')], [('base', '2')]]  | several lists
          keeppreviousinstall = True                              | keeppreviousinstall
          """)
  void aParameterThatNeitherCanFollowIsNamed(String line, String named) {
    site.recipe("base-2", "recipe 'base', '2'");
    add("middle", "easyblock = 'Tarball'\n" + line);

    site.ladle("plan", "top").succeeds().says("middle-1.eb:10", named);
    ladle("install", "").isRefused().says("middle-1.eb:10", named);
  }

  @Test
  void rulesThatCanReachItDo() {
    ladle(
            "install",
            """
            acceptLicense 'Maker-Tools'
            useSystem 'base'
            amend('middle') {
                after('install') { write prefix / 'odd/site', 'ours' }
                module { setenv 'SITE', 'here' }
            }
            """)
        .succeeds();

    site.withModule("middle/1", "echo $SITE $(cat $ODD_PATH/site $ODD_PATH/flags)")
        .says("here ours", "--filter-deps=base", "--accept-eula-for=(?i)maker-tools$");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          "";                                  ^$
          acceptLicense 'middle';              (?i).*
          acceptLicense 'middle/2';            ^$
          acceptLicense '*', except: 'middle'; ^$
          acceptLicense '*', except: 'C++';    (?i)(?!c\\+\\+$).*
          """)
  void easyBuildAcceptsOnlyTheLicencesThatThePolicyDoes(String rule, String patterns) {
    ladle("install", rule).succeeds();

    site.withModule("middle/1", "cat $ODD_PATH/flags").says("--accept-eula-for=" + patterns);
  }

  @Test
  void whatAKindCannotBuildIsHandedOverButNotItsLicence() {
    site.write(
        "recipes/kinds/EB_middle.groovy",
        """
        kind 'EB_middle'
        requiresLicense 'Maker-Tools'
        cannotBuild 'this kind knows only GCC'
        """);

    ladle("install", "").isRefused().says("--accept-eula-for Maker-Tools").doesNotSay("only GCC");
    ladle("plan", "acceptLicense '*'").says("to build, by EasyBuild");
  }

  @Test
  void aKeyInTheEnvironmentStaysOutOfWhatIsWritten() {
    site.with("EB_MIDDLE_KEY", "12345-67890");
    site.with("EASYBUILD_UMASK", "022");

    site.ladle("install", "top", "--dry-run", "--easybuild", eb.toString())
        .says("EASYBUILD_UMASK")
        .doesNotSay("12345");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "amend('middle') { stage { args '--fast' } }",
        "amend('m*') { before('build') { run 'true' } }",
        "amend('m*') { skip 'test' }",
        "amend('middle') { env FAST: '1' }",
        "amend('middle') { buildDep 'extra/1' }",
        "options 'middle', configopts: '--fast'",
        "options 'm*', own_parameter: true",
        "swap 'base', with: 'base/2'",
        "restrict 'middle', group: 'nogroup'",
      })
  void aRuleThatCannotReachItIsAnError(String rule) {
    site.recipe("base-2", "recipe 'base', '2'");
    Path policy = site.write("policy.groovy", rule);
    site.recipe("extra-1", "recipe 'extra', '1'");

    site.ladle("plan", "middle", "--easybuild", eb.toString(), "--policy", policy.toString())
        .says("policy.groovy:1: this cannot reach a build that EasyBuild does");
  }

  @Test
  void itDoesNotCountInASurvey() {
    site.ladle("survey", "recipes", "--easybuild", eb.toString())
        .says("1 of 3", "no kind EB_middle");
  }

  private Result ladle(String command, String policy) {
    String file = site.write("policy.groovy", policy).toString();
    return site.ladle(command, "top", "--easybuild", eb.toString(), "--policy", file);
  }

  private void add(String name, String body) {
    PlainEasyconfig.add(site, name, Map.of("README", ""), body);
  }
}
