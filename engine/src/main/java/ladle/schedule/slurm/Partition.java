package ladle.schedule.slurm;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** The most that a node of a partition can give one job; 0 where Slurm states no limit. */
public record Partition(String name, int cpus, int memoryMegabytes, int minutes, boolean hasGpus) {
  private static final Pattern TIME = Pattern.compile("(?:(\\d+)-)?(?:(\\d+):)?(\\d+):\\d+");

  /** From sinfo's rows of partition, CPUs, memory, time limit and generic resources. */
  static Partition of(String names, List<String[]> sinfo) {
    List<String> wanted = List.of(names.split(","));
    List<String[]> rows =
        sinfo.stream()
            .filter(row -> names.isEmpty() ? row[0].endsWith("*") : wanted.contains(nameIn(row)))
            .toList();
    if (rows.isEmpty()) {
      List<String> known = sinfo.stream().map(Partition::nameIn).distinct().toList();
      throw Failure.request(
              names.isEmpty()
                  ? "the cluster has no default partition"
                  : "the cluster has no partition named '" + names + "'")
          .withFix("give --job-partition one of " + String.join(", ", known));
    }
    int memory = most(rows, 2);
    return new Partition(
        names.isEmpty() ? nameIn(rows.get(0)) : names,
        most(rows, 1),
        // A node whose memory the site has not stated has 1 MB.
        memory > 1 ? memory : 0,
        rows.stream().mapToInt(row -> minutes(row[3])).filter(limit -> limit > 0).min().orElse(0),
        rows.stream().anyMatch(row -> row[4].matches("(.*,)?gpu\\b.*")));
  }

  private static String nameIn(String[] row) {
    return row[0].replaceFirst("\\*$", "");
  }

  private static int most(List<String[]> rows, int column) {
    return rows.stream()
        .mapToInt(row -> number(row[column].replaceFirst("\\D.*", "")))
        .max()
        .orElse(0);
  }

  private static int minutes(String limit) {
    Matcher time = TIME.matcher(limit);
    return time.matches()
        ? (number(time.group(1)) * 24 + number(time.group(2))) * 60 + number(time.group(3))
        : 0;
  }

  private static int number(@Nullable String digits) {
    return digits == null || digits.isEmpty() ? 0 : Integer.parseInt(digits);
  }
}
