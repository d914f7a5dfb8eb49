package ladle.settings;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class SettingsTest extends SiteTest {
  private static final String USERS_FILE = "home/.config/ladle/config.toml";

  private String setting(String name, String... flags) {
    Result config =
        site.ladle(
            Stream.concat(Stream.of("config", "--json"), Stream.of(flags)).toArray(String[]::new));
    JsonObject row =
        config.succeeds().json().getAsJsonArray("settings").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(each -> each.get("name").getAsString().equals(name))
            .findFirst()
            .orElseThrow();
    return (row.get("value") + " from " + row.get("origin").getAsString())
        .replace(site.root() + "/", "");
  }

  @Test
  void aFlagBeatsTheEnvironmentWhichBeatsTheUsersFileWhichBeatsTheSites() {
    assertThat(setting("jobs")).isEqualTo("0 from default");
    site.write("site.toml", "jobs = 1");
    assertThat(setting("jobs")).isEqualTo("1 from site.toml");
    site.write(USERS_FILE, "jobs = 2");
    assertThat(setting("jobs")).isEqualTo("2 from " + USERS_FILE);
    site.with("LADLE_JOBS", "3");
    assertThat(setting("jobs")).isEqualTo("3 from LADLE_JOBS");
    assertThat(setting("jobs", "-j4")).isEqualTo("4 from --jobs");
  }

  @Test
  void aSwitchCanBeTurnedBothWays() {
    assertThat(setting("upstream", "--upstream")).startsWith("true");
    assertThat(setting("upstream", "--no-upstream")).startsWith("false");
    site.with("LADLE_DEBIAN", "Yes");
    assertThat(setting("debian")).startsWith("true");
  }

  @Test
  void aFileAsWindowsSavesItMeansTheSame() {
    site.write(
        USERS_FILE, "\uFEFF# mine\r\n\r\nBuild_Dir = '~/scratch'\r\nsystem-path = ['tools']\r\n");
    assertThat(setting("build-dir")).startsWith("\"home/scratch\"");
    assertThat(setting("system-path")).startsWith("[\"home/.config/ladle/tools\"]");
  }

  @Test
  void aMistakeIsShownWithItsLineAndASuggestion() {
    site.write(USERS_FILE, "jobs = 2\nprefx = '/opt'\n");
    site.ladle("config")
        .isRefused()
        .says("config.toml:2", "prefx = '/opt'", "did you mean 'prefix'");
    site.write(USERS_FILE, "jobs = 'many'\n");
    site.ladle("config").isRefused().says("config.toml:1", "'many' is not a whole number");
    site.write(USERS_FILE, "prefix = /opt\n");
    site.ladle("config").isRefused().says("config.toml:1: not valid TOML");
    site.write(USERS_FILE, "");
    site.with("LADLE_UPSTREAM", "maybe")
        .ladle("config")
        .isRefused()
        .says("LADLE_UPSTREAM: 'maybe' is neither true nor false");
  }

  @Test
  void aMirrorsPasswordIsNotShown() {
    site.ladle("config", "--mirror", "https://me:secret@mirror.example/x")
        .succeeds()
        .says("mirror.example")
        .doesNotSay("secret");
  }

  @Test
  void theManualNamesEverySetting() {
    String manual = Site.read(Site.CHECKOUT.resolve("docs/configuration.md"));
    assertThat(
            Settings.ALL.stream()
                .map(Setting::name)
                .filter(name -> !manual.contains("`" + name + "`")))
        .isEmpty();
  }
}
