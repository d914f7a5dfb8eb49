package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassedValuesTest extends SiteTest {
  private static final String VALUE = "swordfish'42 \u00e9";

  @BeforeEach
  void passAValue() {
    site.with("SEAT", "swordfish'42").with("LADLE_PASS_ENV", "SEAT");
  }

  private Result install(String body, String... flags) {
    site.recipe("thing-1", "recipe 'thing', '1'\n" + body);
    return site.ladle(
        Stream.concat(Stream.of("install", "thing"), Stream.of(flags)).toArray(String[]::new));
  }

  private void othersCanReadNoValue() throws IOException {
    try (Stream<Path> files = Files.walk(site.prefix())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.getPosixFilePermissions(file).contains(PosixFilePermission.GROUP_READ)) {
          assertThat(Site.read(file)).as(file.toString()).doesNotContain("sword");
        }
      }
    }
  }

  @Test
  void aSuccessLeavesTheValueInNoLogOrReceiptAndItsChecksStillSeeIt() throws IOException {
    install(
            """
            def seat = capture('seat', 'printenv', 'SEAT')
            step('install') {
                run 'echo', 'seat', seat, prints: 'fish'
                write prefix / 'f', 'x'
            }
            check { run 'sh', '-c', 'test "$0" = "$SEAT" && echo "$0"', captured('seat') }
            """)
        .succeeds()
        .doesNotSay("sword");
    site.ladle("log", "thing").says("\nseat ***\n");
    othersCanReadNoValue();
    site.ladle("verify", "thing").succeeds();
  }

  @Test
  void aFailureShowsTheValueNowhereAndShellAndResumeGetItBack() throws IOException {
    String recipe =
        """
        step('build') {
            capture 'seat', 'printenv', 'SEAT'
            env LOGIN: "me:${variable('SEAT')}"
            capture 'more', 'sh', '-c', 'echo "error: no seat $0"; test -e mended', variable('SEAT')
            run 'test', captured('seat'), '=', variable('SEAT')
        }
        """;
    Path report = site.root().resolve("report.md");
    install(recipe, "--dry-run").succeeds().doesNotSay("sword");
    install(recipe, "--report", report.toString())
        .failedAt("build")
        .says("error: no seat ***")
        .doesNotSay("sword");
    assertThat(report).content().contains("no seat ***").doesNotContain("sword");
    othersCanReadNoValue();
    site.ladle("shell", "thing", "--json").succeeds().doesNotSay("sword");
    site.process("shell", "thing", "-c", "touch mended; echo \"$LOGIN\"").prints("me:swordfish'42");

    site.environment().remove("SEAT");
    install(recipe, "--resume").fails().says("--pass-env SEAT");
    site.with("SEAT", "swordfish'42");
    install(recipe, "--resume").succeeds().says("resuming");
  }

  @Test
  void theLogIsMaskedWhileTheCommandRuns() throws IOException {
    Path go = site.root().resolve("go");
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        step('build') { run 'sh', '-c', 'echo "got $SEAT"; until [ -e %s ]; do sleep 0.05; done' }
        """
            .formatted(go));
    Path log = site.layout().state().resolve("logs/thing/1.log");
    Site.Started install = site.start("install", "thing");
    try {
      Site.await("output", () -> Files.exists(log) && Site.read(log).contains("\ngot "));
      othersCanReadNoValue();
    } finally {
      Files.createFile(go);
      install.finish().succeeds();
    }
  }

  @Test
  void aFailedCheckDoesNotShowTheValue() {
    install("check { run 'printenv', 'SEAT', prints: 'other'\nfiles variable('SEAT') }", "--json")
        .fails()
        .says("it printed: ***")
        .doesNotSay("sword");
  }

  @Test
  void aValueThatTheRecipePutsInItsModuleIsKeptWithAWarning() {
    install("module { setenv 'WHERE', capture('seat', 'printenv', 'SEAT') }")
        .succeeds()
        .says("warning: thing/1: its module", "SEAT");
    site.environment().remove("SEAT");
    site.ladle("module", "thing").succeeds();
    site.withModule("thing/1", "echo \"$WHERE\"").prints("swordfish'42");
  }

  @Test
  void buildsGetTheProxyVariablesAndOnlyTheirLoginIsMasked() {
    site.with("https_proxy", "http://me:hunter2@127.0.0.1:9").with("NO_PROXY", "localhost");
    install("step('build') { run 'sh', '-c', 'echo $https_proxy $NO_PROXY' }").succeeds();
    site.ladle("log", "thing").says("http://***@127.0.0.1:9 localhost").doesNotSay("hunter2");
  }

  @Test
  void aProxysTokenIsMaskedThoughItHasNoPassword() {
    site.with("https_proxy", "http://hunter2@127.0.0.1:9");
    install("step('build') { run 'printenv', 'https_proxy' }").succeeds();
    site.ladle("log", "thing").says("http://***@127.0.0.1:9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SEAT", "NOTHING"})
  void writingToDevStderrOrDevStdoutLosesNothing(String passed) {
    site.with("LADLE_PASS_ENV", passed);
    install(
            """
            def script = 'echo one; echo two > /dev/stdout; echo three | tee /dev/stderr; echo four > /dev/stderr'
            step('build') {
                run 'sh', '-c', script
                run 'echo', capture('all', 'sh', '-c', script), prints: 'one\\ntwo\\nthree'
            }
            """)
        .succeeds();
    site.ladle("log", "thing").says("builds thing/1", "\none\ntwo\nthree\nthree\nfour\n");
  }

  @Test
  void aValueIsMaskedInEveryFormWhereverTheOutputIsCut() throws IOException {
    Secrets secrets =
        new Secrets(
            Map.of("A", VALUE, "B", "\u00e9 overlap", "KEY", "first\r\n  second", "ON", "1"),
            name -> true);
    byte[] output =
        ("1 " + VALUE + " overlap, swordfish%2742+%C3%A9, second, sword").getBytes(UTF_8);
    for (int size = 1; size <= output.length; size++) {
      ByteArrayOutputStream log = new ByteArrayOutputStream();
      Secrets.Filter filter = secrets.new Filter(log);
      for (int at = 0; at < output.length; at += size) {
        byte[] piece = Arrays.copyOfRange(output, at, Math.min(output.length, at + size));
        filter.write(piece, piece.length);
      }
      filter.finish();
      assertThat(log.toString(UTF_8)).isEqualTo("1 ***, ***, ***, sword");
    }
  }
}
