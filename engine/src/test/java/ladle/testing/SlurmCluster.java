package ladle.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real Slurm with nodes of 8 CPUs and 2 GB, on loopback, with no accounting. */
public final class SlurmCluster implements AutoCloseable {
  private static final String CONFIGURATION =
      """
      ClusterName=kitchen
      SlurmctldHost=localhost(127.0.0.1)
      SlurmctldPort=%3$d
      SlurmdPort=%4$d
      SlurmUser=%2$s
      SlurmdUser=%2$s
      AuthType=auth/munge
      AuthInfo=socket=%1$s/munge.sock
      StateSaveLocation=%1$s/state
      SlurmdSpoolDir=%1$s/spool-%%n
      SlurmctldPidFile=%1$s/ctld.pid
      SlurmdPidFile=%1$s/d-%%n.pid
      ProctrackType=proctrack/linuxproc
      TaskPlugin=task/none
      MpiDefault=none
      SelectType=select/cons_tres
      SelectTypeParameters=CR_CPU
      ReturnToService=2
      MailProg=/bin/true
      MessageTimeout=60
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      SlurmdParameters=config_overrides
      SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
      %5$s
      PartitionName=main Nodes=%6$s Default=YES MaxTime=INFINITE State=UP
      PartitionName=closed Nodes=ALL MaxTime=1:00:00 State=DOWN
      """;

  private final Servers servers = new Servers("slurm");
  private final Path configuration = servers.folder().resolve("slurm.conf");

  public SlurmCluster() throws IOException {
    this(List.of("localhost"));
  }

  /** All on this host, each in a partition of its name. Slurm lets only a lone one be localhost. */
  public SlurmCluster(List<String> nodes) throws IOException {
    StringBuilder lines = new StringBuilder();
    for (String node : nodes) {
      lines.append(
          "NodeName=%s NodeHostname=localhost NodeAddr=127.0.0.1 Port=%d CPUs=8 RealMemory=2000\n"
              .formatted(node, Servers.freePort()));
      lines.append(nodes.size() > 1 ? "PartitionName=%1$s Nodes=%1$s\n".formatted(node) : "");
    }
    Path folder = servers.folder();
    Files.writeString(
        configuration,
        CONFIGURATION.formatted(
            folder,
            System.getProperty("user.name"),
            Servers.freePort(),
            Servers.freePort(),
            lines,
            nodes.get(0)));
    servers.environment().put("SLURM_CONF", configuration.toString());
    Path socket = folder.resolve("munge.sock");
    try {
      run("mungekey", "--create", "--keyfile=" + folder.resolve("munge.key"));
      servers.start(
          List.of(
              "munged",
              "--foreground",
              "--socket=" + socket,
              "--key-file=" + folder.resolve("munge.key"),
              "--pid-file=" + folder.resolve("munge.pid"),
              "--seed-file=" + folder.resolve("munge.seed")),
          () -> Files.exists(socket));
      servers.start(
          List.of("slurmctld", "-D"), () -> Files.exists(folder.resolve("state/clustername")));
      for (String node : nodes) {
        List<String> state = List.of("sinfo", "--noheader", "--nodes=" + node, "--format=%T");
        servers.start(
            List.of("slurmd", "-D", "-N", node),
            () -> servers.run(state).out().lines().anyMatch("idle"::equals));
      }
    } catch (IOException | RuntimeException | AssertionError e) {
      servers.close();
      throw e;
    }
  }

  /** Makes a site's user one of this cluster's. */
  public Site admit(Site site) {
    return site.with("SLURM_CONF", configuration.toString());
  }

  public String run(String... argv) {
    return servers.run(List.of(argv)).succeeds().out().strip();
  }

  /** The jobs that wait or run, oldest first, in squeue's format. */
  public List<String> queue(String format) {
    return run("squeue", "--noheader", "--sort=i", "--format=" + format).lines().toList();
  }

  public void cancelEverything() {
    run("scancel", "--user=" + System.getProperty("user.name"));
    Site.await("the queue is empty", () -> queue("%i").isEmpty());
  }

  @Override
  public void close() {
    try (servers) {
      cancelEverything();
    }
  }
}
