package ladle.report;

import static ladle.report.Samples.built;
import static ladle.report.Samples.failed;
import static ladle.report.Samples.report;
import static ladle.testing.Toy.named;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.testing.GiteaServer;
import ladle.testing.NeedsConda;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SlurmCluster;
import ladle.testing.Toy;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Gitea. */
@NeedsConda("gitea")
class GiteaTest {
  private static GiteaServer gitea;
  private Site site;

  @BeforeAll
  static void startGitea() throws IOException {
    gitea = new GiteaServer();
  }

  @AfterAll
  static void stopGitea() {
    gitea.close();
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Site(folder).with("GITEA_TOKEN", gitea.token());
  }

  private Result post(Report report, String address) {
    return site.ladle("report", Samples.save(site, report), "--post", address);
  }

  @Test
  void aRerunLeavesOneCommentWithOneAttachedReport() {
    String issue = gitea.openIssue();
    Stream.of("a", "b", "c")
        .forEach(node -> post(report(node, built("toy/1.0")), issue).succeeds());
    post(report("d", failed("toy/1.0", List.of("error: it broke"))), issue).succeeds();
    post(report("d", built("toy/1.0")), issue).succeeds().says(issue + "#issuecomment-");
    assertThat(gitea.commentsOn(issue)).hasSize(4);
    GiteaServer.Comment comment = gitea.commentsOn(issue).get(3);
    assertThat(comment.body()).contains("1 out of 1", "[Full report](");
    assertThat(comment.attachments())
        .singleElement()
        .asString()
        .contains("1 out of 1", "Peak memory");
  }

  @Test
  void aVisitorWhoMayNotAttachGetsTheLogsEndInlineWhereItStaysText() {
    String issue = gitea.openIssue();
    String markup = "@maintainer #1 <img src=x> [a](b) **c** ` `` :tada:";
    site.with("GITEA_TOKEN", gitea.newToken("visitor", "write:issue,read:user"));
    post(
            report(
                "n",
                failed("toy/1.0", List.of(markup, "```", markup, "````", "</pre>", "# " + markup))),
            issue)
        .succeeds()
        .says("the full report was not stored");
    String html = gitea.render(gitea.commentsOn(issue).get(0).body());
    assertThat(gitea.render(markup)).contains(">@maintainer</a>", ">#1</a>", "<img");
    assertThat(html)
        .contains("&lt;img src=x&gt;", "&lt;/pre&gt;")
        .doesNotContain("<img", "<a ", "<strong>c", "<h1", "ladle-report");
  }

  @Test
  void aTokenThatMayOnlyReadIsRefusedBeforeTheBuild() {
    String issue = gitea.openIssue();
    site.with("GITEA_TOKEN", gitea.newToken("maintainer", "read:issue,read:user"));
    site.install(Toy.toy(), "--post", issue).isRefused().says("write:issue");
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void anOldBranchIsBuiltOnTopOfWhatItsTargetHasSinceGained() {
    String pull = gitea.openPullRequest(Map.of("old-branch", "x"));
    String repository =
        pull.replaceFirst("/pulls/.*", "").replace("//", "//maintainer:" + gitea.token() + "@");
    String recipe =
        "recipe '%s', '1'\n%s\n\n\nstep('s') { write prefix / 'says', '%s' }\ncheck { files 'says' }\n";
    site.write("lib-old", recipe.formatted("lib", "about 'old'", "old lib"));
    site.write("lib-new", recipe.formatted("lib", "about 'old'", "mended lib"));
    site.write("app-old", recipe.formatted("app", "about 'old'", "old app"));
    site.write("app-main", recipe.formatted("app", "dep 'lib/1'", "old app"));
    site.write("app-branch", recipe.formatted("app", "about 'old'", "proposed app"));
    site.shell(
            """
            git() { command git -c user.name=a -c user.email=a@example.org "$@"; }
            save() { git add -A; git commit -qm change; git push -qf origin "HEAD:$1"; }
            git clone -q %s clone; cd clone; mkdir recipes checksums
            branch=$(git branch -r --contains %s | sed 's|.*/||')
            cp ../lib-old recipes/lib-1.groovy; cp ../app-old recipes/app-1.groovy
            echo '# first' >checksums/x.sha256; echo old | tee notes >dropped
            save main
            git checkout -qb proposal
            cp ../app-branch recipes/app-1.groovy; rm dropped
            echo '# proposed' >>checksums/x.sha256; echo proposed >notes
            save "$branch"
            git checkout -q main
            cp ../lib-new recipes/lib-1.groovy; cp ../app-main recipes/app-1.groovy
            echo '# newer' >>checksums/x.sha256; echo newer >notes
            save main
            """
                .formatted(repository, gitea.headOf(pull)))
        .succeeds();
    String main = site.shell("git -C clone rev-parse main").out().strip();
    Site.await(
        "Gitea has seen the pushes",
        () ->
            site.ladle("install", "--from-pr", pull, "--yes", "--dry-run")
                .all()
                .contains("of: notes"));

    site.ladle("install", "--from-pr", pull, "--yes", "--post", pull)
        .succeeds()
        .says("needs a rebase; its own versions are used of: notes\n")
        .doesNotSay("more files");

    assertThat(site.software("app/1").resolve("says")).hasContent("proposed app");
    assertThat(site.software("lib/1").resolve("says")).hasContent("mended lib");
    Path tree = site.layout().state().resolve("pulls/" + gitea.headOf(pull) + "-on-" + main);
    assertThat(tree.resolve("checksums/x.sha256")).hasContent("# first\n# newer\n# proposed");
    assertThat(tree.resolve("dropped")).doesNotExist();
    assertThat(gitea.commentsOn(pull).get(0).body()).contains("on top of `" + main);
  }

  @Test
  void oneCommandBuildsAPullRequestsRecipesAsSlurmJobsAndPostsOneReport() throws IOException {
    Map<String, String> files = new HashMap<>();
    for (Toy toy :
        List.of(
            named("base"),
            named("top").dependingOn(named("base")),
            named("broken").failingAt("build"))) {
      Path recipe = site.add(toy);
      files.put("recipes/" + toy.name() + "/" + recipe.getFileName(), Site.read(recipe));
      Files.delete(recipe);
    }
    String pull = gitea.openPullRequest(files);
    try (SlurmCluster slurm = new SlurmCluster()) {
      slurm
          .admit(site)
          .ladle("install", "--from-pr", pull, "--yes", "--job", "--job-cores=2", "--post", pull)
          .succeeds();
      Site.await("the last job", () -> slurm.queue("%i").isEmpty());
    }
    assertThat(gitea.commentsOn(pull)).hasSize(1);
    assertThat(gitea.commentsOn(pull).get(0).body())
        .contains(
            "by `maintainer`: FAILED",
            "**SUCCESS** `base/1.0`",
            "**SUCCESS** `top/1.0`",
            "**FAIL** `broken/1.0` in step `build`: `error: the toy broke`",
            "2 out of 3",
            gitea.headOf(pull));
    site.withModule("top/1.0", "top").prints("top 1.0");
  }
}
