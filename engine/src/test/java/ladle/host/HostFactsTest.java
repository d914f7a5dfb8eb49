package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import ladle.host.HostDescription.Gpu;
import ladle.model.GpuVendor;
import ladle.model.Requirement;
import ladle.model.ShellWords;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernel's files are written out here, as other machines have them. */
class HostFactsTest {
  private static final String V2_MOUNT = "30 23 0:26 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw\n";

  private Site machine;

  @BeforeEach
  void createMachine(@TempDir Path folder) {
    machine = new Site(folder);
    machine.write("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t0-127\n");
    machine.write("proc/meminfo", "MemTotal:       1000000 kB\nMemFree: 1 kB\n");
  }

  @Test
  void fourAllowedCpusOnALargeNodeAreFourJobs() {
    machine.write("proc/self/status", "Cpus_allowed_list:\t8-10,72\n");
    assertThat(facts().allowedCpus()).isEqualTo(4);
  }

  @Test
  void aRealAffinityMaskIsObeyed() {
    String first = "$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//')";
    Result doctor =
        machine.shell(
            "taskset -c "
                + first
                + " "
                + ShellWords.quote(Site.CHECKOUT + "/ladle")
                + " doctor --json");
    assertThat(doctor.succeeds().json().getAsJsonObject("host").get("cpus").getAsInt())
        .isEqualTo(1);
  }

  @Test
  void cpusThatAreOfflineDoNotCount() {
    machine.write("sys/devices/system/cpu/online", "0-5\n");
    assertThat(facts().allowedCpus()).isEqualTo(6);
  }

  @Test
  void theLimitsOfAJobHoldForTheTasksInsideIt() {
    machine.write("proc/self/mountinfo", V2_MOUNT);
    machine.write("proc/self/cgroup", "0::/slurm/job_7/task_0\n");
    machine.write("sys/fs/cgroup/slurm/job_7/cpu.max", "250000 100000\n");
    machine.write("sys/fs/cgroup/slurm/job_7/memory.max", "4096000\n");
    machine.write("sys/fs/cgroup/slurm/job_7/task_0/cpu.max", "max 100000\n");
    machine.write("sys/fs/cgroup/slurm/job_7/task_0/memory.max", "max\n");
    machine.write("sys/fs/cgroup/slurm/job_8/memory.max", "1000\n");
    assertThat(facts().allowedCpus()).isEqualTo(3);
    assertThat(facts().memoryBytes()).isEqualTo(4_096_000);
  }

  @Test
  void aContainerUnderCgroupVersionOneFindsItsLimits() {
    machine.write(
        "proc/self/mountinfo",
        """
        1 0 0:1 /docker/a1 /sys/fs/cgroup/cpu,cpuacct ro shared:9 - cgroup cgroup rw,cpu,cpuacct
        2 0 0:2 /docker/a1 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory
        """);
    machine.write(
        "proc/self/cgroup", "4:memory:/docker/a1/inner\n3:cpu,cpuacct:/docker/a1\n2:cpuset:/\n");
    machine.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
    machine.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    machine.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    machine.write("sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "2000000\n");
    assertThat(facts().allowedCpus()).isEqualTo(1);
    assertThat(facts().memoryBytes()).isEqualTo(2_000_000);
  }

  @Test
  void withNoLimitTheWholeMachineIsAllowed() {
    machine.write("proc/self/mountinfo", V2_MOUNT);
    machine.write("proc/self/cgroup", "0::/\n");
    assertThat(facts().allowedCpus()).isEqualTo(128);
    assertThat(facts().memoryBytes()).isEqualTo(1_024_000_000);
  }

  @Test
  void computeCapabilityTenComesAfterNine() {
    nvidiaSmi(
        "printf '%s\\n' '12.0, 570.1, RTX' '9.0, 570.1, H100' '10.0, 570.1, B200, rev 2' '9.0, 570.1, H100'");
    assertThat(facts().nvidiaGpus()).containsExactly("9.0", "10.0", "12.0");
    assertThat(facts().describe().gpus())
        .hasSize(4)
        .contains(new Gpu(GpuVendor.NVIDIA, "B200, rev 2", "10.0"));
    assertThat(facts().describe().drivers()).containsExactly("nvidia 570.1");
    assertThat(facts().gpuProblem()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo 'NVIDIA-SMI has failed because it could not communicate with the driver.'; exit 9",
        "echo 'Failed to initialize NVML: Driver/library version mismatch'; echo 'NVML library version: 535.54'",
        "echo '[N/A], 570.1, Unknown'",
        "kill -SEGV $$"
      })
  void aBrokenNvidiaSmiMeansNoGpuAndSaysWhy(String script) {
    nvidiaSmi(script);
    assertThat(facts().nvidiaGpus()).isEmpty();
    assertThat(facts().gpuProblem()).isPresent();
  }

  @Test
  void oneDeadGpuDoesNotHideTheOthers() {
    nvidiaSmi(
        "echo 'Unable to determine the device handle for GPU1'; echo '8.0, 550.2, A100'; exit 15");
    assertThat(facts().nvidiaGpus()).containsExactly("8.0");
    assertThat(facts().gpuProblem().orElseThrow()).contains("device handle for GPU1");
  }

  @Test
  void aHangingNvidiaSmiIsGivenUpOn() {
    nvidiaSmi("exec sleep 600");
    HostFacts facts =
        new HostFacts(machine.environment(), machine.root(), "amd64", Duration.ofMillis(100));
    assertThat(facts.nvidiaGpus()).isEmpty();
    assertThat(facts.gpuProblem().orElseThrow()).contains("did not finish");
  }

  @Test
  void amdGpusAreReadFromTheKernel() {
    List<String> versions = List.of("0", "110002", "90010", "90402", "90010", "100300");
    for (int node = 0; node < versions.size(); node++) {
      machine.write(
          "sys/class/kfd/kfd/topology/nodes/" + node + "/properties",
          "cpu_cores_count 0\ngfx_target_version " + versions.get(node) + "\n");
    }
    assertThat(facts().amdGpus()).containsExactly("gfx90a", "gfx942", "gfx1030", "gfx1102");
  }

  @Test
  void theInnermostMountDecidesWhetherProgramsRun() throws IOException {
    Path root = machine.root().toRealPath();
    machine.write(
        "proc/self/mountinfo",
        "1 0 0:1 / / rw - ext4 a rw\n2 1 0:2 / " + root + "/home rw,noexec - tmpfs b rw\n");
    assertThat(facts().runsProgramsIn(Files.createDirectory(root.resolve("home/build")))).isFalse();
    assertThat(facts().runsProgramsIn(Files.createDirectory(root.resolve("homework")))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ID=ubuntu                        | sudo apt-get install perl libssl-dev
      ID_LIKE="rhel centos fedora"     | sudo dnf install perl-core openssl-devel
      ID_LIKE="suse opensuse"          | sudo zypper install perl libopenssl-devel
      ID=alpine                        | install what provides perl, openssl-devel
      """)
  void eachDistributionGetsItsOwnCommand(String release, String advice) {
    machine.write("etc/os-release", release);
    List<Requirement.Os> missing =
        List.of(
            new Requirement.Os(Requirement.Kind.COMMAND, List.of("perl"), "perl", "perl-core"),
            new Requirement.Os(
                Requirement.Kind.PACKAGE, List.of("openssl-devel", "libssl-dev"), null, null));
    assertThat(facts().distribution().adviceFor(missing)).isEqualTo(advice);
  }

  private HostFacts facts() {
    return new HostFacts(machine.environment(), machine.root(), "amd64", Duration.ofMinutes(1));
  }

  private void nvidiaSmi(String script) {
    Path tool = machine.write("bin/nvidia-smi", "#!/bin/sh\nulimit -c 0\n" + script + "\n");
    assertThat(tool.toFile().setExecutable(true)).isTrue();
    machine.with("PATH", tool.getParent() + ":/usr/bin:/bin");
  }
}
