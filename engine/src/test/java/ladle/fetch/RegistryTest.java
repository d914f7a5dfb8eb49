package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.fetch.Server.answering;
import static ladle.fetch.Server.inTurn;
import static ladle.fetch.Server.sending;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import ladle.testing.NeedsConda;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real clients say where their registries are, which are servers on loopback. */
class RegistryTest extends Fetching {
  private static final String LOGIN = "Basic bWU6czNjcmV0";
  private static final String PYPI = "pypi:toy/" + NAME;
  private static final String CONDA = "conda-forge:noarch/" + NAME;

  private static HttpHandler page(String html) {
    return sending(html.getBytes(UTF_8));
  }

  @Test
  void withNoClientTheSettingIsNamed() {
    site.with("PATH", site.home().toString());
    fetch(PYPI).fails().says("--pypi-index");
    fetch(CONDA).fails().says("--conda-channel");
  }

  @Test
  void pipsIndexesAreUsedWithTheirLogins() throws IOException {
    Server index = server(answering(404));
    Server extra = server(inTurn(page("<a href=" + NAME + ">x</a>"), sending(FILE)));
    Path settings =
        site.write(
            "pip.conf",
            "[global]\nindex-url = http://me:s3cret@%s/simple\nextra-index-url =\n  %s\n"
                .formatted(index.address(), extra.url("/simple")));
    site.with("PIP_CONFIG_FILE", settings.toString());
    site.write(
        "home/.netrc", "machine other login no\nmachine 127.0.0.1\n login me password s3cret\n");
    fetch(PYPI).succeeds().doesNotSay("s3cret");
    assertThat(index.header("Authorization")).containsExactly(LOGIN);
    assertThat(extra.header("Authorization")).containsExactly(LOGIN, LOGIN);
  }

  @ParameterizedTest
  @CsvSource({"'',/moved/toy/", "<base href=\"/files/\">,/files/"})
  void aRelativeLinkStartsWhereTheRedirectLed(String head, String folder) throws IOException {
    Server index =
        server(
            inTurn(
                answering(301, "Location", "/moved/toy/"),
                page(head + "<A data-requires-python=\">=3\" HREF='" + NAME + "#sha256=0'>x</A>"),
                sending(FILE)));
    fetch(PYPI, "--pypi-index", index.url("/simple")).succeeds();
    assertThat(index.requests.get(2).target()).isEqualTo(folder + NAME);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      channel_alias: %s/t/tok-1/all                | /t/tok-1/all/conda-forge
      channels: [%s/own/conda-forge]               | /own/conda-forge
      custom_channels: {conda-forge: %s/custom}    | /custom/conda-forge
      mirrored_channels: {conda-forge: [%s/cf]}    | /cf
      """)
  @NeedsConda("micromamba")
  void micromambasChannelIsUsedWithItsLogin(String setting, String channel) throws IOException {
    Server registry = server(sending(FILE));
    Path settings =
        site.write("condarc", setting.formatted("http://me:s3cret@" + registry.address()));
    site.with("PATH", Site.TOOLS.resolve("micromamba/bin").toString())
        .with("MAMBARC", settings.toString());
    fetch(CONDA).succeeds();
    assertThat(registry.requests.get(0).target()).isEqualTo(channel + "/noarch/" + NAME);
    assertThat(registry.header("Authorization")).containsExactly(LOGIN);
  }

  @Test
  void pipsFoldersServeAndNoIndexIsObeyed() throws IOException {
    Server index = server(answering(404));
    site.with("PIP_INDEX_URL", index.url("/simple"))
        .with("PIP_NO_INDEX", "true")
        .with("PIP_FIND_LINKS", site.home() + " " + site.mirror());
    fetch(PYPI).fails().says(site.mirror() + ": no such file");
    Files.write(site.mirror().resolve(NAME), FILE);
    fetch(PYPI).succeeds();
    assertThat(index.requests).isEmpty();

    site.write("simple/toy/index.html", "<a href='../../mirror/" + NAME + "#sha256=0'>x</a>");
    fetch(PYPI, "--sources-dir=other", "--pypi-index=file://" + site.root() + "/simple").succeeds();
  }

  @ParameterizedTest
  @CsvSource({"/t/s3cret/get/conda-forge", "/t/ab-s3cret00-0000-4000-8000-000000000000/own"})
  void aChannelsTokenIsNeverShown(String channel) throws IOException {
    site.with("LADLE_CONDA_CHANNEL", server(inTurn(answering(503), answering(404))).url(channel));
    fetch(CONDA).fails().says("trying again", "/t/***/").doesNotSay("s3cret");
    site.ladle("config").succeeds().says("/t/***/").doesNotSay("s3cret");
  }
}
