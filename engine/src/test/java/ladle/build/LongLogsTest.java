package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class LongLogsTest extends SiteTest {
  private static final String HALF = "head -c 11000000 /dev/zero; echo; ";
  private static final String LONG =
      HALF + "printf \"a.c:1:1: error: in the %s \\\\377\\\\n\" middle; " + HALF;

  private Result build(String script) {
    site.recipe(
        "thing-1", "recipe 'thing', '1'\nstep('build') { run 'sh', '-c', '" + script + "' }");
    return site.ladle("install", "thing", "--rebuild");
  }

  private Path log(String ending) {
    return site.layout().state().resolve("logs/thing/1.log" + ending);
  }

  @Test
  void afterASuccessTheLogKeepsItsEndsAndTheCommandsReadItAll() throws IOException {
    build(LONG + "echo the end").succeeds();

    assertThat(Files.size(log(""))).isLessThan(1_000_000);
    assertThat(Site.read(log(""))).contains("==> build", "\nthe end\n", ".gz");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(log(".gz")))) {
      String whole = new String(in.readAllBytes(), ISO_8859_1);
      assertThat(whole.length()).isGreaterThan(22_000_000);
      assertThat(whole.contains("in the middle \u00ff\n")).isTrue();
      assertThat(site.ladle("log", "thing").out().length()).isEqualTo(whole.length());
    }
    site.ladle("explain", log("").toString()).succeeds().says("error: in the middle");
  }

  @Test
  void aFailuresLogStaysWhole() throws IOException {
    build(LONG + "exit 1").failedAt("build");
    assertThat(Files.size(log(""))).isGreaterThan(22_000_000);
    assertThat(log(".gz")).doesNotExist();
  }

  @Test
  void theCompressedLogGoesWithItsBuild() {
    build(LONG).succeeds();
    build("exit 1").fails();
    site.ladle("log", "thing").says("exited with status 1");
    site.ladle("explain", log(".installed").toString()).says("error: in the middle");

    build("true").succeeds();
    assertThat(log("").getParent().toFile().list()).containsExactly("1.log");

    build(LONG).succeeds();
    site.ladle("uninstall", "thing/1").succeeds();
    assertThat(log(".gz")).doesNotExist();
  }
}
