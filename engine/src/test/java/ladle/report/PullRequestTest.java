package ladle.report;

import static ladle.testing.Toy.named;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.model.Sha256;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Building from the pull requests of mock GitHub and GitLab servers. */
class PullRequestTest {
  private final Map<String, String> tree = new HashMap<>();
  private Site site;
  private MockGitHub github;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    site = new Site(folder).with("LADLE_FORGE_TOKEN", MockForge.TOKEN);
    github = new MockGitHub();
  }

  @AfterEach
  void stop() {
    github.close();
  }

  /** Puts a toy's recipe in the repository only, and returns its path there. */
  private String commit(Toy toy) throws IOException {
    Path recipe = site.add(toy);
    String path = "recipes/" + toy.name() + "/" + recipe.getFileName();
    tree.put(path, Site.read(recipe));
    Files.delete(recipe);
    return path;
  }

  private void propose(MockForge forge, String... changed) throws IOException {
    forge.archives.put(MockForge.COMMIT, archive());
    Stream.of(changed).forEach(path -> forge.changed.put(path, !tree.containsKey(path)));
  }

  private byte[] archive() throws IOException {
    site.publish("stack", tree);
    return Files.readAllBytes(site.mirror().resolve("stack.tar.gz"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOldBranchGetsItsTargetsNewerRecipesAndAListThatIsCutIsSaid(boolean onGitLab)
      throws IOException {
    try (MockForge forge = onGitLab ? new MockGitLab() : new MockGitHub()) {
      commit(named("base").failingAt("build"));
      forge.archives.put(MockForge.BASE, archive());
      String recipe = commit(toy().dependingOn(named("base")));
      propose(forge, recipe);
      tree.remove(recipe);
      commit(named("base"));
      forge.archives.put(MockForge.TIP, archive());

      site.ladle("install", "--from-pr", forge.address(), "--yes")
          .succeeds()
          .says("on top of " + MockForge.TIP)
          .doesNotSay("warning");
      forge.unlisted = 1;
      site.ladle("install", "--from-pr", forge.address()).says("more files than the forge lists");
    }
  }

  @Test
  void aTokenWhoseListOfScopesIsEmptyMayPost() {
    github.scopes = List.of();
    site.install(toy(), "--post", github.address()).succeeds();
    assertThat(github.comments).hasSize(1);
  }

  @Test
  void itShowsAuthorAndCommitAndBuildsNothingUnlessTheUserAgrees() throws IOException {
    propose(github, commit(toy()));
    site.ladle("install", "--from-pr", github.address())
        .isRefused()
        .says("author: contributor", MockForge.COMMIT, "--yes");
    assertThat(github.requests).noneMatch(request -> request.path().contains("tarball"));
    site.answering("y\n", "install", "--from-pr", github.address()).succeeds();
    assertThat(site.moduleFile("toy/1.0")).exists();
  }

  @Test
  void aMergeRequestsRecipeIsBuiltWithItsPatchAndChecksumAtTheCommitThatTheReportNames()
      throws IOException {
    String patch = "--- /dev/null\n+++ b/patched\n@@ -0,0 +1 @@\n+yes\n";
    tree.put("patches/toy/add.patch", patch);
    tree.put("checksums/toy.sha256", Sha256.of(patch) + "  add.patch\n");
    String recipe = commit(toy().with("patch 'add.patch'").running("install", "cp patched $1"));
    commit(named("untouched"));
    try (MockGitLab gitlab = new MockGitLab()) {
      IntStream.range(0, 45).forEach(n -> gitlab.changed.put("docs/gone" + n, true));
      propose(
          gitlab,
          recipe,
          "patches/toy/add.patch",
          "checksums/toy.sha256",
          "recipes/old/old-1.0.groovy");
      site.ladle("install", "--from-pr", gitlab.address(), "--yes", "--post", gitlab.address())
          .succeeds();
      assertThat(gitlab.comments.get(0).body()).contains("1 out of 1", MockForge.COMMIT);
    }
    assertThat(site.software("toy/1.0").resolve("patched")).hasContent("yes");
  }

  @Test
  void aChangedRecipeIsBuiltAlsoWhenItsModuleIsInstalled() throws IOException {
    site.install(toy()).succeeds();
    propose(github, commit(toy().failingAt("install")));
    site.ladle("install", "--from-pr", github.address(), "--yes").failedAt("install");
    assertThat(site.software("toy/1.0").resolve("bin/toy")).exists();
  }

  @Test
  void aRecipeThatCannotBeReadFailsAloneAndOnceMendedUpdatesTheSameComment() throws IOException {
    tree.put("recipes/bad/bad-1.0.groovy", "recipe 'bad', '1.0'\nsorce 'x'\n");
    propose(github, commit(toy()), "recipes/bad/bad-1.0.groovy");
    site.ladle("install", "--from-pr", github.address(), "--yes", "--post", github.address())
        .fails();
    assertThat(github.comments.get(0).body())
        .contains("**FAIL** `bad-1.0`: ", "sorce", "**SUCCESS** `toy/1.0`", "1 out of 2");
    String mended =
        Samples.save(
            site,
            Samples.report(
                ReportFile.load(site.write("r.md", github.uploads.values().iterator().next()))
                    .run()
                    .node(),
                Samples.built("bad/1.0"),
                Samples.built("toy/1.0")));
    site.ladle("report", mended, "--post", github.address()).succeeds();
    assertThat(github.comments).hasSize(1);
  }

  @Test
  void aRecipeThatCannotBeBuiltHereStopsOnlyItsDependentsAndOptionsCount() throws IOException {
    String needsOption =
        "if (!option('anyway', default: false, help: 'Try')) cannotBuild 'no such GPU here'";
    propose(
        github,
        commit(toy()),
        commit(named("gpu").with(needsOption)),
        commit(named("top").dependingOn(named("gpu"))));
    site.ladle("install", "--from-pr", github.address(), "--yes", "--post", github.address())
        .fails();
    assertThat(github.comments.get(0).body())
        .contains(
            "**FAIL** `gpu/1.0`: `no such GPU here",
            "**SKIPPED** `top/1.0`",
            "**SUCCESS** `toy/1.0`");
    site.ladle("install", "--from-pr", github.address(), "--yes", "--option", "anyway=true")
        .succeeds();
  }

  @Test
  void whenNoRecipeCanBeReadThatIsReported() throws IOException {
    tree.put("recipes/bad/bad-1.0.groovy", "recipe 'bad', '1.0'\ndep 'nothing/1.0'\n");
    propose(github, "recipes/bad/bad-1.0.groovy");
    site.ladle("install", "--from-pr", github.address(), "--yes", "--post", github.address())
        .fails();
    assertThat(github.comments.get(0).body()).contains("nothing", "0 out of 1");
  }

  @Test
  void theTokenGoesNeitherToTheArchivesHostNorToASecondForge() throws IOException {
    try (MockGitHub other = new MockGitHub()) {
      String recipe = commit(toy());
      propose(other, recipe);
      propose(github, recipe);
      github.archiveHost = other;
      site.ladle("install", "--from-pr", github.address(), "--yes", "--dry-run").succeeds();
      site.ladle(
              "install",
              "--from-pr",
              other.address(),
              "--yes",
              "--dry-run",
              "--post",
              github.address())
          .succeeds();
      assertThat(other.requests)
          .hasSizeGreaterThan(2)
          .allMatch(request -> request.authorization().isEmpty());
    }
  }

  @Test
  void aPushBetweenTheQuestionsIsNoticed() throws IOException {
    propose(github, commit(toy()));
    github.once(
        "GET",
        ".*/pulls/7",
        MockForge.Answer.of(
            200,
            Map.of(
                "html_url",
                "u",
                "title",
                "t",
                "user",
                Map.of("login", "c"),
                "head",
                Map.of("sha", "a".repeat(40)))));
    site.ladle("install", "--from-pr", github.address(), "--yes")
        .fails()
        .says("a commit was pushed");
  }

  @Test
  void aFileOfTheArchiveCannotLeaveItsFolder() throws IOException {
    tree.put("../../../escaped", "x");
    propose(github, commit(toy()));
    site.ladle("install", "--from-pr", github.address(), "--yes")
        .isRefused()
        .says("cannot be a file of a pull request");
    assertThat(site.prefix().resolve("escaped")).doesNotExist();
    assertThat(site.layout().state().resolve("pulls")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "recipes/a/a-2.groovy checksums/a.sha256, a-2.groovy",
    "checksums/a.sha256, a-1.groovy a-2.groovy",
    "patches/a/old.patch checksums/a.sha256, a-1.groovy",
    "recipes/a/a-common.groovy, a-2.groovy",
    "recipes/a/probe.c, a-1.groovy a-2.groovy",
    "recipes/b-1.eb, b-1.eb",
    "README.md engine/Tool-1.groovy recipes/README.md, ''"
  })
  void aChangeSelectsTheRecipesThatItTouches(String changed, String selected) {
    site.write("tree/recipes/a/a-1.groovy", "recipe 'a', '1'\npatch 'old.patch'");
    site.write("tree/recipes/a/a-2.groovy", "recipe 'a', '2'\ninclude 'a-common'");
    site.write("tree/recipes/a/a-common.groovy", "check { files 'probe.c' }");
    Stream.of(
            "recipes/a/probe.c",
            "recipes/b-1.eb",
            "recipes/README.md",
            "patches/a/old.patch",
            "checksums/a.sha256",
            "README.md",
            "engine/Tool-1.groovy")
        .forEach(path -> site.write("tree/" + path, ""));
    List<Path> recipes =
        new ChangedTree(site.root().resolve("tree"), List.of(changed.split(" "))).recipes();
    assertThat(
            recipes.stream()
                .map(path -> path.getFileName().toString())
                .collect(Collectors.joining(" ")))
        .isEqualTo(selected);
  }
}
