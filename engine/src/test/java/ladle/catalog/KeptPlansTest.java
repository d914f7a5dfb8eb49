package ladle.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeptPlansTest extends SiteTest {
  @BeforeEach
  void aSiteWhosePlanIsKept() {
    file("GCCcore-1", "SYSTEM", "easyblock = 'Bundle'");
    file("GCCcore-2", "SYSTEM", "easyblock = 'Bundle'");
    file("GCC-1", "SYSTEM", "easyblock = 'Bundle'\ndependencies = [('GCCcore', '1')]");
    file("lib-1-GCCcore-1", "{'name': 'GCCcore', 'version': '1'}", "sources = ['lib.tar.gz']");
    file("lib-1-GCCcore-2", "{'name': 'GCCcore', 'version': '2'}", "");
    file(
        "toy-1-GCC-1",
        "{'name': 'GCC', 'version': '1'}",
        """
        easyblock = 'Own'
        dependencies = [('lib', '1')]
        patches = ['fix.patch']
        exts_defaultclass = 'RPackage'
        exts_list = [(n, '1', {'checksums': ['0' * 64]}) for n in 'abc']
        """);
    site.recipe("kinds/Own", "kind 'Own'");
    site.write("recipes/fix.patch", "");
    site.with("LADLE_POLICY", site.write("policy.groovy", "").toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 'configopts = \"-x\"' >> toy-1-GCC-1.eb",
        "echo 'exts_list.append((\"d\", \"1\"))' >> toy-1-GCC-1.eb",
        "echo 'exts_list.append((\"d\", \"1\", {\"checksums\": [\"0\" * 64], \"installopts\": \"%(nope)s\"}))' >> toy-1-GCC-1.eb",
        "sed s/GCCcore/GCC/ lib-1-GCCcore-1.eb > lib-1-GCC-1.eb",
        "rm lib-1-GCCcore-1.eb",
        "sed -i \"s/'GCCcore', '1'/'GCCcore', '2'/\" GCC-1.eb",
        "rm fix.patch",
        "echo \"; cannotBuild 'no'\" >> kinds/Own.groovy",
        "echo \"kind 'EB_lib'\" > kinds/EB_lib.groovy",
        "echo \"kind 'RPackage'; if (name == 'c') cannotBuild 'no'\" > kinds/RPackage.groovy",
        "echo \"recipe 'lib', '1'\" > lib-1.groovy",
        "mkdir toolchains; echo \"toolchain 'GCC'; subtoolchains GCCcore: '1'\" > toolchains/GCC.groovy",
        "echo \"drop 'lib'\" > ../policy.groovy",
        "echo \"forbid 'c'\" > ../policy.groovy",
      })
  void aPlanFollowsEveryChange(String change) {
    String before = plan();
    assertThat(plan()).isEqualTo(before);

    site.shell("cd recipes\n" + change).succeeds();

    String after = plan();
    site.shell("rm -r home/.cache").succeeds();
    assertThat(after).isNotEqualTo(before).isEqualTo(plan());
  }

  @Test
  void aDamagedEntryCostsOnlyAnEvaluation() {
    String before = plan();

    site.shell(
            "sed -i 's/lib/xyz/' home/.cache/ladle/plans/*; grep -q xyz home/.cache/ladle/plans/*")
        .succeeds();

    assertThat(plan()).isEqualTo(before);
  }

  @Test
  void aBuildNeverTakesWhatAPlanKept() {
    plan();

    site.ladle("install", "toy", "--dry-run").says("a:install", "b:install", "c:install");
  }

  @Test
  void nothingIsKeptOfAFileThatAsksForTheSystemSinceHostsShareHomes() {
    file("host-1", "SYSTEM", "easyblock = 'Bundle'\nversionsuffix = '-' + OS_VERSION");

    site.ladle("plan", "host-1.eb", "toy").succeeds();

    site.shell("grep -rl host/1 home/.cache/ladle/plans").fails();
  }

  private String plan() {
    return site.ladle("plan", "toy", "--json").all();
  }

  private void file(String stem, String toolchain, String body) {
    String[] parts = stem.split("-");
    site.recipe(
        stem + ".eb",
        "name = '%s'\nversion = '%s'\nhomepage = description = 'x'\ntoolchain = %s\n%s\n"
            .formatted(parts[0], parts[1], toolchain, body));
  }
}
