package ladle.cli;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ladle.app.Reporting;
import ladle.model.Failure;
import ladle.report.Comparison;
import ladle.report.Forges;
import ladle.report.FullReport;
import ladle.report.Poster;
import ladle.report.Report;
import ladle.settings.ReportSettings;
import ladle.settings.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show, convert, compare or post saved test reports.")
final class ReportCommand extends LadleCommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description =
          "A file that 'install --report' wrote. Several give a table of recipes by node.")
  private List<String> files = List.of();

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FILE",
      description = "Save it as Markdown, or by the extension as JSON or JUnit XML.")
  private @Nullable String output;

  @Option(
      names = "--post",
      paramLabel = "URL",
      description = "Post each report to a pull request, merge request or issue.")
  private @Nullable String post;

  @Option(names = "--dry-run", description = "Show what would be sent, and send nothing.")
  private boolean dryRun;

  @Override
  List<Setting<?>> settingsInHelp() {
    return List.of(ReportSettings.ANONYMOUS, ReportSettings.TOKEN_FILE);
  }

  @Override
  int run(Wiring wiring, Console console) {
    Reporting reporting = wiring.reporting();
    List<Report> reports = files.stream().map(reporting::load).toList();
    if (post != null) {
      Forges.checkAddress(post);
    }
    if (output != null && reports.size() > 1) {
      throw Failure.request("--output takes one report")
          .withFix("to save the table, redirect standard output");
    }
    if (dryRun) {
      preview(reports, console);
      return 0;
    }
    if (output != null) {
      reporting.saveAs(reports.get(0), output);
    }
    if (post != null) {
      List<String> comments = reporting.post(reports, post);
      print(console, Map.of("comments", comments), String.join("\n", comments));
    } else if (reports.size() > 1) {
      List<Comparison.Column> columns = Comparison.of(reports);
      print(console, Map.of("nodes", columns), Comparison.table(columns));
    } else if (output == null || console.isJson()) {
      print(console, reports.get(0), FullReport.of(reports.get(0)));
    }
    return 0;
  }

  private void preview(List<Report> reports, Console console) {
    List<Poster.Preview> previews = reports.stream().map(Poster::preview).toList();
    String where = post == null ? "" : " on " + post;
    String text =
        previews.stream()
            .map(
                preview ->
                    "==> The comment"
                        + where
                        + "\n"
                        + preview.comment()
                        + "\n==> The full report\n"
                        + preview.fullReport())
            .collect(Collectors.joining("\n"));
    print(console, Map.of("posts", previews), text);
  }

  private static void print(Console console, Object json, String text) {
    if (console.isJson()) {
      console.json(json);
    } else {
      console.line(text.stripTrailing());
    }
  }
}
