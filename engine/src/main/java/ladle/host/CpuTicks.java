package ladle.host;

import java.util.Arrays;
import ladle.model.Internal;

/** How long this host's cores have worked and idled, in the kernel's ticks. */
@Internal
public record CpuTicks(long busy, long idle) {
  public static CpuTicks now() {
    // The first line is "cpu" and the ticks of: user, nice, system, idle, iowait, irq, softirq.
    long[] ticks =
        Arrays.stream(ProcessTable.read("stat").split("\\s+", 9), 1, 8)
            .mapToLong(Long::parseLong)
            .toArray();
    long idle = ticks[3] + ticks[4];
    return new CpuTicks(Arrays.stream(ticks).sum() - idle, idle);
  }

  public int percentBusySince(CpuTicks earlier) {
    long worked = busy - earlier.busy;
    return (int) (100 * worked / Math.max(1, worked + idle - earlier.idle));
  }
}
