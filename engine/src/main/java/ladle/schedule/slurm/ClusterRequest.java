package ladle.schedule.slurm;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import ladle.model.Internal;

/**
 * The clusters that a user names, in any of the ways that sbatch takes.
 *
 * @param clusters a list such as a,b; empty for this host's own
 * @param otherFlags the rest of the user's flags for sbatch
 */
@Internal
public record ClusterRequest(String clusters, List<String> otherFlags) {
  /** The later one wins. */
  static final List<String> VARIABLES = List.of("SBATCH_CLUSTERS", "SLURM_CLUSTERS");

  private static final Pattern FLAG = Pattern.compile("(?:--clusters?(?:[= ]|$)|-M ?)(.*)");

  public static ClusterRequest of(List<String> sbatchFlags, Map<String, String> shell) {
    String clusters = "";
    for (String variable : VARIABLES) {
      String value = shell.getOrDefault(variable, "");
      clusters = value.isEmpty() ? clusters : value;
    }
    List<String> others = new ArrayList<>();
    for (Iterator<String> flags = sbatchFlags.iterator(); flags.hasNext(); ) {
      String flag = flags.next();
      Matcher named = FLAG.matcher(flag);
      if (!named.matches()) {
        others.add(flag);
      } else if (!named.group(1).isEmpty()) {
        clusters = named.group(1);
      } else if (flags.hasNext() && !flag.endsWith("=")) {
        clusters = flags.next();
      } else {
        throw Failure.request("job-sbatch: " + flag + " names no cluster")
            .withFix("write --job-sbatch=--clusters=NAME");
      }
    }
    return new ClusterRequest(clusters, List.copyOf(others));
  }
}
