package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.report.Markdown.code;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import ladle.model.Outcome;
import ladle.model.Units;

/** The short form of a report, which is the text of its comment. */
public final class Summary {
  /** GitHub takes 65,536 characters and the other forges more; this leaves room for a marker. */
  private static final int MOST_BYTES = 65_000;

  private static final int MOST_HOSTS = 20;

  private Summary() {}

  /** The summary with a link to the full report. */
  static String linking(Report report, String url) {
    String link = "\n[Full report](<" + url.replaceAll("[<>\\s]", "") + ">)\n";
    return fit(report, rows -> of(report, rows) + link);
  }

  /** The summary with as much of each failure's log as fits, for want of a full report. */
  public static String withLogs(Report report) {
    for (int lines = LogTail.MOST_LINES / 2; lines > 0; lines /= 2) {
      StringBuilder text = new StringBuilder(of(report));
      for (Entry entry : report.builds()) {
        if (entry.status() == Outcome.Status.FAIL) {
          text.append("\n#### ").append(code(entry.module())).append('\n');
          text.append(FullReport.failure(entry, lines));
        }
      }
      if (fits(text.toString())) {
        return text.toString();
      }
    }
    return fit(report, rows -> of(report, rows));
  }

  static String of(Report report) {
    return of(report, report.builds().size());
  }

  private static String fit(Report report, Function<Integer, String> withRows) {
    int rows = report.builds().size();
    while (rows > 0 && !fits(withRows.apply(rows))) {
      rows = rows * 3 / 4;
    }
    return withRows.apply(rows);
  }

  private static boolean fits(String text) {
    return text.getBytes(UTF_8).length <= MOST_BYTES;
  }

  private static String of(Report report, int mostRows) {
    String tester = report.run().tester();
    StringBuilder text = new StringBuilder("### Test report");
    text.append(tester.isEmpty() ? "" : " by " + code(tester)).append(": ");
    text.append(report.succeeded() ? "SUCCESS" : "FAILED").append("\n\n");
    text.append(rows(report.builds(), mostRows));
    text.append("\n**").append(report.verdict()).append("**\n\n");
    report.hosts().stream()
        .limit(MOST_HOSTS)
        .forEach(
            host ->
                text.append("- Host: ")
                    .append(code(host.name() + ": " + Markdown.describe(host)))
                    .append('\n'));
    PullRequest pull = report.pullRequest();
    if (pull != null) {
      text.append("- Commit: ")
          .append(code(pull.commit()))
          .append(" of ")
          .append(code(pull.url()))
          .append(pull.onto() == null ? "" : ", on top of " + code(pull.onto()))
          .append('\n');
    }
    return text.toString();
  }

  /** In the order of the builds. Where not all fit, the failures are the last to go. */
  private static String rows(List<Entry> builds, int most) {
    StringBuilder text = new StringBuilder();
    IntStream.range(0, builds.size())
        .boxed()
        .sorted(Comparator.comparing(index -> builds.get(index).status() != Outcome.Status.FAIL))
        .limit(most)
        .sorted()
        .forEach(index -> text.append("- ").append(row(builds.get(index))).append('\n'));
    if (most < builds.size()) {
      text.append("- and ").append(builds.size() - most).append(" more\n");
    }
    return text.toString();
  }

  private static String row(Entry entry) {
    String start = "**" + entry.result() + "** " + code(entry.module());
    if (entry.status() == Outcome.Status.SUCCESS) {
      int skipped = entry.skippedChecks().size();
      return start
          + entry.tried().map(attempt -> " in " + Units.duration(attempt.millis())).orElse("")
          + (skipped == 0
              ? ""
              : "; " + Units.count(skipped, "check") + " skipped for want of a GPU");
    }
    return start
        + entry
            .tried()
            .map(Entry.Attempt::failedStep)
            .map(step -> " in step " + code(step))
            .orElse("")
        + ": "
        + code(entry.headline());
  }
}
