package ladle.schedule.slurm;

import static ladle.testing.Toy.named;
import static ladle.testing.Toy.toy;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.Resources;
import ladle.testing.SandboxHost;
import ladle.testing.Site;
import ladle.testing.SlurmCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a real Slurm. Jobs in its partition "closed" wait for ever. */
class SlurmTest {
  private static final String GPU_RECIPE =
      "step('note') { write prefix / 'gpus', 'for ' + platform.nvidiaGpus.join(',') }";

  private static SlurmCluster slurm;
  private Site site;

  @BeforeAll
  static void startSlurm() throws IOException {
    slurm = new SlurmCluster();
  }

  @AfterAll
  static void stopSlurm() {
    slurm.close();
  }

  @BeforeEach
  void start(@TempDir Path folder) {
    site = slurm.admit(new Site(folder));
  }

  @AfterEach
  void emptyTheQueue() {
    slurm.cancelEverything();
  }

  /** Each module of the newest batch with its state. */
  private List<String> states() {
    return site
        .ladle("jobs", "--json")
        .succeeds()
        .json()
        .getAsJsonArray("batches")
        .get(0)
        .getAsJsonObject()
        .getAsJsonArray("jobs")
        .asList()
        .stream()
        .map(JsonElement::getAsJsonObject)
        .map(job -> job.get("module").getAsString() + " " + job.get("state").getAsString())
        .toList();
  }

  private String report() {
    return Site.read(site.root().resolve("r.md"));
  }

  /** The login node has a small GPU; a job sees what {@code inJob} prints. */
  private void fakeGpus(String inJob) {
    Path tool =
        site.write(
            "bin/nvidia-smi",
            "#!/bin/sh\nif [ -z \"$SLURM_JOB_ID\" ]; then echo '6.1, 560.1, P400'; else "
                + inJob
                + "; fi\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    site.with("PATH", tool.getParent() + ":" + site.environment().get("PATH"));
  }

  @Test
  void aJobBuildsWithTheSitesWrappers() {
    Path wrapper = site.write("pe/cc", "#!/bin/sh\nexec gcc \"$@\"\n");
    assertThat(wrapper.toFile().setExecutable(true, false)).isTrue();
    site.write("theirs/PrgEnv/1.lua", "prepend_path('PATH', '" + wrapper.getParent() + "')");
    site.write(
        "recipes/toolchains/pe.groovy",
        "toolchain 'pe'\ndep external('PrgEnv')\ncompilers c: 'cc', cpuFlags: false");
    site.add(named("a").running("install", "echo $CC $CFLAGS > $1/seen"));
    site.with("MODULEPATH", site.root().resolve("theirs").toString());
    site.ladle("install", "a", "--toolchain=pe/1", "--job", "--wait").succeeds();
    assertThat(site.software("a/1.0-pe-1").resolve("seen")).hasContent(wrapper + " -O2");
  }

  @Test
  void aJobBuildsInTheSandboxThatItsCommandAskedFor() {
    SandboxHost.BWRAP.siteIn(site.root().resolve("probe"));
    site.add(named("a").running("install", "! touch " + site.root().resolve("x")));
    site.ladle("install", "a", "--sandbox", "strict", "--job", "--wait").succeeds();
    assertThat(site.root().resolve("x")).doesNotExist();
  }

  @Test
  void aJobBuildsOnTheBasesOfTheCommandThatSubmittedIt() {
    site.install(named("base"), "--prefix", "central").succeeds();
    site.add(named("a").dependingOn(named("base")).running("build", "base"));
    site.write("site.toml", "bases = ['central']");
    site.with("LADLE_JOB_PARTITION", "closed").ladle("install", "a", "--job").succeeds();
    // A compute node may have another site file.
    site.write("site.toml", "");

    slurm.run(
        "scontrol", "update", "JobId=" + String.join(",", slurm.queue("%i")), "Partition=main");
    site.ladle("jobs", "--wait").succeeds();

    assertThat(states()).containsExactly("a/1.0 SUCCESS");
  }

  @Test
  void aSharedDependencyGetsOneJobThatTheOthersWaitForAndSubmittingAgainQueuesNothing() {
    site.add(named("base"));
    Stream.of("a", "b", "c").forEach(name -> site.add(named(name).dependingOn(named("base"))));
    site.with("LADLE_JOB_PARTITION", "closed");
    site.ladle("install", "a", "b", "--job").succeeds();
    List<String> ids = slurm.queue("%i");
    String afterBase = "afterok:" + ids.get(0) + "(unfulfilled)";
    assertThat(slurm.queue("%j %E"))
        .hasSize(4)
        .startsWith(
            "ladle:base/1.0 (null)", "ladle:a/1.0 " + afterBase, "ladle:b/1.0 " + afterBase);

    site.ladle("install", "a", "b", "--job").succeeds().says("batch 1 is doing this already");
    assertThat(slurm.queue("%i")).isEqualTo(ids);
    site.ladle("install", "c", "--job").succeeds();
    assertThat(slurm.queue("%j %E")).hasSize(6).contains("ladle:c/1.0 " + afterBase);
    site.install(named("base").with("step('more') { run 'true' }"), "--job")
        .isRefused()
        .says("queued to build base/1.0 from another recipe");
  }

  @Test
  void flagsOverrideHintsAndHintsAreCutToThePartition() {
    site.with("LADLE_JOB_PARTITION", "closed");
    site.install(named("small").with("resources cores: 2, memory: '1G', time: '20m'"), "--job")
        .succeeds();
    site.install(
            named("huge").with("resources cores: 64, memory: '64G', time: '10h', gpus: 1"), "--job")
        .succeeds();
    site.install(
            named("told").with("resources cores: 2, memory: '1G', time: '20m'"),
            "--job",
            "--job-cores=3",
            "--job-memory=500MB",
            "--job-time=0:15:00",
            "--job-account=chem",
            "--job-sbatch=--comment=a b")
        .succeeds();
    assertThat(slurm.queue("%j %c %m %l %a %k"))
        .contains(
            "ladle:small/1.0 2 1G 40:00 (null) (null)",
            "ladle:huge/1.0 8 2000M 1:00:00 (null) (null)",
            "ladle:told/1.0 3 500M 15:00 chem a b");
  }

  @Test
  void aJobBuildsWhatWasPlannedWithNoRecipeNoMirrorAndNothingOfTheSubmittingJob()
      throws IOException {
    site.with("SLURM_MEM_PER_NODE", "7777777")
        .with("SBATCH_ARRAY_INX", "1-3")
        .with("CUDA_VISIBLE_DEVICES", "7777777")
        .with("GITEA_TOKEN", "7777777");
    Path seen = site.root().resolve("seen");
    Path tool =
        site.write(
            "bin/nvidia-smi",
            "#!/bin/sh\n[ \"$SLURM_JOB_NAME\" != ladle:toy/1.0 ] || env > " + seen + "\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    site.with("PATH", tool.getParent() + ":" + site.environment().get("PATH"));
    Path recipe = site.add(toy().running("install", "env > $1/seen"));
    site.ladle(
            "install",
            "toy",
            "--job",
            "--job-sbatch=--hold",
            "--state-dir",
            "st%jate 'x'",
            "--optimize=1")
        .succeeds();
    Files.writeString(recipe, "not a recipe any more");
    Files.delete(site.mirror().resolve("toy-1.0.tar.gz"));
    slurm.run("scontrol", "release", String.join(",", slurm.queue("%i")));

    site.ladle("jobs", "--wait", "--state-dir", "st%jate 'x'")
        .succeeds()
        .says("toy/1.0", "SUCCESS", "report.json");
    assertThat(seen).content().contains("SLURM_JOB_ID").doesNotContain("7777777", "ARRAY");
    assertThat(site.software("toy/1.0").resolve("seen"))
        .content()
        .contains("CFLAGS=-O1")
        .doesNotContain("SLURM_");
    assertThat(site.root().resolve("st%jate 'x'/jobs/1/builds/toy/1.0/slurm.out"))
        .content()
        .contains("installed");
  }

  @Test
  void aFailureCancelsItsDependentsAndAMissingSourceGetsNoJob() throws IOException {
    site.add(named("broken").failingAt("build"));
    site.add(named("lost"));
    Files.delete(site.mirror().resolve("lost-1.0.tar.gz"));
    site.add(named("other").dependingOn(named("lost")));
    site.install(toy().dependingOn(named("broken")), "other", "--job", "--wait", "--report", "r.md")
        .failedAt("build")
        .says("the toy broke");
    assertThat(states())
        .containsExactly(
            "broken/1.0 FAIL", "toy/1.0 SKIPPED", "lost/1.0 FAIL", "other/1.0 SKIPPED");
    assertThat(report()).contains("`toy/1.0`: `needs broken/1.0", "lost-1.0.tar.gz", "0 out of 4");
    assertThat(slurm.queue("%i")).isEmpty();
  }

  @Test
  void cancellingEndsAllBuildsRollsBackAndStillReports() {
    Path installing = site.root().resolve("installing");
    site.add(named("slow").running("install", "touch " + installing + "; sleep 300"));
    site.install(toy().dependingOn(named("slow")), "--job", "--report", "r.md").succeeds();
    Site.await("the build", () -> Files.exists(installing));
    assertThat(states()).containsExactly("slow/1.0 RUNNING", "toy/1.0 PENDING");
    site.ladle("jobs", "--cancel").succeeds().says("cancelled 2 jobs");
    Site.await("the last job", () -> slurm.queue("%i").isEmpty());
    assertThat(report())
        .contains("**FAIL** `slow/1.0` in step `install`", "CANCELLED", "**SKIPPED** `toy/1.0`");
    assertThat(site.software("slow/1.0")).doesNotExist();
  }

  @Test
  void aJobThatIsKilledIsReportedAsAFailure() {
    Path building = site.root().resolve("building");
    site.install(
            toy()
                .running(
                    "build", "echo still here; echo $$ > pid; mv pid " + building + "; sleep 300"),
            "--job",
            "--report",
            "r.md")
        .succeeds();
    Site.await("the build", () -> Files.exists(building));
    ProcessHandle job = ProcessHandle.of(Long.parseLong(Site.read(building).strip())).orElseThrow();
    while (!job.info().command().orElseThrow().endsWith("/java")) {
      job = job.parent().orElseThrow();
    }
    job.destroyForcibly();
    site.ladle("jobs", "--wait").fails();
    assertThat(report()).contains("**FAIL** `toy/1.0`", "was killed", " still here\n");
  }

  @Test
  void interruptingTheWaitCancelsTheBuilds() {
    site.add(toy());
    Site.Started waiting =
        site.start(
            "install", "toy", "--job", "--wait", "--job-partition=closed", "--report", "r.md");
    Site.await(
        "the wait",
        () -> Site.read(waiting.outputFolder().resolve("err")).contains("Ctrl-C cancels"));
    waiting.process().destroy();
    waiting.finish().says("cancelled 1 job");
    assertThat(slurm.queue("%j")).containsExactly("ladle-report");

    slurm.cancelEverything();
    site.ladle("jobs", "--wait").fails();
    assertThat(report())
        .as("made here, since the last job never ran")
        .contains("cancelled before it started");
  }

  @Test
  void aRecipeThatReadsTheGpusIsBuiltForTheComputeNodes() {
    fakeGpus("echo '8.0, 560.1, A100'");
    site.install(toy().with(GPU_RECIPE), "--job", "--wait", "--report", "r.md")
        .succeeds()
        .says("the compute node has --nvidia-gpus 8.0");
    assertThat(site.software("toy/1.0").resolve("gpus")).hasContent("for 8.0");
    assertThat(report()).contains("1 x A100 (8.0)", "GPUs `8.0`");
  }

  @Test
  void aJobThatLandsOnOtherGpusThanWerePlannedForRefusesToBuild() {
    fakeGpus(
        "case $SLURM_JOB_NAME in *probe) echo '8.0, 560.1, A100';; *) echo '9.0, 560.1, H100';; esac");
    site.install(toy().with(GPU_RECIPE), "--job", "--wait")
        .fails()
        .says("planned for --nvidia-gpus 8.0", "has --nvidia-gpus 9.0");
    assertThat(site.software("toy/1.0")).doesNotExist();
  }

  @Test
  void noNodeIsAskedWhenTheGpusAreNamedOrDoNotMatter() {
    fakeGpus("exit 1");
    site.with("LADLE_JOB_PARTITION", "closed");
    site.install(named("plain"), "--job", "--report", "r.md").succeeds();
    assertThat(report()).doesNotContain("GPUs `6.1`");
    site.install(toy().with(GPU_RECIPE), "--job", "--nvidia-gpus=7.0", "--report", "r.md")
        .succeeds();
    assertThat(report()).contains("GPUs `7.0`");
  }

  @Test
  void whenSlurmRefusesAJobThoseBeforeItAreCancelled() {
    site.install(toy(), "--job", "--job-sbatch=--hold", "--job-report-partition=nowhere")
        .fails()
        .says("invalid partition", "cancelled the 1 job");
    assertThat(slurm.queue("%i")).isEmpty();
  }

  @Test
  void wrongRequestsAreRefusedBeforeAnythingIsQueued() {
    site.install(toy(), "--job", "--job-partition=mian")
        .isRefused()
        .says("no partition named 'mian'", "main, closed");
    site.install(toy(), "--job", "--job-time=4h").isRefused().says("4:00:00");
    site.install(toy(), "--wait").isRefused().says("add --job");
    site.ladle("jobs", "9").isRefused().says("there is no batch 9");
    site.with("PATH", site.home().toString())
        .install(toy(), "--job")
        .isRefused()
        .says("is not on PATH");
    assertThat(slurm.queue("%i")).isEmpty();
  }

  @Test
  void gpusAreAskedForWhereThePartitionHasThem() {
    List<String[]> sinfo =
        Stream.of(
                "cpu*|128|256000|3-00:00:00|(null)",
                "gpu|32|64000|12:00:00|gpu:a100:4(S:0-1)",
                "gpu|64|128000|12:00:00|gpu:h100:4")
            .map(row -> row.split("\\|"))
            .toList();
    assertThat(Partition.of("", sinfo)).isEqualTo(new Partition("cpu", 128, 256_000, 4320, false));
    Partition gpu = Partition.of("gpu", sinfo);
    Allocation hinted = new Allocation(gpu, 0, "", "", "", "", "", List.of());
    assertThat(hinted.forBuild(new Resources(0, 0, 0, 0, 2))).contains("--gres=gpu:2");
    assertThat(hinted.forBuild(Resources.UNKNOWN))
        .containsExactly("--partition=gpu", "--cpus-per-task=4");
    assertThat(hinted.forProbe()).contains("--gres=gpu:1");
    assertThat(
            new Allocation(gpu, 0, "", "", "h100:2", "", "", List.of()).forBuild(Resources.UNKNOWN))
        .contains("--gres=gpu:h100:2");
  }
}
