package ladle.catalog;

import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FindingExtensionsTest extends SiteTest {
  @BeforeEach
  void aLibraryThatMovedIntoABundle() {
    bundle("Python", "2", "");
    bundle("numbers", "1", "dependencies = [('Python', '2')]");
    bundle(
        "Maths-bundle",
        "7",
        """
        exts_defaultclass = 'Bundled'
        exts_list = [("numbers", '%(version)s.1'), ('Big::Sums', '2')]
        exts_default_options = {'nosource': True}
        """);
    site.recipe("kinds/Bundled", "kind 'Bundled'\nstep('install') { mkdir prefix / 'lib' }");
    site.recipe("own-3", "recipe 'own', '3'\nmodule { extensions 'numbers/5' }");
  }

  @Test
  void searchFindsAnExtensionInBothSyntaxes() {
    site.ladle("search", "NUMBERS")
        .prints(
            "numbers/1",
            "numbers/5    an extension of own/3",
            "numbers/7.1  an extension of Maths-bundle/7");
  }

  @Test
  void searchFindsAnExtensionWhoseNameIsComputed() {
    site.recipe("listed", "names = ['Let' + 'ters/2']");
    site.recipe("more-1", "recipe 'more', '1'\ninclude 'listed'\nmodule { extensions names }");
    site.ladle("search", "letters").prints("Letters/2  an extension of more/1");
    site.ladle("search", "ml_dtypes").says("an extension of SciPy-conda/");
  }

  @Test
  void aPlanTellsOfANewerVersionInABundle() {
    site.ladle("plan", "numbers").succeeds().says("numbers 7.1 is an extension of Maths-bundle/7");
    site.ladle("plan", "numbers/1").succeeds().doesNotSay("extension");
  }

  @Test
  void aNameWithNoRecipeLeadsToItsBundle() {
    site.ladle("plan", "big::sums")
        .isRefused()
        .says("Big::Sums 2 is an extension of Maths-bundle/7");
  }

  @Test
  void lmodsSpiderFindsAnExtension() {
    site.ladle("install", "Maths-bundle").succeeds();

    site.withModule("Maths-bundle/7", "module spider Big::Sums/2").says("Maths-bundle/7");
  }

  private void bundle(String name, String version, String body) {
    site.recipe(
        name + "-" + version + ".eb",
        "easyblock = 'Bundle'; name = '%s'; version = '%s'; toolchain = SYSTEM\n%s"
            .formatted(name, version, body));
  }
}
