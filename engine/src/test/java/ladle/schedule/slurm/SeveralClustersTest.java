package ladle.schedule.slurm;

import static ladle.testing.Toy.named;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.TwoSlurmClusters;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SeveralClustersTest extends SiteTest {
  private static TwoSlurmClusters slurm;

  @BeforeAll
  static void startSlurm() throws IOException {
    slurm = new TwoSlurmClusters();
  }

  @AfterAll
  static void stopSlurm() {
    slurm.close();
  }

  @BeforeEach
  void logIn() {
    slurm.admit(site, "near");
  }

  @AfterEach
  void emptyTheQueues() {
    slurm.cancelEverything();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SLURM_CLUSTERS=far",
        "SBATCH_CLUSTERS=FAR",
        "--clusters=far",
        "--cluster far",
        "-M far",
        "-Mfar,near"
      })
  void jobsOnAnotherClusterAreSeenAndCancelledFromAnyShell(String way) {
    Site submitter = slurm.admit(new Site(site.root()), "near");
    String[] flags = {"--job", "--job-partition=closed", "--job-report-partition=closed"};
    Stream<String> naming = Stream.empty();
    if (way.startsWith("-")) {
      naming = Stream.of(way.split(" ")).map(word -> "--job-sbatch=" + word);
    } else {
      submitter.with(way.replaceFirst("=.*", ""), way.replaceFirst(".*=", ""));
    }
    submitter
        .install(toy(), Stream.concat(Stream.of(flags), naming).toArray(String[]::new))
        .succeeds();
    assertThat(slurm.queue("far")).containsExactly("ladle:toy/1.0", "ladle-report");

    site.ladle("jobs").succeeds().says(" to far", "PENDING").doesNotSay("cancelled");
    site.ladle("jobs", "--cancel").succeeds().says("cancelled 1 job");
    assertThat(slurm.queue("far")).containsExactly("ladle-report");
  }

  @Test
  void aBatchRunsWholeOnTheFirstClusterThatHasItsPartitionAndOutlivesIt() {
    site.with("SLURM_CLUSTERS", "all").add(named("base"));
    site.install(toy().dependingOn(named("base")), "--job", "--job-partition=farside", "--wait")
        .succeeds();
    site.withModule("toy/1.0", "toy").prints("toy 1.0");

    editBatch("\"far\"", "\"retired\"");
    site.ladle("jobs").succeeds().says("SUCCESS", " to retired");
  }

  @Test
  void jobsOfThisClusterStayInSightWhenTheShellNamesAnotherOrLogsInThere() {
    site.install(toy(), "--job").succeeds();

    site.with("SLURM_CLUSTERS", "far").with("LADLE_JOB_ENV", "SLURM_CLUSTERS");
    site.ladle("jobs").succeeds().says(" to near", "PENDING");
    site.install(toy(), "--job", "--job-partition=closed").succeeds();
    assertThat(slurm.queue("far")).containsExactly("ladle:toy/1.0", "ladle-report");

    slurm.admit(site, "far").ladle("jobs", "--cancel", "1").succeeds().says("cancelled 1 job");
    assertThat(slurm.queue("near")).containsExactly("ladle-report");
    assertThat(slurm.queue("far")).hasSize(2);
  }

  @Test
  void aBatchThatWasStoredWithNoClusterIsStillFoundAndCancelled() {
    site.install(toy(), "--job").succeeds();
    editBatch(",\"cluster\":\"near\"", "");

    site.install(toy(), "--job").succeeds().says("batch 1 is doing this already");
    site.ladle("jobs", "--cancel").succeeds().says("cancelled 1 job");
  }

  @Test
  void aClusterThatGivesNoAnswerDoesNotHideTheJobsOfOthers() {
    site.install(named("base"), "--job").succeeds();
    editBatch("\"near\"", "\"apart\"");
    site.install(toy(), "--job").succeeds();

    site.ladle("jobs").succeeds().says("apart gives no answer", "toy/1.0").doesNotSay("Batch 1");
    site.ladle("jobs", "--all").succeeds().says("apart gives no answer", "toy/1.0");
    site.ladle("jobs", "--wait").fails();
  }

  @Test
  void aClusterThatDoesNotExistQueuesNothing() {
    site.install(toy(), "--job", "--job-sbatch=--clusters=fra").fails().says("fra");
    site.install(toy(), "--job", "--job-sbatch=-M").isRefused().says("names no cluster");
    assertThat(slurm.queue("near")).isEmpty();
  }

  private void editBatch(String text, String replacement) {
    Path batch = site.layout().state().resolve("jobs/1/batch.json");
    assertThat(batch).content().contains(text);
    site.write(batch.toString(), Site.read(batch).replace(text, replacement));
  }
}
