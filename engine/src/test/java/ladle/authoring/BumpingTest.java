package ladle.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BumpingTest extends SiteTest {
  private static final String PATCH = "--- a/README\n+++ b/README\n@@ -1 +1 @@\n-wrong\n+right\n";
  private static final String EASYCONFIG =
      """
      # Tried with toy-1.1.tar.gz
      easyblock = 'Tarball'
      name = 'toy'
      version = '%1$s'
      toolchain = SYSTEM
      source_urls = ['https://example.org/%1$s/']
      sources = [SOURCE_TAR_GZ]
      patches = ['toy-%%(version)s.patch']
      checksums = [{'toy-%1$s.tar.gz': '%2$s', 'toy-%1$s-arm.tar.gz': %3$s}]
      dependencies = [('lib', '1.1')]
      """
          .replace("\n", "\r\n");

  private Sha256 first;
  private Sha256 second;

  @BeforeEach
  void twoReleases() {
    first = site.publish("toy-1.1", Map.of("README", "wrong\n"));
    second = site.publish("toy-1.2", Map.of("README", "wrong\n", "NEWS", ""));
  }

  @Test
  void anEasyconfigKeepsItsFormAndNoOldChecksum() {
    site.recipe("toy-1.1.eb", EASYCONFIG.formatted("1.1", first, "'" + "a".repeat(64) + "'"));
    site.write("recipes/toy-1.1.patch", PATCH);
    site.recipe("user-1", "recipe 'user', '1'\ndep 'toy/1.1'");
    site.recipe("other-1", "recipe 'other', '1'\ndep 'toy/1.1.5'");

    site.ladle("bump", "toy", "1.2")
        .succeeds()
        .says("toy-1.2.patch: applies", "user-1.groovy:2", "lost 1 checksum")
        .doesNotSay("other-1");

    assertThat(site.recipes().resolve("toy-1.2.eb"))
        .content()
        .isEqualTo(EASYCONFIG.formatted("1.2", second, "None"));
  }

  @Test
  void anothersRecipeGoesToTheSitesFolderWithWhatItNeeds() {
    Path theirs =
        site.write(
            "theirs/toy/toy-1.1.groovy",
            "recipe 'toy', '1.1'\ninclude 'common'\npatch 'fix.patch'\n");
    site.write(
        "theirs/toy/common.groovy",
        """
        source("https://example.org/toy-${version}.tar.gz") { debian "toy_${version}.orig.tar.gz" }
        step('install') { copy 'README', into: prefix }
        """);
    site.write("theirs/toy/fix.patch", PATCH);
    site.write("theirs/checksums/toy.sha256", first + "  toy-1.1.tar.gz\n");

    site.ladle("bump", theirs.toString(), "1.2", "--output", "recipes/toy")
        .succeeds()
        .says("toy_1.2.orig.tar.gz cannot be had");

    site.ladle("install", "toy/1.2").succeeds();
    site.withModule("toy/1.2", "cat $EBROOTTOY/README").prints("right");
  }

  @Test
  void aPatchThatNoLongerAppliesIsNamedAndTheRecipeStays() {
    Sha256 third = site.publish("toy-1.3", Map.of("README", "mended upstream\n"));
    groovy("toy-${version}.tar.gz", "patch 'fix.patch'");
    site.write("recipes/fix.patch", PATCH);

    site.ladle("bump", "toy", "1.3").fails().says("fix.patch: fails");

    assertThat(site.recipes().resolve("toy-1.3.groovy")).content().contains(third.hex());
  }

  @Test
  void aSourceThatCannotBeHadLosesItsChecksum() {
    groovy("toy-1.1.tar.gz", "");

    site.ladle("bump", "toy", "9").fails().says("toy-9.tar.gz cannot be had");

    assertThat(site.recipes().resolve("toy-9.groovy"))
        .content()
        .contains("toy-9.tar.gz")
        .doesNotContain("sha256");
  }

  @Test
  void aRefusalLeavesNothingBehind() {
    groovy("latest.tar.gz", "");

    site.ladle("bump", "toy", "1.2", "-o", "new/toy").isRefused().says("the same file");
    site.ladle("bump", "toy", "1.1").isRefused().says("already");

    assertThat(site.recipes().resolveSibling("new")).doesNotExist();
    assertThat(site.recipes().toFile().list()).containsExactly("toy-1.1.groovy");
  }

  @Test
  void anotherGenerationBringsItsOwnDependencies() {
    bundle("GCCcore-14.eb", "GCCcore", "14", "SYSTEM", "");
    bundle("GCC-14.eb", "GCC", "14", "SYSTEM", "('GCCcore', '14')");
    for (String file :
        new String[] {
          "Python-3.12-GCCcore-14",
          "Python-3.13-GCCcore-15",
          "lib-2-GCC-14-Python-3.12",
          "lib-3-GCC-14"
        }) {
      site.recipe(file + ".eb", "");
    }
    String needs =
        "('Python', '%s'), ('lib', '%s', '-Python-%%(pyver)s'), ('gone', '1'), ('tool', '1', '', SYSTEM)";
    bundle(
        "app-1-GCC-13.eb",
        "app",
        "1",
        "{'name': 'GCC', 'version': '13'}",
        needs.formatted("3.11", "1"));

    site.ladle("bump", "app", "--toolchain", "GCC/14")
        .fails()
        .says("gone has no recipe for GCC/14")
        .doesNotSay("tool has");

    assertThat(site.recipes().resolve("app-1-GCC-14.eb"))
        .content()
        .contains("'version': '14'", needs.formatted("3.12", "2"));
  }

  @Test
  void anotherArchitecturesChecksumGoesThoughItsKeyIsATemplate() {
    String text =
        easyconfig(
            """
            sources = ['toy-%(version)s' + {'riscv64': '-riscv'}.get(ARCH, '') + '.tar.gz']
            checksums = [{'toy-%(version)s.tar.gz': 'OWN', 'toy-%(version)s-riscv.tar.gz': 'OTHER'}]
            """);
    site.recipe("toy-1.1.eb", text.replace("OWN", first.hex()).replace("OTHER", "a".repeat(64)));
    site.ladle("bump", "toy", "1.2").succeeds().says("lost 1 checksum");
    assertThat(site.recipes().resolve("toy-1.2.eb"))
        .hasContent(
            text.replace("1.1", "1.2").replace("OWN", second.hex()).replace("'OTHER'", "None"));
  }

  @Test
  void aSourceWithAVersionOfItsOwnKeepsItsChecksumThoughTheUrlsChange() {
    site.recipe(
        "toy-1.1.eb",
        easyconfig(
            "source_urls = ['https://example.org/%%(version)s']\nsources = [SOURCE_TAR_GZ, 'gmp-6.2.tar.gz']\nchecksums = ['%s', '%s']\n"
                .formatted(first, "a".repeat(64))));
    site.ladle("bump", "toy", "1.2").succeeds();
    assertThat(site.recipes().resolve("toy-1.2.eb"))
        .content()
        .contains("a".repeat(64), second.hex());
  }

  @Test
  void aBundlesCratesStayWithAWarning() {
    site.recipe(
        "toy-1.1.eb",
        easyconfig(
                "crates = [('ahash', '0.8.1')]\nchecksums = ['%s']\nexts_list = [(name, version, {'checksums': ['%s']})]\n"
                    .formatted("a".repeat(64), first))
            .replace("Tarball", "CargoPythonBundle"));
    site.ladle("bump", "toy", "1.2").succeeds().says("ahash-0.8.1.tar.gz, stays");
    assertThat(site.recipes().resolve("toy-1.2.eb"))
        .content()
        .contains("a".repeat(64), second.hex());
  }

  @Test
  void theOldCommitsArchiveUnderANewNameIsRefused() {
    site.recipe(
        "toy-1.1.eb",
        easyconfig(
            "source_urls = ['https://example.org']\nsources = [{'download_filename': '%s.tar.gz', 'filename': SOURCE_TAR_GZ}]\n"
                .formatted("c".repeat(40))));
    site.ladle("bump", "toy", "9").isRefused().says("the same file or commit");
  }

  @Test
  void aTagThatDoesNotFollowTheVersionIsRefusedAndAnImportLeavesItsArchiveToTheUser() {
    Path file =
        site.recipe(
            "toy-1.1.eb",
            easyconfig(
                "sources = [{'filename': SOURCE_TAR_XZ, 'git_config': {'url': 'https://example.org', 'repo_name': 'repo', 'tag': 'stable'}}]\nchecksums = ['%s']\n"
                    .formatted(first)));
    site.ladle("bump", "toy", "9").isRefused().says("the same file or commit");
    site.ladle("import", file.toString(), "--output", "imported").succeeds();
    site.shell("cat $(find imported -name '*.groovy')")
        .says(".tar.xz")
        .doesNotSay("example.org/repo");
  }

  private static String easyconfig(String sources) {
    return "easyblock = 'Tarball'\nname = 'toy'\nversion = '1.1'\ntoolchain = SYSTEM\n" + sources;
  }

  private void groovy(String file, String more) {
    site.recipe(
        "toy-1.1",
        "recipe 'toy', '1.1'\nsource \"https://example.org/%s\", sha256: '%s'\n%s"
            .formatted(file, first, more));
  }

  private void bundle(String file, String name, String version, String toolchain, String needs) {
    site.recipe(
        file,
        "easyblock = 'Bundle'\nname = '%s'\nversion = '%s'\ntoolchain = %s\ndependencies = [%s]\n"
            .formatted(name, version, toolchain, needs));
  }
}
