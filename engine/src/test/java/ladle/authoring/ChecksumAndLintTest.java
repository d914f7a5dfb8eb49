package ladle.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksumAndLintTest extends SiteTest {
  private static final String PATCH = "It helps.\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+new\n";
  private static final String RECIPE =
      """
      recipe 'toy', '1.0'
      about 'A toy', homepage: 'https://example.org'
      source 'https://example.org/toy-1.0.tar.gz'
      patch 'fix.patch'
      step('install') { copy 'f', prefix / 'share/f' }
      check { run 'grep', 'new', prefix / 'share/f' }
      """;

  private Sha256 source;
  private Path list;

  @BeforeEach
  void makeRecipe() {
    source = site.publish("toy-1.0", Map.of("f", "old\n"));
    site.recipe("toy-1.0", RECIPE);
    site.write("patches/toy/fix.patch", PATCH);
    list = site.root().resolve("checksums/toy.sha256");
  }

  private Result lintWith(String lines) {
    site.ladle("checksum", "toy").succeeds();
    site.recipe("toy-1.0", RECIPE + lines);
    return site.ladle("lint", "toy", "--strict");
  }

  @Test
  void afterChecksumARecipeIsCleanAndInstalls() {
    site.ladle("lint", "toy")
        .fails()
        .says("toy-1.0.tar.gz has no checksum", "fix.patch has no checksum", "2 errors");
    site.ladle("checksum", "toy").succeeds();
    assertThat(list).hasContent(source + "  toy-1.0.tar.gz\n" + Sha256.of(PATCH) + "  fix.patch\n");
    site.ladle("lint", "--strict", "./recipes").prints("1 recipe: 0 errors, 0 warnings");
    site.ladle("install", "toy").succeeds();
  }

  @Test
  void aRecordedChecksumIsReplacedOnlyOnRequestAndOtherLinesStay() {
    site.write(
        "checksums/toy.sha256",
        "\uFEFF# by hand\r\n"
            + Sha256.of("x").hex().toUpperCase(Locale.ROOT)
            + " *toy-1.0.tar.gz\r\n"
            + Sha256.of("y")
            + "  fix.patch\r\n"
            + Sha256.of("z")
            + "  toy-0.9.tar.gz");
    String before = Site.read(list);
    site.ladle("checksum", "toy").fails().says("fix.patch has changed", "--update");
    assertThat(Site.read(list)).isEqualTo(before);
    site.ladle("checksum", "toy", "--update", "--json").succeeds().says("\"status\": \"replaced\"");
    assertThat(list)
        .hasContent(
            "# by hand\n"
                + source
                + "  toy-1.0.tar.gz\n"
                + Sha256.of(PATCH)
                + "  fix.patch\n"
                + Sha256.of("z")
                + "  toy-0.9.tar.gz\n");
  }

  @Test
  void aSourceThatCannotBeHadGetsNoChecksumButThePatchDoes() throws IOException {
    Files.delete(site.mirror().resolve("toy-1.0.tar.gz"));
    site.ladle("checksum", "toy").fails().says("cannot fetch toy-1.0.tar.gz");
    assertThat(list).hasContent(Sha256.of(PATCH) + "  fix.patch\n");
  }

  @Test
  void aBrokenRecipeIsReportedWithItsLineAndTheOthersAreStillRead() {
    site.recipe("bad-1.0", "recipe 'bad', '1.0'\nsorce 'x'\n");
    Result result = site.ladle("lint", "bad", "toy", "--json").fails().says("has no checksum");
    assertThat(result.json().getAsJsonArray("findings").get(0).toString())
        .contains("\"line\":2", "\"rule\":\"evaluation\"", "source");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "dep 'nothing/1.0' | no recipe for nothing/1.0",
        "dep 'toy/1.0' | dependency cycle",
        "dep 'zlib' | toy-1.0.groovy:7: warning: the dependency zlib has no version",
        "step('get') { run 'sh', '-c', 'cd x && wget $URL' } | step get runs wget",
        "if (option('gui', default: false)) patch 'gui.patch' | 'gui.patch' (with --option gui=true)",
        "if (platform.arch != 'x86_64' && platform.arch != 'aarch64') source 'https://example.org/p.tar' | p.tar has no checksum (with --platform ppc64le)",
        "source 'https://me:pw@example.org/p.tar' | https://***@example.org/p.tar holds a password"
      })
  void lintFindsWhatWouldFailLaterOrElsewhere(String line, String finding) {
    lintWith(line).fails().says(finding);
  }

  @Test
  void aRefusalOnPurposeIsNoMistake() {
    lintWith("if (option('gui', default: false)) refuse 'not yet'").succeeds();
  }

  @Test
  void lintReadsPatches() {
    site.write("recipes/bare.patch", PATCH.replace("It helps.\n", "") + "+left out\n");
    site.write("recipes/page.patch", "<html>");
    lintWith("patch 'bare.patch', 'page.patch'")
        .fails()
        .says("does not say why", "line 6 is past the length", "holds no diff");
  }

  @Test
  void theShippedRecipesHaveNoErrors() {
    site.ladle("lint", Site.CHECKOUT.resolve("recipes").toString()).succeeds();
  }
}
