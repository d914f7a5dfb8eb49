package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.report.Samples.built;
import static ladle.report.Samples.failed;
import static ladle.report.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.report.MockForge.Answer;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Posting to mock GitHub and GitLab servers. */
class PostingTest {
  private static final Report BROKEN =
      report(
          "node1",
          built("zlib/1.3.1"),
          failed("toy/1.0", List.of("toy.c:1: error: it broke", "the last line")));
  private static final Report MENDED = report("node1", built("zlib/1.3.1"), built("toy/1.0"));

  private Site site;
  private MockGitHub github;
  private MockGitLab gitlab;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    site = new Site(folder).with("LADLE_FORGE_TOKEN", MockForge.TOKEN);
    github = new MockGitHub();
    gitlab = new MockGitLab();
  }

  @AfterEach
  void stop() {
    github.close();
    gitlab.close();
  }

  private MockForge forge(String name) {
    return name.equals("github") ? github : gitlab;
  }

  private Result post(Report report, MockForge forge) {
    return site.ladle("report", Samples.save(site, report), "--post", forge.address());
  }

  @ParameterizedTest
  @ValueSource(strings = {"github", "gitlab"})
  void theCommentSumsUpAndLinksToTheFullReport(String name) {
    MockForge forge = forge(name);
    post(BROKEN, forge).succeeds().says(forge.address() + "#");
    int upload = forge.uploads.keySet().iterator().next();
    assertThat(forge.comments.get(0).body())
        .contains(
            "Test report by `ada`: FAILED",
            "- **SUCCESS** `zlib/1.3.1` in 41 s\n- **FAIL** `toy/1.0` in step `build`: `toy.c:1: error: it broke`",
            "Build succeeded for 1 out of 2",
            "node1: Rocky Linux 9.4, x86_64, AMD EPYC 7763 (zen3), 2 x A100 (8.0), driver nvidia 560.35.03",
            "/" + upload + ">)")
        .doesNotContain("the last line");
    assertThat(forge.uploads.get(upload)).contains("the last line");
  }

  @ParameterizedTest
  @ValueSource(strings = {"github", "gitlab"})
  void aRerunUpdatesItsCommentAndFullReportOnWhicheverPageTheyAre(String name) {
    MockForge forge = forge(name);
    IntStream.range(0, 250).forEach(n -> forge.add("someone", "comment " + n));
    post(BROKEN, forge).succeeds();
    post(MENDED, forge).succeeds();
    assertThat(forge.comments)
        .hasSize(251)
        .last()
        .matches(comment -> comment.body().contains("2 out of 2"));
    assertThat(forge.uploads.values()).singleElement().asString().contains("2 out of 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"github", "gitlab"})
  void aFullReportThatWasDeletedIsStoredAgain(String name) {
    MockForge forge = forge(name);
    post(BROKEN, forge).succeeds();
    forge.uploads.clear();
    post(MENDED, forge).succeeds();
    assertThat(forge.uploads).hasSize(1);
  }

  @Test
  void anotherNodeOrAnotherSetOfRecipesGetsItsOwnComment() {
    post(report("node1", built("toy/1.0")), github).succeeds();
    post(report("node2", built("toy/1.0")), github).succeeds();
    post(report("node1", built("toy/2.0")), github).succeeds();
    assertThat(github.comments).hasSize(3);
  }

  @Test
  void anotherUsersCopyOfTheCommentIsLeftAlone() {
    post(BROKEN, github).succeeds();
    String copied = github.comments.remove(0).body();
    MockForge.Comment copy = github.add("someone", copied);
    post(MENDED, github).succeeds();
    assertThat(github.comments).hasSize(2).startsWith(copy);
  }

  @Test
  void aGistIsSecretAndASnippetIsAsVisibleAsItsProject() {
    post(BROKEN, github).succeeds();
    post(BROKEN, gitlab).succeeds();
    assertThat(github.requests)
        .filteredOn(request -> request.is("POST", ".*/gists"))
        .singleElement()
        .matches(request -> !request.body().get("public").getAsBoolean());
    assertThat(gitlab.requests)
        .filteredOn(request -> request.is("POST", ".*/snippets"))
        .singleElement()
        .matches(request -> request.body().get("visibility").getAsString().equals("internal"));
  }

  @Test
  void withoutTheGistScopeTheLogsEndStandsInTheComment() {
    github.scopes = List.of("repo");
    post(BROKEN, github).succeeds().says("the full report was not stored");
    assertThat(github.comments.get(0).body())
        .contains("the last line")
        .doesNotContain("Full report");
  }

  @Test
  void hugeLogsAreCutToTheLimitAndKeepTheirErrors() {
    github.scopes = List.of("repo");
    Entry[] failures =
        IntStream.range(0, 12)
            .mapToObj(
                n ->
                    failed(
                        "toy" + n + "/1.0",
                        Stream.concat(
                                Stream.of("error " + n + "!"),
                                Collections.nCopies(199, "é".repeat(900)).stream())
                            .toList()))
            .toArray(Entry[]::new);
    post(report("node1", failures), github).succeeds();
    assertThat(github.comments.get(0).body())
        .contains("error 0!", "error 11!", "The end of the log");
  }

  @Test
  void ofThousandsOfRecipesTheFailureIsStillListed() {
    Entry[] entries =
        IntStream.range(0, 3000)
            .mapToObj(
                n ->
                    n == 2900 ? failed("bad/1.0", List.of("error: no")) : built("toy" + n + "/1.0"))
            .toArray(Entry[]::new);
    post(report("node1", entries), github).succeeds();
    assertThat(github.comments.get(0).body())
        .contains("**FAIL** `bad/1.0`", " more\n", "2999 out of 3000");
  }

  @Test
  void noLineOfANoteCanBeAQuickAction() {
    gitlab.once("POST", ".*/snippets", Answer.error(403, "403 Forbidden"));
    post(
            report(
                "node1",
                failed("toy/1.0", List.of("/close", "```", "/merge", "x\r/approve", "````"))),
            gitlab)
        .succeeds();
    assertThat(gitlab.comments.get(0).body()).contains("/merge", "/approve");
    assertThat(gitlab.comments.get(0).body().lines()).noneMatch(line -> line.startsWith("/"));
  }

  @Test
  void aRateLimitIsWaitedOutAsTheForgeSays() {
    github.once(
        "POST",
        ".*/comments",
        Answer.error(403, "You have exceeded a secondary rate limit").with("Retry-After", "1"));
    github.once(
        "GET",
        ".*/user",
        Answer.error(429, "API rate limit exceeded")
            .with("X-RateLimit-Remaining", "0")
            .with("X-RateLimit-Reset", "1"));
    post(BROKEN, github).succeeds().says("waiting 1.0 s", "waiting 0.0 s");
    assertThat(github.comments).hasSize(1);
  }

  @Test
  void aLimitThatLastsLongIsReportedAndNotHammered() {
    gitlab.once(
        "GET",
        ".*/user",
        Answer.of(429, "Retry later".getBytes(UTF_8)).with("Retry-After", "3600"));
    post(BROKEN, gitlab).fails().says("429", "try again in 1 h 0 min");
    assertThat(gitlab.requests).hasSize(1);
  }

  @Test
  void aCommentThatMayHaveArrivedIsNotSentTwice() {
    github.once("POST", ".*/comments", Answer.of(502, "<html>Bad gateway</html>".getBytes(UTF_8)));
    post(BROKEN, github).fails().says("502");
    assertThat(github.requests).filteredOn(request -> request.is("POST", ".*/comments")).hasSize(1);
  }

  @Test
  void aLoginPageInPlaceOfTheApiIsAnErrorNotASuccess() {
    github.once("GET", ".*/user", Answer.of(200, "<html>Sign in</html>".getBytes(UTF_8)));
    post(BROKEN, github).fails().says("the forge's answer has no login");
  }

  @Test
  void aDryRunShowsWhatWouldBeSentAndSendsNothing() {
    site.environment().remove("LADLE_FORGE_TOKEN");
    site.ladle("report", Samples.save(site, BROKEN), "--post", github.address(), "--dry-run")
        .succeeds()
        .says("1 out of 2", "the last line", github.address());
    assertThat(github.requests).isEmpty();
  }

  @Test
  void anIssueOnAnUnknownHostIsRecognisedWithoutTheToken() {
    site.ladle(
            "report", Samples.save(site, BROKEN), "--post", github.site() + "/hpc/stack/issues/7")
        .succeeds();
    assertThat(github.requests.get(0).authorization()).isEmpty();
    assertThat(github.comments).hasSize(1);
  }

  @Test
  void theTokensOfOtherForgesAreNeverSent() {
    site.environment().remove("LADLE_FORGE_TOKEN");
    site.with("GITHUB_TOKEN", MockForge.TOKEN).with("GITLAB_TOKEN", MockForge.TOKEN);
    post(BROKEN, github).isRefused().says("there is no token for 127.0.0.1", "GH_ENTERPRISE_TOKEN");
    assertThat(github.requests).isEmpty();
    post(BROKEN, gitlab).succeeds();
  }

  @Test
  void aTokenFileHasOneTokenOrOneForEachHost() {
    site.environment().remove("LADLE_FORGE_TOKEN");
    site.with(
        "LADLE_FORGE_TOKEN_FILE",
        site.write("token", "\uFEFF" + MockForge.TOKEN + "\r\n\r\n").toString());
    post(BROKEN, github).succeeds();
    site.write(
        "token",
        "# mine\nforge.example.org other\n" + gitlab.site() + "/ " + MockForge.TOKEN + "\n");
    post(BROKEN, gitlab).succeeds();
    post(BROKEN, github).isRefused().says("there is no token");
    site.write("token", "export TOKEN = " + MockForge.TOKEN);
    post(BROKEN, github)
        .isRefused()
        .says("token:1: expected one token")
        .doesNotSay(MockForge.TOKEN);
  }

  @Test
  void aTokenInTheAddressIsRefusedAndNotRepeated() {
    site.ladle(
            "report",
            Samples.save(site, BROKEN),
            "--post",
            github.address().replace("//", "//me:hunter22@"))
        .isRefused()
        .doesNotSay("hunter22");
    assertThat(github.requests).isEmpty();
  }

  @Test
  void accessIsCheckedBeforeAnythingIsBuilt() {
    site.add(Toy.toy());
    github.scopes = List.of("gist");
    site.ladle("install", "toy", "--post", github.address()).isRefused().says("public_repo");
    gitlab.scopes = List.of("read_api");
    site.ladle("install", "toy", "--post", gitlab.address()).isRefused().says("the scope api");
    site.ladle("install", "toy", "--post", github.site() + "/hpc/stack/pull/8")
        .isRefused()
        .says("404");
    site.with("LADLE_FORGE_TOKEN", "expired")
        .ladle("install", "toy", "--post", github.address())
        .isRefused()
        .says("Bad credentials");
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void whenTheForgeRefusesTheCommentTheInstallStandsAndTheReportIsPostedLater() {
    github.once(
        "POST",
        ".*/comments",
        Answer.error(403, "Resource not accessible by personal access token"));
    Result install =
        site.install(Toy.toy(), "--post", github.address()).fails().says("saved but not posted");
    assertThat(site.moduleFile("toy/1.0")).exists();
    String advice = install.err().substring(install.err().indexOf("post it later: ladle ")).strip();
    site.ladle(advice.replace("post it later: ladle ", "").split(" ")).succeeds();
    assertThat(github.comments.get(0).body()).contains("by `tester`: SUCCESS", "1 out of 1");
  }

  @Test
  void aForgeThatIsDownDoesNotKeepTheBuildFromStarting() {
    github.close();
    site.install(Toy.toy(), "--post", github.address(), "--report", "r.md")
        .fails()
        .says("no answer from 127.0.0.1", "saved but not posted");
    assertThat(site.root().resolve("r.md")).content().contains("1 out of 1");
  }

  @Test
  void theTokenDoesNotReachTheBuild() {
    site.install(Toy.toy().running("install", "env > $1/seen"), "--post", github.address())
        .succeeds();
    assertThat(site.software("toy/1.0").resolve("seen"))
        .content()
        .contains("PATH=")
        .doesNotContain(MockForge.TOKEN);
  }
}
