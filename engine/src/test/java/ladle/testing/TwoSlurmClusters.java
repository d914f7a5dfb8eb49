package ladle.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/**
 * Two real Slurm clusters on loopback, which know of each other through one database. Users log in
 * to "near", which has no running node; "far" has one, and the partitions "farside" and "closed".
 */
public final class TwoSlurmClusters implements AutoCloseable {
  private static final String USER = System.getProperty("user.name");
  private static final String DATABASE =
      """
      AuthInfo=socket=%1$s/munge.sock
      DbdHost=localhost
      DbdAddr=127.0.0.1
      DbdPort=%3$d
      CommunicationParameters=NoInAddrAny
      SlurmUser=%2$s
      PidFile=%1$s/dbd.pid
      StorageType=accounting_storage/mysql
      StorageHost=127.0.0.1
      StoragePort=%4$d
      """;
  private static final String ACCOUNTING =
      """
      AuthInfo=socket=%1$s/munge.sock
      AccountingStorageType=accounting_storage/slurmdbd
      AccountingStorageHost=127.0.0.1
      AccountingStoragePort=%2$d
      AccountingStoragePass=%1$s/munge.sock
      """;
  private static final String CLUSTER =
      """
      ClusterName=%2$s
      SlurmUser=%3$s
      SlurmdUser=%3$s
      SlurmctldHost=localhost(127.0.0.1)
      SlurmctldPort=%4$d
      SlurmdPort=%5$d
      StateSaveLocation=%1$s/%2$s
      SlurmctldPidFile=%1$s/%2$s.pid
      SlurmdSpoolDir=%1$s/spool
      SlurmdPidFile=%1$s/d.pid
      ProctrackType=proctrack/linuxproc
      MailProg=/bin/true
      CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
      SchedulerParameters=batch_sched_delay=0,sched_interval=1
      NodeName=localhost NodeAddr=127.0.0.1 CPUs=1
      PartitionName=%2$sside Nodes=ALL Default=YES
      PartitionName=closed Nodes=ALL State=DOWN
      """;

  private final Servers servers = new Servers("slurms");
  private final Path folder = servers.folder();

  public TwoSlurmClusters() throws IOException {
    try {
      startMunge();
      int port = startDatabase();
      startController("far", port);
      servers.start(List.of("slurmd", "-D", "-N", "localhost"), () -> says("idle", "sinfo"));
      startController("near", port);
    } catch (IOException | RuntimeException | AssertionError e) {
      servers.close();
      throw e;
    }
  }

  private void startMunge() throws IOException {
    String file = folder + "/munge.";
    servers.run(List.of("mungekey", "-c", "-k", file + "key")).succeeds();
    servers.start(
        List.of(
            "munged",
            "-F",
            "-S",
            file + "sock",
            "--key-file",
            file + "key",
            "--pid-file",
            file + "pid",
            "--seed-file",
            file + "seed"),
        () -> Files.exists(Path.of(file + "sock")));
  }

  private int startDatabase() throws IOException {
    int storagePort = Servers.freePort();
    Path socket = folder.resolve("sql.sock");
    servers.start(
        List.of(
            "mariadbd",
            "--no-defaults",
            "--user=" + USER,
            "--datadir=" + Files.createDirectory(folder.resolve("sql")),
            "--socket=" + socket,
            "--bind-address=127.0.0.1",
            "--port=" + storagePort,
            "--skip-grant-tables",
            "--innodb-flush-method=nosync"),
        () -> Files.exists(socket));
    int port = Servers.freePort();
    Files.setPosixFilePermissions(
        Files.writeString(
            folder.resolve("slurmdbd.conf"), DATABASE.formatted(folder, USER, port, storagePort)),
        PosixFilePermissions.fromString("rw-------"));
    configure("far", port);
    servers.start(List.of("slurmdbd", "-D"), () -> says("Cluster", "sacctmgr", "list", "cluster"));
    return port;
  }

  private void configure(String name, int databasePort) throws IOException {
    Path file = folder.resolve(name + ".conf");
    Files.writeString(
        file,
        CLUSTER.formatted(folder, name, USER, Servers.freePort(), Servers.freePort())
            + ACCOUNTING.formatted(folder, databasePort));
    servers.environment().put("SLURM_CONF", file.toString());
  }

  private void startController(String name, int databasePort) throws IOException {
    configure(name, databasePort);
    servers.start(
        List.of("slurmctld", "-D"), () -> says(name + "side", "sinfo", "--clusters=" + name));
  }

  private boolean says(String word, String... argv) {
    return servers.run(List.of(argv)).out().contains(word);
  }

  /** Logs a site's user in to one of the clusters. */
  public Site admit(Site site, String cluster) {
    return site.with("SLURM_CONF", folder.resolve(cluster + ".conf").toString());
  }

  /** The names of the jobs that wait or run. */
  public List<String> queue(String cluster) {
    return servers
        .run(List.of("squeue", "--clusters=" + cluster, "--noheader", "--sort=i", "--format=%j"))
        .succeeds()
        .out()
        .lines()
        .filter(line -> !line.startsWith("CLUSTER: "))
        .toList();
  }

  public void cancelEverything() {
    for (String cluster : List.of("near", "far")) {
      servers.run(List.of("scancel", "--clusters=" + cluster, "--user=" + USER)).succeeds();
      Site.await("the queue is empty", () -> queue(cluster).isEmpty());
    }
  }

  @Override
  public void close() {
    servers.close();
  }
}
