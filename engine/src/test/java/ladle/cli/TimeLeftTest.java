package ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import ladle.model.Event;
import ladle.model.Event.RunStarted.Build;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import org.junit.jupiter.api.Test;

class TimeLeftTest {
  private static final long MINUTE = 60_000;

  private static ModuleName module(String name) {
    return new ModuleName(name, "1");
  }

  private static Build build(String name, long millis, String... needs) {
    return new Build(
        module(name), Stream.of(needs).map(TimeLeftTest::module).toList(), millis, millis > 1);
  }

  private static Outcome took(String name, long millis) {
    return new Outcome(
        module(name),
        Outcome.Status.SUCCESS,
        "",
        millis,
        0,
        List.of(),
        List.of(),
        List.of(),
        null,
        null,
        null);
  }

  @Test
  void theTimeLeftFollowsTheLongestPathAtThePaceSoFar() {
    RunProgress run =
        new RunProgress(
            new Event.RunStarted(
                List.of(
                    build("a", 10 * MINUTE), build("b", 2 * MINUTE), build("c", 5 * MINUTE, "a"))));
    run.started(module("a"), 0);
    run.started(module("b"), 0);
    assertThat(run.line(MINUTE)).startsWith("0 of 3 installed, about 14 min");
    run.ended(took("b", 4 * MINUTE));
    assertThat(run.line(4 * MINUTE)).startsWith("1 of 3 installed, about 26 min");
  }

  @Test
  void noTimeIsGivenUntilThereIsSomethingToGoBy() {
    RunProgress run =
        new RunProgress(new Event.RunStarted(List.of(build("a", 1), build("b", 1, "a"))));
    assertThat(run.line(0)).isEqualTo("0 of 2 installed");
    run.ended(took("a", 3 * MINUTE));
    assertThat(run.line(3 * MINUTE)).startsWith("1 of 2 installed, about 3 min");
  }

  @Test
  void aBuildThatOutlastsAGuessIsGivenAsLongAgain() {
    RunProgress run = new RunProgress(new Event.RunStarted(List.of(build("a", 1), build("b", 1))));
    run.started(module("b"), 0);
    run.ended(took("a", MINUTE));
    assertThat(run.line(20 * MINUTE)).startsWith("1 of 2 installed, about 20 min");
  }
}
