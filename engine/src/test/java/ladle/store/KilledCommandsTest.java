package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import ladle.store.KillScenario.Change;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After SIGKILL and the next command, the tree is the old state or the new one, whole. */
class KilledCommandsTest extends SiteTest {
  private Faults faults;

  @BeforeEach
  void setUp() {
    faults = new Faults(site);
  }

  @ParameterizedTest
  @EnumSource(names = {"INSTALL_IN_PLACE", "REBUILD"})
  void aKillAtAnyStepBoundaryLeavesTheOldState(Change change) throws IOException {
    assertThat(killAtEvery("step", change)).hasSize(5).containsOnly(change.before);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "INSTALL_IN_PLACE")
  void aKillBeforeAnyRenameLeavesOneWholeState(Change change) throws IOException {
    assertThat(killAtEvery("rename", change)).hasSizeGreaterThanOrEqualTo(2);
  }

  @Test
  void aKillBetweenReceiptAndModuleIsCompleted() throws IOException {
    KillScenario scenario = new KillScenario(site, Change.REGENERATE);
    scenario.reset();
    assertThat(faults.killAt("rename", 2, Change.REGENERATE.arguments())).isTrue();
    assertThat(site.moduleFile("toy/1.0")).content().contains("note-old");
    site.ladle("list").says("completed an interrupted change to toy/1.0");
    site.withModule("toy/1.0", "echo $TOY_NOTE").prints("note-new");
  }

  @ParameterizedTest
  @EnumSource
  void killsAtRandomMomentsLeaveOneWholeState(Change change) throws Exception {
    killAtRandom(change, 1, 1);
  }

  @ParameterizedTest
  @EnumSource
  @EnabledIfEnvironmentVariable(named = "SOAK_KILLS", matches = "[0-9]+")
  void soakAtRandomMoments(Change change) throws Exception {
    int total = Integer.parseInt(System.getenv("SOAK_KILLS"));
    int kills = (total + change.ordinal()) / Change.values().length;
    report(change, killAtRandom(change, kills, 2));
  }

  @ParameterizedTest
  @EnumSource
  @EnabledIfEnvironmentVariable(named = "SOAK_EVERY_CHANGE", matches = "true")
  void soakBeforeEveryChangeToTheTree(Change change) throws IOException {
    report(change, killAtEvery("change", change));
  }

  private static void report(Change change, List<String> states) {
    System.out.printf(
        "%s: %d kills left the old state, %d the new one%n",
        change,
        Collections.frequency(states, change.before),
        Collections.frequency(states, change.after));
  }

  private List<String> killAtEvery(String event, Change change) throws IOException {
    KillScenario scenario = new KillScenario(site, change);
    List<String> states = new ArrayList<>();
    scenario.reset();
    while (faults.killAt(event, states.size() + 1, change.arguments())) {
      states.add(scenario.recover());
      scenario.finish();
      scenario.reset();
    }
    assertThat(scenario.recover()).isEqualTo(change.after);
    return states;
  }

  /** One kill in four is followed by a command that is itself killed somewhere in its recovery. */
  private List<String> killAtRandom(Change change, int kills, long seed) throws Exception {
    KillScenario scenario = new KillScenario(site, change);
    Random random = new Random(seed * 1_000_003 + change.ordinal() * 7919L);
    List<String> states = new ArrayList<>();
    // Moments count from the journal's creation, since start-up changes nothing. Half count from
    // its
    // first mention of the receipt, or few would strike the commit. A range shrinks when outrun.
    long[] ranges = {1_000_000_000, 200_000_000};
    while (states.size() < kills) {
      int late = random.nextInt(2);
      scenario.reset();
      Process process = site.start(change.arguments()).process();
      while (process.isAlive() && !journalHolds(late == 1 ? "receipts/" : "")) {
        Thread.sleep(1);
      }
      long delay = random.nextLong(ranges[late]);
      process.waitFor(delay, TimeUnit.NANOSECONDS);
      if (process.destroyForcibly().waitFor() == Faults.KILLED) {
        if (random.nextInt(4) == 0) {
          faults.killAt("change", 1 + random.nextInt(12), "list");
        }
        states.add(scenario.recover());
        scenario.finish();
      } else {
        assertThat(process.exitValue()).isZero();
        ranges[late] = Math.max(delay, 10_000_000);
      }
    }
    return states;
  }

  private boolean journalHolds(String text) {
    try {
      return Files.readString(site.layout().state().resolve("journals/toy@1.0.json"))
          .contains(text);
    } catch (IOException notThere) {
      return false;
    }
  }
}
