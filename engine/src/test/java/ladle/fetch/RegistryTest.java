package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.fetch.Server.answering;
import static ladle.fetch.Server.inTurn;
import static ladle.fetch.Server.sending;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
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
}
