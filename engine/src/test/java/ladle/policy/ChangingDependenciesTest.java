package ladle.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangingDependenciesTest extends PolicySite {
  @Test
  void aSwapReachesBothSyntaxes() {
    recipe("lib", "1", "");
    recipe("lib", "2", "");
    recipe(
        "ours",
        "1",
        "def lib = dep('lib/1')\nautotools { with lib: lib.root, version: lib.version }");
    file("theirs", "dependencies = [('lib', '1')]\nconfigopts = '--with-lib=$EBROOTLIB'");
    policy("swap 'lib/1', with: 'lib/2'");

    site.ladle("install", "ours", "theirs").succeeds();

    assertThat(got("ours/1"))
        .containsExactly("--with-lib=" + site.software("lib/2"), "--with-version=2");
    assertThat(got("theirs/1")).containsExactly("--with-lib=" + site.software("lib/2"));
    assertThat(site.software("lib/1")).doesNotExist();
  }

  @Test
  void theSitesModuleReplacesOneOfTheSameName() {
    file("lib", "");
    file("toy", "dependencies = [('lib', '1')]");
    policy("swap 'lib', with: external('lib/1')");

    assertThat(planned("toy")).containsExactly("toy/1");
  }

  @Test
  void anotherPackageAnswersToTheOldOnesVariable() {
    file("other", "");
    file(
        "toy",
        "dependencies = [('lib', '1')]\nconfigopts = '--with-lib=$EBROOTLIB --also=${EBROOTLIB%x}'");
    policy("swap 'lib', with: 'other'");

    site.ladle("install", "toy").succeeds();

    assertThat(got("toy/1"))
        .containsExactly(
            "--with-lib=" + site.software("other/1"), "--also=" + site.software("other/1"));
  }

  @Test
  void aDependencyWithNoVersionCountsAsItsNewest() {
    Stream.of("1", "2").forEach(version -> recipe("lib", version, ""));
    recipe("toy", "1", "dep 'lib'");
    policy("swap 'lib/2', with: 'lib/1'");

    assertThat(planned("toy")).containsExactly("lib/1", "toy/1");

    recipe("lib", "3", "");

    assertThat(planned("toy")).containsExactly("lib/3", "toy/1");
  }

  @Test
  void theSystemGivesWhatItIsToldTo() {
    recipe("ours", "1", "autotools { with ssl: dep('OpenSSL/3').root }");
    file(
        "theirs",
        "dependencies = [('OpenSSL', '3')]\nbuilddependencies = [('binutils', '2.42')]\nconfigopts = '--with-ssl=$EBROOTOPENSSL'");
    policy("useSystem 'OpenSSL', 'binutils'");

    assertThat(planned("ours", "theirs")).containsExactly("ours/1", "theirs/1");
    site.ladle("install", "ours", "theirs").succeeds();

    assertThat(List.of(got("ours/1"), got("theirs/1"))).containsOnly(List.of("--with-ssl=/usr"));
  }

  @Test
  void aDropFromOnePackageWinsOverASwapForAll() {
    Stream.of("lib", "other").forEach(name -> file(name, ""));
    Stream.of("lean", "full").forEach(name -> file(name, "dependencies = [('lib', '1')]"));
    policy("swap 'lib', with: 'other/1'\ndrop 'lib', from: 'lean'");

    assertThat(planned("lean")).containsExactly("lean/1");
    assertThat(planned("full")).containsExactly("other/1", "full/1");
  }

  @Test
  void aRecipeThatUsesADroppedFolderNamesTheRule() {
    recipe("toy", "1", "autotools { with lib: dep('lib/1').root }");
    policy("\ndrop 'lib'");

    site.ladle("plan", "toy").isRefused().says("toy-1.groovy:3", "policy.groovy:2 drops");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'FlexiBLAS', with: 'OpenBLAS'", "'FlexiBLAS/3.4', with: 'OpenBLAS/0.3'"})
  void aToolchainsVariablesFollowItsSwappedPart(String swap) {
    aToolchainWithBlas();
    site.ladle("install", "toy", "--dry-run").says("-lflexiblas");

    policy("swap " + swap);

    assertThat(planned("toy"))
        .contains("OpenBLAS/0.3-GCC-14.2.0")
        .doesNotContain("FlexiBLAS/3.4-GCC-14.2.0");
    site.ladle("install", "toy", "--dry-run")
        .says("LIBBLAS='-lopenblas -lgfortran'")
        .doesNotSay("-lflexiblas");
    site.ladle("show", "toy").says("policy.groovy:1: swaps FlexiBLAS");
  }

  @Test
  void aRuleMayBeForSomeToolchainsOnly() {
    aToolchainWithBlas();
    policy(
        "options '*', toolchain: 'gfbf/2025*', configopts: '--ours'\noptions '*', toolchain: 'foss', configopts: '--theirs'");

    site.ladle("install", "toy", "--dry-run").succeeds().says("--ours").doesNotSay("--theirs");
  }

  @Test
  void theHostsCompilerStandsInForAToolchains() {
    aToolchainWithBlas();
    policy("useSystem 'GCCcore'\namend('toy') { stage { args \"--cc=${realPath(cc)}\" } }");

    site.ladle("install", "toy").succeeds().doesNotSay("GCCcore/14.2.0:");

    assertThat(got("toy/1-gfbf-2025a")).singleElement().asString().startsWith("--cc=/usr/bin/");
  }

  @Test
  void aForbiddenPackageIsRefusedBeforeAnyBuildWithThePathThatNeedsIt() {
    file("fine", "");
    file("middle", "dependencies = [('impi', '2021')]");
    recipe("toy", "1", "dep 'fine/1', 'middle/1'");
    policy("forbid 'impi', because: 'we have no licence'");

    site.ladle("install", "toy")
        .isRefused()
        .says(
            "impi/2021 is forbidden by",
            "policy.groovy:1: we have no licence",
            "needed by toy/1 -> middle/1");

    assertThat(site.layout().software()).doesNotExist();
  }

  @Test
  void nothingNewIsBuiltOnAForbiddenInstallation() {
    file("old", "");
    file("middle", "dependencies = [('old', '1')]");
    file("toy", "dependencies = [('middle', '1')]");
    site.ladle("install", "middle").succeeds();
    policy("forbid 'old', versions: '..1'");

    site.ladle("install", "middle").succeeds();
    site.ladle("install", "middle", "toy").isRefused().says("needed by toy/1 -> middle/1");
  }

  @Test
  void aForbiddenExtensionStopsItsBundle() {
    bundle(
        "toy",
        "1",
        "system",
        "exts_defaultclass = 'ConfigureMake'\nexts_list = [('risky', '2', {'nosource': True})]");
    policy("forbid 'risky', because: 'it has a hole'");

    site.ladle("install", "toy").says("its part risky is forbidden", "it has a hole");

    assertThat(site.software("toy/1")).doesNotExist();
  }

  @Test
  void rulesMayDependOnTheArchitecture() {
    recipe("lib", "1", "");
    recipe("toy", "1", "dep 'lib/1'");
    policy("if (platform.arch == 'ppc64le') drop 'lib'");

    assertThat(planned("toy", "--platform", "aarch64")).containsExactly("lib/1", "toy/1");
    assertThat(planned("toy", "--platform", "ppc64le")).containsExactly("toy/1");
  }

  @Test
  void aVetoMayDependOnWhoBuilds() {
    file("mine", "");
    file("theirs", "");
    policy(
        "if (user.name != '%s') forbid 'mine'\nif (!('no-such-group' in user.groups)) forbid 'theirs'"
            .formatted(System.getProperty("user.name")));

    site.ladle("plan", "mine").succeeds();
    site.ladle("plan", "theirs").isRefused();
  }

  private void aToolchainWithBlas() {
    bundle("GCCcore", "14.2.0", "system", "");
    bundle("GCC", "14.2.0", "system", "dependencies = [('GCCcore', '14.2.0')]");
    bundle("OpenBLAS", "0.3", "GCC/14.2.0", "");
    bundle("FlexiBLAS", "3.4", "GCC/14.2.0", "");
    bundle(
        "gfbf",
        "2025a",
        "system",
        "dependencies = [('GCC', '14.2.0'), ('FlexiBLAS', '3.4', '', ('GCC', '14.2.0'))]");
    file("toy", "toolchain = {'name': 'gfbf', 'version': '2025a'}");
    site.shell("mv recipes/toy-1.eb recipes/toy-1-gfbf-2025a.eb").succeeds();
  }
}
