package ladle.report;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ladle.host.HostDescription;
import ladle.model.Outcome;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * What one run built, where, and how it ended. This is the saved form, so the names of its
 * components are part of the format.
 *
 * @param pullRequest where the recipes came from, if they were not local
 * @param builds each after those it needs; dependencies that were installed before are left out
 */
public record Report(
    int format,
    String ladleVersion,
    Run run,
    @Nullable PullRequest pullRequest,
    List<Entry> builds) {
  public static final int FORMAT = 1;

  /**
   * Who ran what, and where. An anonymous report has an empty {@code tester} and {@code node}.
   *
   * @param node the host, or the partition of a cluster, that the report speaks for
   * @param host where the command was typed; each build names the host that it ran on
   * @param environment the variables on the allow-list
   * @param folders local folders, each under the label that stands for it in an anonymous report
   */
  public record Run(
      String tester,
      String node,
      HostDescription host,
      String command,
      String startedAt,
      Map<String, String> environment,
      Map<String, String> folders) {}

  public Report withBuilds(List<Entry> entries) {
    return new Report(format, ladleVersion, run, pullRequest, List.copyOf(entries));
  }

  /** The report once one of its builds has ended; {@code host} is absent if it never started. */
  public Report with(Outcome outcome, @Nullable HostDescription host) {
    String module = outcome.module().toString();
    return withBuilds(
        builds.stream()
            .map(entry -> entry.module().equals(module) ? entry.ended(outcome, host) : entry)
            .toList());
  }

  /** The hosts on which something was built, or else the one where the command was typed. */
  public List<HostDescription> hosts() {
    List<HostDescription> hosts =
        builds.stream()
            .flatMap(entry -> entry.tried().stream())
            .map(Entry.Attempt::host)
            .distinct()
            .toList();
    return hosts.isEmpty() ? List.of(run.host()) : hosts;
  }

  public boolean succeeded() {
    return builds.stream().allMatch(Entry::isInstalled);
  }

  /** Such as "Build succeeded for 2 out of 3". What needed no build counts for neither number. */
  public String verdict() {
    long installedBefore = count(Outcome.Status.ALREADY_INSTALLED);
    return "Build succeeded for "
        + count(Outcome.Status.SUCCESS)
        + " out of "
        + (builds.size() - installedBefore)
        + (installedBefore == 0 ? "" : " (" + installedBefore + " already installed)");
  }

  /** What tells this node from others; an anonymous one has only its hardware. */
  String nodeLabel() {
    return run.node().isEmpty() ? Markdown.describe(hosts().get(0)) : run.node();
  }

  /** The same for every run of these recipes on this node, so that a rerun finds its comment. */
  String identity() {
    // A recipe that could not be read is known by its file's name: NAME-VERSION.
    String recipes =
        builds.stream()
            .filter(Entry::requested)
            .map(entry -> entry.module().replace('/', '-'))
            .sorted()
            .collect(Collectors.joining(" "));
    return Sha256.of(nodeLabel() + "\n" + recipes).hex().substring(0, 20);
  }

  long count(Outcome.Status status) {
    return builds.stream().filter(entry -> entry.status() == status).count();
  }
}
