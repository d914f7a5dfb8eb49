package ladle.schedule.slurm;

import java.util.List;
import java.util.stream.Stream;
import ladle.model.Resources;

/**
 * What jobs ask Slurm for. What the user gave is passed on as it is; a recipe's hint is cut to what
 * the partition has, since a job that asks for more is refused or waits for ever. Components that
 * were not given are 0 or empty.
 */
public record Allocation(
    Partition partition,
    int cores,
    String memory,
    String time,
    String gpus,
    String account,
    String reportPartition,
    List<String> moreFlags) {
  private static final int USUAL_CORES = 4;
  private static final int SHORTEST_MINUTES = 10;

  /** Enough to wait out a forge's rate limit. */
  private static final int ERRAND_MINUTES = 30;

  int coresFor(Resources hint) {
    return cores > 0
        ? cores
        : within(partition.cpus(), hint.cores() > 0 ? hint.cores() : USUAL_CORES);
  }

  List<String> forBuild(Resources hint) {
    boolean memoryHinted = hint.memoryMegabytes() > 0 && partition.memoryMegabytes() > 0;
    int minutes =
        hint.minutes() == 0
            ? 0
            : within(partition.minutes(), Math.max(SHORTEST_MINUTES, 2 * hint.minutes()));
    return flags(
        partition.name(),
        coresFor(hint),
        memory.isEmpty() && memoryHinted
            ? within(partition.memoryMegabytes(), hint.memoryMegabytes()) + "M"
            : memory,
        time.isEmpty() && minutes > 0 ? String.valueOf(minutes) : time,
        gpusFor(hint.gpus()));
  }

  /** Where devices are confined, only a job that asks for a GPU sees one. */
  List<String> forProbe() {
    return flags(partition.name(), 1, "", errandMinutes(), gpusFor(1));
  }

  /** It asks for GPUs only where the user does, since some partitions take no job without. */
  List<String> forReport() {
    return reportPartition.isEmpty()
        ? flags(partition.name(), 1, "", errandMinutes(), gpus.replaceFirst("[1-9]\\d*$", "1"))
        : new Allocation(partition, 0, "", "", "", account, "", List.of())
            .flags(reportPartition, 1, "", "", "");
  }

  private String errandMinutes() {
    return String.valueOf(within(partition.minutes(), ERRAND_MINUTES));
  }

  private String gpusFor(int hinted) {
    return gpus.isEmpty() && hinted > 0 && partition.hasGpus() ? String.valueOf(hinted) : gpus;
  }

  private List<String> flags(String where, int cpus, String size, String limit, String devices) {
    Stream<String> asked =
        Stream.of(
            "--partition=" + where,
            "--cpus-per-task=" + cpus,
            "--mem=" + size.replaceFirst("(?i)B$", ""),
            "--time=" + limit,
            "--gres=" + (devices.matches("|(.*:)?0+") ? "" : "gpu:" + devices),
            "--account=" + account);
    return Stream.concat(asked.filter(flag -> !flag.endsWith("=")), moreFlags.stream()).toList();
  }

  private static int within(int limit, int wanted) {
    return limit > 0 ? Math.min(limit, wanted) : wanted;
  }
}
