package ladle.report;

import java.util.Locale;
import ladle.model.CheckResult;
import ladle.model.Outcome;
import org.apache.commons.text.StringEscapeUtils;

/** A report as CI servers read it: a test case for each recipe, and one for each skipped check. */
final class JunitXml {
  private JunitXml() {}

  static String of(Report report) {
    StringBuilder cases = new StringBuilder();
    long skippedChecks = 0;
    long millis = 0;
    for (Entry entry : report.builds()) {
      long took = entry.tried().map(Entry.Attempt::millis).orElse(0L);
      millis += took;
      cases.append(testCase("install", entry.module(), took, result(entry)));
      for (CheckResult check : entry.skippedChecks()) {
        skippedChecks++;
        cases.append(
            testCase("check", entry.module() + ": " + check.name(), 0, skipped(check.detail())));
      }
    }
    long skipped =
        report.count(Outcome.Status.SKIPPED) + report.count(Outcome.Status.ALREADY_INSTALLED);
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"ladle\""
        + attribute("tests", report.builds().size() + skippedChecks)
        + attribute("failures", report.count(Outcome.Status.FAIL))
        + attribute("errors", 0)
        + attribute("skipped", skipped + skippedChecks)
        + attribute("time", seconds(millis))
        + attribute("timestamp", report.run().startedAt().replace("Z", ""))
        + attribute("hostname", report.nodeLabel())
        + ">\n"
        + cases
        + "  </testsuite>\n</testsuites>\n";
  }

  private static String result(Entry entry) {
    return switch (entry.status()) {
      case SUCCESS -> "";
      case ALREADY_INSTALLED, SKIPPED -> skipped(entry.headline());
      case FAIL ->
          "<failure"
              + attribute("message", entry.headline())
              + attribute("type", entry.tried().map(Entry.Attempt::failedStep).orElse("install"))
              + ">"
              + StringEscapeUtils.escapeXml10(FullReport.failure(entry, LogTail.MOST_LINES))
              + "</failure>";
    };
  }

  private static String skipped(String why) {
    return "<skipped" + attribute("message", why) + "/>";
  }

  private static String testCase(String kind, String name, long millis, String content) {
    return "    <testcase"
        + attribute("classname", "ladle." + kind)
        + attribute("name", name)
        + attribute("time", seconds(millis))
        + (content.isEmpty() ? "/>\n" : ">" + content + "</testcase>\n");
  }

  private static String seconds(long millis) {
    return String.format(Locale.ROOT, "%.3f", millis / 1000.0);
  }

  private static String attribute(String name, Object value) {
    return " " + name + "=\"" + StringEscapeUtils.escapeXml10(value.toString()) + "\"";
  }
}
