package ladle.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failures whose words no rule knows. */
class PlainComplaintsTest extends SiteTest {
  private Result install(String body, String script) {
    site.recipe(
        "thing-1",
        "recipe 'thing', '1'\n" + body.formatted("'sh', '" + site.write("s", script) + "'"));
    return site.ladle("install", "thing").fails();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sed -e s/a/b /dev/null                             | sed: -e expression #1, char 5: unterminated
          cp                                                 | cp: missing file operand
          seq 100; cp                                        | cp: missing file operand
          seq 100; echo needs a newer frob; echo; exit 1     | needs a newer frob
          echo unsupported; exit 1                           | unsupported
          echo no such board > /dev/stderr; exit 1           | no such board
          echo "a: ; @sed -e s/a/b /dev/null" > m; make -f m | sed: -e expression #1, char 5: unterminated
          """)
  void theSummaryShowsWhatTheCommandSaidOnceAndExplainFindsIt(String script, String words) {
    assertThat(install("step('build') { run %s }", script).err()).containsOnlyOnce(words);
    String log = site.ladle("log", "thing").out();
    assertThat(site.answering(log, "explain", "-").out().lines().toList().get(1)).contains(words);
  }

  @Test
  void aCheckShowsItThoughOthersFollow() {
    install("check { run %s\nrun 'echo', 'fine' }", "echo unsupported; exit 1").says("unsupported");
  }

  @Test
  void aCaptureShowsIt() {
    install("step('build') { capture 'x', %s }", "echo unsupported; exit 1").says("unsupported");
  }

  @Test
  void aSilentCommandIsNotGivenAnothersWords() {
    install("step('build') { run 'echo', 'sed: earlier'\nrun %s }", "exit 1").doesNotSay("earlier");
  }
}
