package ladle.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import ladle.model.Events;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest extends SiteTest {
  private static final String ERROR = "a.c:1:10: fatal error: frob.h: No such file or directory";
  private static final String LOG = "gcc -c a.c\n" + ERROR + "\nmake: *** [a.o] Error 1\n";
  private static final String LICENCE_RULE =
      """
      [rule licence]
      error = FlexNet: no seat for (?<feature>\\w+)
      cause = every licence for ${feature} is in use
      fix = try again at night
      """;

  @Test
  void theErrorIsShownWithItsCauseFixAndContext() {
    site.answering(LOG, "explain", "-")
        .prints(
            "first error, on line 2 of standard input:",
            "  " + ERROR,
            "  cause:  the header frob.h is not among the dependencies",
            "  fix:    add the package that provides it with dep, or with requiresOs if the system should",
            "context:",
            "  | gcc -c a.c",
            "  | " + ERROR,
            "  | make: *** [a.o] Error 1");
  }

  @Test
  void aFailedInstallPrintsTheSameAsExplainDoesForItsLog() {
    Toy toy =
        Toy.toy()
            .running("build", "echo 'x.c:1:1: error: harmless'; true")
            .running("install", "gcc main.c -lfrob");
    String error = "cause:  the linker does not find libfrob";
    site.install(toy).failedAt("install").says(error).doesNotSay("x.c:1:1");
    site.answering(site.ladle("log", "toy").out(), "explain", "-")
        .succeeds()
        .says(error)
        .doesNotSay("x.c:1:1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gzip",
        "bzip2",
        "xz",
        "zstd",
        "sed 's/$/\\r/'",
        "iconv -t UTF-16",
        "sed 's/^/2025-01-31T10:00:00.123Z /'",
        "sed 's/^/#8 12.5 /'",
        "sed 's/error/\\x1b[1;31m&\\x1b[0m/'",
        "sed '1s/$/\\xff\\x00\\x1b/'",
        "sed '2s/^/ 10%\\r 99%\\r/'"
      })
  void howTheLogWasSavedDoesNotMatter(String filter) {
    site.write("plain", LOG);
    site.launch(List.of("sh", "-c", filter + " < plain > log")).finish().succeeds();
    JsonObject found = diagnosis("log");
    assertThat(found.get("error").getAsString()).isEqualTo(ERROR);
    assertThat(found.get("line").getAsInt()).isEqualTo(2);
  }

  @Test
  void aCompressedLogThatWasCutOffIsReadAsFarAsItGoes() {
    site.write("plain", LOG);
    site.launch(List.of("sh", "-c", "(cat plain; seq 99999) | gzip | head -c 9999 > log")).finish();
    site.ladle("explain", "log").succeeds().says(ERROR, "cut off");
  }

  @Test
  void aLogFarLargerThanMemoryWithAnEndlessLineIsExplained() throws IOException {
    byte[] dots = new byte[1 << 20];
    Arrays.fill(dots, (byte) '.');
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(site.root().resolve("log.gz")))) {
      for (int megabytes = 0; megabytes < 100; megabytes++) {
        out.write(dots);
      }
      out.write((ERROR + "\n").getBytes(UTF_8));
    }
    site.with("_JAVA_OPTIONS", "-Xms24m -Xmx24m -Xmn8m");
    Result result = site.process("explain", "log.gz").succeeds().says(ERROR, "on line 1 ");
    assertThat(result.out().length()).isLessThan(4000);
  }

  @Test
  void anErrorIsFoundAtAnyPlaceInALongLine() throws IOException {
    Explainer explainer = new Explainer(List.of(), name -> name, Events.IGNORED);
    for (int offset = 1900; offset < 2100; offset += 7) {
      byte[] log = (" ".repeat(offset) + ERROR + " ".repeat(3000)).getBytes(UTF_8);
      assertThat(explainer.explain(new ByteArrayInputStream(log), 0).orElseThrow().rule())
          .as("at %d", offset)
          .isEqualTo("missing-header");
    }
  }

  @Test
  void aLogOfASuccessfulBuildHasNoError() {
    String log =
        """
        checking for error.h... yes
        conftest.c:9:10: fatal error: windows.h: No such file or directory
        -- Could NOT find Doxygen (missing: DOXYGEN_EXECUTABLE)
        gcc -Werror -c error.c
        error.c:3:5: warning: format not a string literal
            3 |     printf("fatal error: %s", text);
        make: [Makefile:9: clean] Error 1 (ignored)
        # FAIL:  0
        100% tests passed, 0 tests failed out of 12
        """;
    site.answering(log, "explain", "-").prints("no error found in standard input");
    site.answering("", "explain", "-").prints("no error found in standard input");
  }

  @Test
  void aMissingLogIsRefused() {
    site.ladle("explain", "nowhere.log").isRefused().says("nowhere.log does not exist");
    site.ladle("explain", "home").isRefused().says("home is a folder");
  }

  @Test
  void aSiteAddsItsOwnCausesHarmlessLinesAndPackages() {
    site.write(
        "rules/site.rules",
        "\uFEFF"
            + (LICENCE_RULE + "[lines]\nharmless = ^scanner: \n[packages]\nFrob = frob.h\n")
                .replace("\n", "\r\n"));
    site.write("site.toml", "explain-rules = ['rules']");
    site.answering("scanner: error: no virus\nFlexNet: no seat for ifort\n", "explain", "-")
        .says("on line 2", "every licence for ifort is in use", "try again at night");
    site.answering(LOG, "explain", "-").says("add  dep 'Frob'");
  }

  @Test
  void aSitesRuleComesBeforeLadlesOwn() {
    site.write(
        "a.rules", "[rule ours]\nerror = frob\\.h\ncause = Frob moved\nfix = ask the helpdesk\n");
    site.answering(LOG, "explain", "-", "--explain-rules", "a.rules").says("ask the helpdesk");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cause =        | cuase =           | a.rules:3: [rule licence] takes no 'cuase'
      ${feature}     | ${featur}         | did you mean 'feature'?
      \\w+)          | \\w+              | a.rules:2: not a regular expression
      fix = try      | # try             | a.rules:1: this rule has no line 'fix
      [rule licence] | [[rule]]          | write [rule NAME]
      [rule licence] | format = 2        | use a newer Ladle
      """)
  void aMistakeInARuleFileIsPointedAt(String right, String wrong, String message) {
    site.write("a.rules", LICENCE_RULE.replace(right, wrong));
    site.answering(LOG, "explain", "-", "--explain-rules", "a.rules").isRefused().says(message);
  }

  @Test
  void aBrokenRuleFileDoesNotHideWhyAnInstallFailed() {
    site.write("a.rules", "nonsense");
    site.install(Toy.toy().running("build", "gcc main.c -lfrob"), "--explain-rules", "a.rules")
        .failedAt("build")
        .says("rules are not used", "does not find libfrob");
  }

  @Test
  void theSieveNeverDropsAPatternThatMatches() {
    List<String> atoms =
        List.of(
            "abcd",
            "Bcda",
            "a",
            "b?",
            "c*",
            "d+",
            "[ab]",
            "[]c]",
            "(ab|cd)",
            "(?:abcd)?",
            "|",
            ".",
            "\\.",
            "\\w",
            "\\x61",
            "(?i)",
            "a{0,2}",
            "(?!abcd)");
    Random random = new Random(1);
    int matches = 0;
    for (int round = 0; round < 400; round++) {
      LinePattern pattern =
          new LinePattern(
              random.ints(4, 0, atoms.size()).mapToObj(atoms::get).collect(Collectors.joining()));
      Sieve sieve = new Sieve(List.of(pattern));
      for (int trial = 0; trial < 100; trial++) {
        String line =
            random
                .ints(5, 0, 7)
                .mapToObj(List.of("abcd", "bcda", "a", "B", "c", "d", ".")::get)
                .collect(Collectors.joining());
        if (pattern.matcher(line).find()) {
          matches++;
          BitSet candidates = sieve.candidates(line.getBytes(UTF_8), line.length());
          assertThat(candidates.get(0))
              .as("%s in %s", pattern.matcher(line).pattern(), line)
              .isTrue();
        }
      }
    }
    assertThat(matches).isGreaterThan(1000);
  }

  private JsonObject diagnosis(String log) {
    return site.ladle("explain", log, "--json").succeeds().json().getAsJsonObject("diagnosis");
  }
}
