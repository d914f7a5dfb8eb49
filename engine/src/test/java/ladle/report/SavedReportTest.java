package ladle.report;

import static ladle.report.Samples.built;
import static ladle.report.Samples.failed;
import static ladle.report.Samples.report;
import static ladle.testing.Toy.named;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import ladle.host.Sharing;
import ladle.model.Sha256;
import ladle.testing.Site;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class SavedReportTest {
  private Site site;

  @BeforeEach
  void start(@TempDir Path folder) {
    site = new Site(folder);
  }

  private String read(String file) {
    return Site.read(site.root().resolve(file));
  }

  private Element suiteOf(String file) throws Exception {
    return (Element)
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(site.root().resolve(file).toFile())
            .getElementsByTagName("testsuite")
            .item(0);
  }

  @Test
  void aFailedRunIsReportedInOrderWithWhatWasBuiltAndWhyNot() throws Exception {
    Path recipe = site.add(named("base").with("option('fast', default: true, help: 'Hurry')"));
    site.add(named("broken").dependingOn(named("base")).failingAt("build"));
    site.install(toy().dependingOn(named("broken")), "--report", "out/r.md", "--report", "r.XML")
        .fails();

    assertThat(read("out/r.md"))
        .containsSubsequence(
            "**SUCCESS** `base/1.0`",
            "**FAIL** `broken/1.0` in step `build`: `error: the toy broke`",
            "**SKIPPED** `toy/1.0`: ",
            "broken/1.0",
            "Build succeeded for 1 out of 3")
        .contains(
            "ladle install toy/1.0",
            Sha256.of(recipe).hex(),
            Sha256.of(site.mirror().resolve("base-1.0.tar.gz")).hex(),
            "Options: `fast=true`",
            "Toolchain: `system`",
            "Check PASSED",
            "Peak memory",
            "==> build");
    Element suite = suiteOf("r.XML");
    assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
        .containsExactly("3", "1", "1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains("the toy broke");
  }

  @Test
  void whatWasInstalledBeforeIsNotClaimedAsTested() {
    site.install(toy()).succeeds();
    site.ladle("install", "toy", "--report", "r.md").succeeds();
    assertThat(read("r.md"))
        .contains("**SKIPPED** `toy/1.0`: `already installed`", "0 out of 0 (1 already installed)");
  }

  @Test
  void aCheckThatNeedsAGpuIsListedAsSkipped() {
    site.install(
            toy().with("check('kernel', gpu: 'amd', targets: ['gfx000']) { run 'false' }"),
            "--report",
            "r.md")
        .succeeds();
    assertThat(read("r.md")).contains("1 check skipped for want of a GPU", "Check SKIPPED");
  }

  @Test
  void aPlanThatIsRefusedIsReportedWithTheReason() {
    site.install(
            toy().with("requiresOs command: 'no-such-tool', deb: 'none', rpm: 'none'"),
            "--report",
            "r.md")
        .says("no-such-tool");
    assertThat(read("r.md")).contains("FAILED", "0 out of 1", "no-such-tool");
  }

  @Test
  void aFileThatCannotBeWrittenShowsBeforeTheBuild() {
    site.write("file", "");
    site.install(toy(), "--report", "file/r.md").fails().says("cannot write the report");
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void aTerminatedRunStillReports() {
    Path building = site.root().resolve("building");
    site.add(toy().running("build", "touch " + building + "; sleep 300"));
    Site.Started run = site.start("install", "toy", "--report", "r.md");
    Site.await("the build", () -> Files.exists(building));
    assertThat(read("r.md")).as("what a kill would leave").contains("no result", "FAILED");
    run.process().destroy();
    run.finish();
    assertThat(read("r.md")).contains("**FAIL** `toy/1.0` in step `build`", "interrupted");
  }

  @Test
  void noSecretOfTheEnvironmentTheCommandOrALogIsSaved() {
    site.with("DB_PASS", "correct-horse")
        .with("HTTPS_PROXY", "http://me:battery-staple@127.0.0.1:1")
        .with("PRIVATE_NOTE", "not-for-reports")
        .with("SITE", "kitchen");
    site.add(toy().running("build", "echo \"error: $DB_PASS\"; echo battery-staple; exit 1"));
    site.ladle(
            "install",
            "toy",
            "--report=r.json",
            "--pass-env=DB_PASS",
            "--report-env=SITE",
            "--mirror",
            site.mirror().toString(),
            "--mirror=http://me:open-sesame@127.0.0.1:1/")
        .fails();
    assertThat(read("r.json"))
        .contains("error: ***", "kitchen", "http://***@127.0.0.1:1/")
        .doesNotContain("correct-horse", "battery-staple", "open-sesame", "not-for-reports");
  }

  @Test
  void aPassedVariablesValueIsMaskedWhateverItsName() {
    site.with("SEAT", "27000@plain-name");
    site.install(Toy.toy(), "--report=r.json", "--pass-env=SEAT", "--report-env=SEAT").succeeds();
    assertThat(read("r.json")).contains("\"SEAT\"").doesNotContain("plain-name");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          git clone https://me:p@ss@host/x.git       | git clone https://***@host/x.git
          GET /a?X-Amz-Signature=abc&b=1             | GET /a?X-Amz-Signature=***&b=1
          /a?private_token=abc&b=1                   | /a?private_token=***&b=1
          curl -H 'Authorization: Bearer abc' x      | curl -H 'Authorization: Bearer ***' x
          make DB_PASSWORD='two words' all           | make DB_PASSWORD=*** all
          {"api_key": "abc"}                         | {"api_key": "***"}
          login --password abc --user me             | login --password *** --user me
          saw ghp_0123456789abcdefghijABCDEFGHIJ0123 | saw ***
          known s3cr3t/value and s3cr3t%2Fvalue      | known *** and ***
          error: expected ';' before '}' token       | error: expected ';' before '}' token
          cd /home/me; USE_KEY=1; pass=3             | cd /home/me; USE_KEY=1; pass=3
          """)
  void whatLooksLikeASecretIsMaskedAndTheRestIsKept(String text, String masked) {
    Masker masker =
        new Masker(
            Map.of(
                "AWS_SECRET_ACCESS_KEY",
                "s3cr3t/value",
                "PWD",
                "/home/me",
                "OLDPWD",
                "/home/me",
                "TOKEN_FILE",
                "/home/me",
                "USE_KEY",
                "1"),
            List.of());
    assertThat(masker.mask(text)).isEqualTo(masked);
  }

  @Test
  void anAnonymousReportNamesNoUserHostOrFolder() {
    site.with("USER", "ada-lovelace")
        .install(
            toy().running("install", "echo error: on $(uname -n) in $1; exit 1"),
            "--report",
            site.root().resolve("r.json").toString())
        .fails();
    String host = ReportFile.load(site.root().resolve("r.json")).run().host().name();
    site.ladle("report", "r.json", "--report-anonymous", "-o", "clean.md").succeeds();
    assertThat(read("clean.md"))
        .contains("error: on HOST in PREFIX/software/toy/1.0")
        .doesNotContain("ada-lovelace", site.root().toString())
        .doesNotContainPattern("\\b" + Pattern.quote(host) + "\\b");
  }

  @Test
  void aReportOfAnyFormAndAnyTextIsReadBackWhole() throws Exception {
    Random random = new Random(6);
    List<String> pieces =
        List.of(
            "-",
            "--",
            "-->",
            "<!--",
            "]]>",
            "`",
            "```",
            "\\",
            "\\u",
            "\"",
            "&",
            "\n<!-- ladle-report-data {} -->",
            "\u0000",
            "\uFFFF",
            "é",
            "😀",
            "\r",
            " ");
    List<String> log =
        IntStream.range(0, 150)
            .mapToObj(
                n ->
                    random
                        .ints(6, 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
            .toList();
    Report report = report("node1", failed("toy/1.0", log));
    for (String name : List.of("r.json", "r.md", "r.xml", "r")) {
      ReportFile.save(report, site.root().resolve(name), Sharing.usual());
      assertThat(ReportFile.load(site.root().resolve(name))).isEqualTo(report);
      assertThat(
              ReportFile.load(
                  site.write("mailed", "\uFEFF" + read(name).replace("\n", "\r\n") + "\r\n")))
          .isEqualTo(report);
    }
    assertThat(suiteOf("r.xml").getAttribute("failures")).isEqualTo("1");
  }

  @Test
  void aFileThatIsNoReportOrANewerOneIsRefused() {
    String saved = Site.read(Path.of(Samples.save(site, report("node1", built("toy/1.0")))));
    site.ladle("report", site.write("a.md", "# Notes").toString()).isRefused().says("not a report");
    site.ladle("report", site.write("b.json", saved.substring(0, 200)).toString())
        .isRefused()
        .says("not a report");
    site.ladle("report", site.write("c.json", "{\"format\": 2}").toString())
        .isRefused()
        .says("newer");
    site.ladle("report", "missing.json").isRefused().says("does not exist");
  }

  @Test
  void severalNodesReportsGiveATableOfRecipesByNode() {
    String first = Samples.save(site, report("zen3", built("zlib/1.3.1"), built("toy/1.0")));
    String second = Samples.save(site, report("power9", failed("toy/1.0", List.of("error"))));
    site.ladle("report", first, second)
        .prints(
            "| Recipe | `zen3` | `power9` |",
            "|---|---|---|",
            "| `zlib/1.3.1` | SUCCESS | - |",
            "| `toy/1.0` | SUCCESS | FAIL |");
  }
}
