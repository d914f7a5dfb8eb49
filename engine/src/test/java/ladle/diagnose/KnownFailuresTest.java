package ladle.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KnownFailuresTest extends SiteTest {

  static List<FailureCase> live() {
    return FailureCase.in("live.cases");
  }

  static List<FailureCase> recorded() {
    return FailureCase.in("recorded.cases");
  }

  static List<FailureCase> quoted() {
    return FailureCase.in("quoted.cases");
  }

  @ParameterizedTest
  @MethodSource("live")
  void aFailureThatHappensNowIsExplained(FailureCase failure) {
    String script = "mkdir work; cd work; exec > ../build.log 2>&1\n" + failure.body();
    assertThat(site.launch(List.of("bash", "-c", script)).finish().exitCode()).isNotZero();
    assertExplained(failure, site.root().resolve("build.log"));
  }

  @ParameterizedTest
  @MethodSource("recorded")
  void aFailureThatWasRecordedIsExplained(FailureCase failure) {
    assertExplained(failure, FailureCase.FOLDER.resolve("recorded/" + failure.name() + ".log"));
  }

  @ParameterizedTest
  @MethodSource("quoted")
  void aFailureThatCannotBeCausedHereIsExplained(FailureCase failure) {
    assertExplained(failure, site.write("build.log", failure.body()));
  }

  @Test
  void everyRuleHasACase() {
    List<String> tested =
        Stream.of(live(), recorded(), quoted())
            .flatMap(List::stream)
            .map(FailureCase::rule)
            .toList();
    assertThat(RuleBook.load(List.of()).rules().stream().map(Rule::id))
        .doesNotHaveDuplicates()
        .isSubsetOf(tested);
  }

  @Test
  void ladlesOwnRulesPassTheChecksThatASitesGet() {
    RuleBook book =
        RuleBook.load(List.of(Site.CHECKOUT.resolve("engine/src/main/resources/ladle/diagnose")));
    assertThat(book.siteFiles()).hasSameSizeAs(book.shippedFiles());
  }

  private void assertExplained(FailureCase failure, Path log) {
    JsonObject found =
        site.ladle("explain", log.toString(), "--json")
            .succeeds()
            .json()
            .getAsJsonObject("diagnosis");
    assertThat(found).as(Site.read(log)).isNotNull();
    String rule = found.has("rule") ? found.get("rule").getAsString() : "none";
    assertThat(rule).as(found.toString()).isEqualTo(failure.rule());
    assertThat(found.get("error").getAsString()).contains(failure.error());
    if (!failure.says().isEmpty()) {
      assertThat(found.get("cause").getAsString() + found.get("fix").getAsString())
          .contains(failure.says());
    }
  }
}
