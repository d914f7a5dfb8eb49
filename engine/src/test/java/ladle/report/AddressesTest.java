package ladle.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ladle.model.Failure;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only reads addresses; nothing here is contacted. */
class AddressesTest {
  @ParameterizedTest
  @CsvSource({
    "https://github.com/a/b/pull/12, GITHUB, https://api.github.com/, a/b, true",
    "https://WWW.GitHub.com/a/b.c/pull/12/files?w=1#diff, GITHUB, https://api.github.com/, a/b.c, true",
    "https://github.com/a/issues/issues/12/, GITHUB, https://api.github.com/, a/issues, false",
    "https://acme.ghe.com/a/b/pull/12, GITHUB, https://api.acme.ghe.com/, a/b, true",
    "https://git.example.org/a/b/pull/12, GITHUB, https://git.example.org/api/v3/, a/b, true",
    "https://git.example.org/a/b/c/-/merge_requests/12/diffs, GITLAB, https://git.example.org/api/v4/, a/b/c, true",
    "https://git.example.org/a/b/-/work_items/12, GITLAB, https://git.example.org/api/v4/, a/b, false",
    "https://example.org:8443/git/a/b/pulls/12, GITEA, https://example.org:8443/git/api/v1/, a/b, true"
  })
  void anAddressFromTheBrowserTellsTheForge(
      String typed, ForgeAddress.Kind kind, String api, String project, boolean isPull) {
    ForgeAddress address = ForgeAddress.parse(typed);
    assertThat(address)
        .extracting("kind", "project", "number", "isPull")
        .containsExactly(kind, project, 12L, isPull);
    assertThat(address.api(kind)).hasToString(api);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "12",
        "example.org/a/b/pull/12",
        "https://example.org/a/b",
        "https://example.org/a/b/pull/x",
        "ftp://example.org/a/b/pull/1"
      })
  void anythingElseIsRefusedWithAnExample(String typed) {
    assertThatThrownBy(() -> ForgeAddress.parse(typed))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("/pull/12");
  }

  @ParameterizedTest
  @CsvSource({
    "https://example.org, true",
    "http://localhost:3000, true",
    "http://[::1], true",
    "http://example.org, false",
    "http://127.0.0.1.example.org, false"
  })
  void aTokenTravelsOnlyEncryptedOrOnLoopback(String site, boolean confidential) {
    assertThat(ForgeAddress.parse(site + "/a/b/pulls/1").isConfidential()).isEqualTo(confidential);
  }
}
