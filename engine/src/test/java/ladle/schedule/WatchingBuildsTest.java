package ladle.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class WatchingBuildsTest extends SiteTest {
  private void recipe(String name, String head, String script) {
    site.recipe(
        name + "-1",
        """
        recipe '%s', '1'
        %s
        step('build') { run 'sh', '-c', 'echo %1$s >> %s/order; %s' }
        step('install') { write prefix / 'file', '' }
        """
            .formatted(name, head, site.root(), script));
  }

  private List<String> orderOf(String... arguments) {
    site.write("order", "");
    site.ladle(arguments).succeeds();
    return Site.read(site.root().resolve("order")).lines().toList();
  }

  @Test
  void theLongestPathStartsFirstByCountThenHintsThenTheLastRun() {
    recipe("a", "", "true");
    recipe("b", "", "true");
    recipe("c", "dep 'b/1'", "true");
    assertThat(orderOf("install", "-j1", "a", "c")).startsWith("b");
    site.ladle("uninstall", "a/1", "c/1", "b/1").succeeds();

    recipe("a", "resources time: '3h'", "true");
    assertThat(orderOf("install", "-j1", "c", "a")).startsWith("a");

    recipe("c", "dep 'b/1'", "sleep 2");
    site.ladle("install", "--rebuild", "c").succeeds();
    assertThat(orderOf("install", "-j1", "--rebuild", "a", "c")).containsExactly("c", "a");
  }

  @Test
  void theTimelineOfAFailedRunShowsItsStepsAndCriticalPath() {
    recipe("a", "", "true");
    recipe("b", "resources time: '1h'", "true");
    recipe("c", "dep 'a/1'", "false");
    recipe("d", "dep 'c/1'", "true");
    site.ladle("install", "-j1", "b", "d", "--timeline", "run.html").failedAt("build");
    assertThat(Site.read(site.root().resolve("run.html")))
        .contains("2 of 4 installed", "underlined: a/1 → c/1<", "title=\"install: ", "% busy")
        .contains("c/1 <small>failed", "d/1 <small>not built")
        .doesNotContain("http", "<script");
  }

  @Test
  void aTimelineThatCannotBeWrittenStopsNoBuildAndAMistakeKeepsTheLast() {
    recipe("a", "", "true");
    site.ladle("install", "a", "--timeline", "no/run.html").says("cannot write the timeline");
    assertThat(site.software("a/1")).doesNotExist();
    site.write("run.html", "hours");
    site.ladle("install", "nothing", "--timeline", "run.html");
    assertThat(site.root().resolve("run.html")).hasContent("hours");
  }
}
