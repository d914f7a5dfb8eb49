package ladle.schedule;

import static ladle.testing.Toy.named;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;

class ParallelBuildsTest extends SiteTest {
  /** A package of six make jobs, each of which notes how many jobs are running beside it. */
  private void counting(String name, String before, String head) {
    Sha256 sha256 =
        site.publish(
            name + "-1",
            Map.of(
                "Makefile",
                """
        all: 1 2 3 4 5 6
        1 2 3 4 5 6:
        \ttouch %1$s/running/%2$s$@; sleep 0.15; ls %1$s/running | wc -l >> %1$s/counts; rm %1$s/running/%2$s$@
        """
                    .formatted(site.root(), name)));
    site.write("running/.keep", "");
    site.recipe(
        name + "-1",
        """
        recipe '%s', '1'
        %s
        source 'https://example.org/%1$s-1.tar.gz', sha256: '%s'
        step('configure') { run 'sh', '-c', '%s' }
        step('build') { run 'make', "-j${jobs}" }
        """
            .formatted(name, head, sha256, before));
  }

  private int mostAtOnce() {
    return Site.read(site.root().resolve("counts"))
        .lines()
        .mapToInt(Integer::parseInt)
        .max()
        .orElseThrow();
  }

  private String meeting(String self, String other) {
    return "touch %1$s/%2$s; n=0; until [ -e %1$s/%3$s ]; do n=$((n+1)); [ $n -lt 1200 ] || exit 1; sleep 0.05; done"
        .formatted(site.root(), self, other);
  }

  @Test
  void independentPackagesBuildAtOnceAndShareOneBudgetOfJobs() {
    counting("a", meeting("a", "b"), "");
    counting("b", meeting("b", "a"), "");
    counting("c", "true", "");
    site.ladle("install", "a", "b", "c", "-j", "3").succeeds();
    assertThat(mostAtOnce()).isLessThanOrEqualTo(3);
    site.ladle("log", "a").doesNotSay("jobserver unavailable", "jobserver mode");
  }

  @Test
  void theLastBuildGetsTheSlotsThatOthersLeft() {
    site.add(named("a"));
    site.add(named("b"));
    // Each job waits for the other, so make can only finish with two slots.
    site.recipe(
        "top-1",
        """
        recipe 'top', '1'
        dep 'a/1.0'
        dep 'b/1.0'
        step('build') {
            write 'Makefile', 'all: x y\\nx:\\n\\t%s\\ny:\\n\\t%s\\n'
            run 'make', "-j${jobs}"
            run 'echo', "tool with ${jobs} jobs", prints: 'tool with 2 jobs'
        }
        """
            .formatted(meeting("x", "y").replace("$", "$$"), meeting("y", "x").replace("$", "$$")));
    site.ladle("install", "top", "-j", "2").succeeds();
  }

  @Test
  void oneJobMeansOneBuildAtATime() {
    counting("a", "true", "");
    counting("b", "true", "");
    site.ladle("install", "a", "b", "-j", "1").succeeds();
    assertThat(mostAtOnce()).isEqualTo(1);
  }

  @Test
  void keepGoingBuildsAllThatDoesNotDependOnAFailure() {
    site.add(named("broken").failingAt("build"));
    site.add(named("above").dependingOn(named("broken")));
    site.add(named("apart"));
    Result result =
        site.ladle("install", "above", "apart", "--keep-going", "-j", "1")
            .fails()
            .says("error: the toy broke");
    assertThat(result.out())
        .containsPattern("broken/1.0 +FAIL +in step build")
        .containsPattern("above/1.0 +SKIPPED +it needs broken/1.0")
        .containsPattern("apart/1.0 +SUCCESS");
    assertThat(result.err())
        .containsSubsequence(
            "error: the toy broke", "apart/1.0: installed", "failed in step build");
    site.withModule("apart/1.0", "apart").prints("apart 1.0");
  }

  @Test
  void withoutKeepGoingNothingNewStartsAfterAFailure() {
    site.add(named("broken").failingAt("build"));
    site.add(named("base"));
    site.add(named("later").dependingOn(named("base")));
    site.add(
        named("base")
            .running(
                "build",
                "until [ -e "
                    + site.layout().state()
                    + " ] && grep -rq ^failed: "
                    + site.layout().state()
                    + "; do sleep 0.05; done"));
    site.ladle("install", "broken", "later", "-j", "2")
        .fails()
        .says("the run stopped when broken/1.0 failed");
    assertThat(site.software("later/1.0")).doesNotExist();
  }

  @Test
  void aDependentsSourceIsFetchedWhileItsDependencyBuilds() {
    Toy base =
        named("base")
            .running(
                "build",
                "until find "
                    + site.layout().sources()
                    + " -name top-1.0.tar.gz | grep -q .; do sleep 0.05; done");
    site.add(base);
    site.install(named("top").dependingOn(base), "--silence-limit", "60").succeeds();
  }
}
