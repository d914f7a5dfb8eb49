package ladle.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import ladle.dsl.Desk;
import ladle.dsl.GroovyReader;
import ladle.model.Attachment;
import ladle.model.ModuleName;
import ladle.model.Recipe;
import ladle.model.RecipeRequest;
import ladle.model.Sha256;
import ladle.model.Toolchain;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingRecipesTest extends SiteTest {
  private static final RecipeRequest PLAIN = new RecipeRequest(Map.of(), Desk.X86, null);
  private static final String DIGEST = "ab".repeat(32);

  private Catalog catalog(String... folders) {
    RecipeReader groovy = new GroovyReader();
    return new Catalog(
        Stream.of(folders).map(site.root()::resolve).toList(), groovy, groovy, site.home());
  }

  private Path write(String file, String name, String version, String rest) {
    return site.write(file, "recipe '" + name + "', '" + version + "'\n" + rest);
  }

  @Test
  void theNewestIsFoundInAnyLetterCaseAndLayout() {
    write("a/Tool-1.9.groovy", "Tool", "1.9", "");
    Path newest = write("a/Tool/Tool-1.10.groovy", "Tool", "1.10", "");
    Path longer = write("a/Tool-2d-3.0.groovy", "Tool-2d", "3.0", "");
    Path free = write("a/mine.groovy", "other", "nightly", "");
    Path grouped = write("a/chemistry/mol-1.groovy", "mol", "1", "");
    site.write("a/Tool/Tool-common.groovy", "about 'only an include'");
    Catalog catalog = catalog("a");

    assertThat(catalog.find("tOOL", null)).contains(newest);
    assertThat(catalog.versions("tool")).containsExactly("1.9", "1.10");
    assertThat(catalog.find("tool-2d", null)).contains(longer);
    assertThat(catalog.find("other", "nightly")).contains(free);
    assertThat(catalog.find("mol", "1")).contains(grouped);
    assertThat(catalog.find("Tool", "2")).isEmpty();
    assertThat(catalog.names()).containsExactly("Tool", "Tool-2d", "mol", "other");
  }

  @Test
  void anEarlierFolderWins() {
    Path first = write("a/t-1.groovy", "t", "1", "");
    Path second = write("b/t/t-1.groovy", "t", "1", "");

    assertThat(catalog("a", "b").find("t", "1")).contains(first);
    assertThat(catalog("a").withFolder(site.root().resolve("b")).find("t", "1")).contains(second);
    assertThat(catalog("a", "b").all()).extracting(Catalog.Entry::file).containsExactly(first);
  }

  @Test
  void aCopiedFileThatStillNamesTheOldVersionDoesNotHideIt() {
    write("a/t-1.groovy", "t", "2", "");
    Path real = write("a/t-2.groovy", "t", "2", "");

    assertThat(catalog("a").find("t", "2")).contains(real);
  }

  @Test
  void aModulesFullNameLeadsToAnEasyconfigOrToARecipeAndItsToolchain() {
    Path own = write("a/t-1.groovy", "t", "1", "");
    Path theirs = site.write("a/t/t/t-1-GCC-13.2.0.eb", "");
    Catalog catalog = catalog("a");

    assertThat(catalog.findModule(ModuleName.parse("t/1-GCC-13.2.0")))
        .contains(new Catalog.Match(theirs, null));
    assertThat(catalog.findModule(ModuleName.parse("t/1-GCCcore-14.2.0")))
        .contains(new Catalog.Match(own, Toolchain.parse("GCCcore/14.2.0")));
    assertThat(catalog.find("t-1-GCC-13.2.0.eb", null)).contains(theirs);
    assertThat(catalog.find("t", null)).contains(own);
  }

  @Test
  void aSearchReadsDescriptionsWhereverTheyStandAndSurvivesABrokenRecipe() {
    write("a/plain-1.groovy", "plain", "1", "about 'Squeezes bytes'");
    write("a/shared-1.groovy", "shared", "1", "include 'common'");
    site.write("a/common.groovy", "about \"Squeezes ${name}\"");
    write("a/spelled-1.groovy", "spelled", "1", "include 'literal', size: 2");
    site.write("a/literal.groovy", "about 'Squeezes more'");
    write("a/squeezer-1.groovy", "squeezer", "1", "about {{{");
    write("a/other-1.groovy", "other", "1", "about 'Something else'");

    assertThat(catalog("a").search("SQUEEZE"))
        .extracting(Catalog.Entry::description)
        .containsExactly("Squeezes bytes", "Squeezes shared", "Squeezes more", "");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s  t.tgz\n",
        "\uFEFF%S *t.tgz\r\n\r\n",
        "# from upstream\n  %s\t./dist/t.tgz  ",
        "SHA256 (t.tgz) = %s\n"
      })
  void aChecksumFileIsReadHoweverItWasSaved(String line) {
    Path file =
        write(
            "tree/recipes/t/t-1.groovy", "t", "1", "source 'https://example.org/t.tgz?download=1'");
    site.write("tree/checksums/t.sha256", line.formatted(DIGEST));

    Recipe recipe = catalog().load(file, PLAIN);

    assertThat(recipe.sources().get(0).downloads().get(0).checksums())
        .containsExactly(new Sha256(DIGEST));
  }

  @Test
  void aDamagedChecksumLineIsNamed() {
    Path file = write("a/t-1.groovy", "t", "1", "source 'https://example.org/t.tgz'");
    site.write("a/checksums/t.sha256", "\nabc  t.tgz\n");

    assertThatThrownBy(() -> catalog().load(file, PLAIN))
        .hasMessageContainingAll("t.sha256:2", "not a SHA-256");
  }

  @Test
  void aSharedPatchNeedsItsChecksumAndOneBesideTheRecipeDoesNot() {
    Path file =
        write(
            "a/t-1.groovy",
            "t",
            "1",
            "source 'https://example.org/t.tgz'\npatch 'near.patch', 'far.patch'");
    site.write("a/near.patch", "near");
    Recipe recipe = catalog().load(file, PLAIN);
    assertThatThrownBy(() -> catalog().attachments(recipe))
        .hasMessageContainingAll("t-1.groovy:3", "no patch named 'far.patch'");

    site.write("a/patches/t/far.patch", "far");
    assertThatThrownBy(() -> catalog().attachments(recipe)).hasMessageContaining("has no checksum");

    site.write("a/checksums/t.sha256", DIGEST + "  far.patch\n");
    assertThatThrownBy(() -> catalog().attachments(recipe)).hasMessageContaining("does not match");

    site.write("a/checksums/t.sha256", Sha256.of("far") + "  far.patch\n");
    assertThat(catalog().attachments(recipe))
        .extracting(Attachment::sha256)
        .containsExactly(Sha256.of("near"), Sha256.of("far"));
  }
}
