package ladle.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SurveyTest extends SiteTest {
  @BeforeEach
  void aFolderWithSeveralSortsOfTrouble() {
    bundle("fine", "1", "");
    bundle("fine", "2", "");
    bundle("base", "1", "easyblock = 'Absent'");
    bundle("middle", "1", "dependencies = [('base', '1'), ('fine', '1')]");
    bundle("top", "1", "builddependencies = [('middle', '1')]");
    bundle("both", "1", "dependencies = [('middle', '1'), ('fine', '2')]");
    bundle("lost", "1", "dependencies = [('nowhere', '1')]");
    bundle("wrong", "1", "dependencies = [");
  }

  @Test
  void aSurveyRanksWhatBlocksAFolder() {
    site.ladle("survey", "recipes", "--top", "1")
        .prints(
            "2 of 8 recipes (25.0%) can be built, with all that they need",
            "blocks  frees  then   cause",
            "4       3      62.5%  there is no kind Absent (base/1)",
            "and 3 other causes; --top N or --json shows them");
  }

  @Test
  void aSurveyOfAListSaysWhatBlocksEachEntry() {
    JsonObject survey =
        site.ladle("survey", "fine-1.eb", "both/1", "lost", "absent", "--json").succeeds().json();

    assertThat(survey.get("buildable").getAsInt()).isEqualTo(1);
    assertThat(survey.getAsJsonArray("blocked"))
        .map(each -> each.getAsJsonObject().get("causes").toString())
        .containsExactly(
            "[\"no recipe for absent\"]",
            "[\"there is no kind Absent\",\"two versions of fine are needed at once\"]",
            "[\"no recipe for nowhere/1\"]");
  }

  @Test
  void anEntryWithNoRecipeIsNamedAsItWasListed() {
    site.ladle("survey", "absent/1.2").says("no recipe for absent/1.2 (absent/1.2)");
  }

  @Test
  void aFolderWithoutRecipesIsRefused() {
    site.write("empty/README", "");

    site.ladle("survey", "empty").isRefused().says("there are no recipes in");
  }

  private void bundle(String name, String version, String body) {
    site.recipe(
        name + "-" + version + ".eb",
        "easyblock = 'Bundle'; name = '%s'; version = '%s'; toolchain = SYSTEM\n%s"
            .formatted(name, version, body));
  }
}
