package ladle.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Versions and file names that are not spelled in the usual way. */
class UnusualNamesTest extends SiteTest {
  @ParameterizedTest
  @CsvSource({"3.13.0b1,3.13.0", "29Oct2020,2Aug2023", ".7.6,7.5"})
  void aBareNameMeansTheNewestVisibleRelease(String passedOver, String chosen) {
    site.add(Toy.toy().version(passedOver));
    site.add(Toy.toy().version(chosen));
    site.ladle("plan", "toy").succeeds().says("toy/" + chosen).doesNotSay(passedOver);
  }

  @Test
  void versionAtLeastTakesAnotherSpellingOfTheSameRelease() {
    site.add(Toy.toy().with("if (!versionAtLeast('2024.01', '2024.1')) refuse 'too old'"));
    site.ladle("plan", "toy").succeeds();
  }

  @Test
  void anEasyconfigsEndingCountsInAnyLetterCase() {
    site.write("recipes/base-1.0.Eb", bundle("base", "1.0", ""));
    site.write("TOY.EB", bundle("toy", "1.0", "('base', '1.0')"));
    site.ladle("plan", "base").succeeds().says("base/1.0");
    site.ladle("TOY.EB", "--robot").succeeds();
    site.withModule("toy/1.0", "basename $EBROOTBASE").prints("1.0");
    site.ladle("import", "TOY.EB").succeeds();
    site.ladle("uninstall", "TOY.EB").prints("removed toy/1.0");
  }

  @Test
  void aVersionThatStartsWithADotIsInstalledAsAHiddenModule() {
    site.recipe("base-.7.6.eb", bundle("base", ".7.6", ""));
    site.recipe("top-1.0.eb", bundle("top", "1.0", "('base', '.7.6')"));
    site.ladle("install", "top").succeeds();
    site.withModule("top/1.0", "basename $EBROOTBASE").prints(".7.6");
    site.shell("module -t avail").succeeds().says("top/1.0").doesNotSay("7.6");
    site.ladle("install", "--rebuild", "base/.7.6").succeeds();
    site.ladle("module", "--all", "--prune").succeeds().says("2 unchanged");
    site.ladle("verify").succeeds().says("base/.7.6");
    site.ladle("uninstall", "--dependents", "base/.7.6").succeeds();
    assertThat(site.layout().software()).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "..", "..1", ".-1", ".version", ".modulerc"})
  void aVersionCannotBeAFolderOrAModuleToolsOwnFile(String version) {
    site.write("toy.eb", bundle("toy", version, ""));
    site.ladle("plan", "toy.eb").isRefused().says("cannot be a version");
  }

  private static String bundle(String name, String version, String dependencies) {
    return """
        easyblock = 'Bundle'
        name = '%s'
        version = '%s'
        homepage = 'https://example.org'
        description = 'A toy'
        toolchain = SYSTEM
        dependencies = [%s]
        """
        .formatted(name, version, dependencies);
  }
}
