package ladle.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out of a report what tells where it was made: names of people and hosts, and folders. */
public final class Anonymity {
  private static final String ENDS = "(?![\\w.+-]*\\w)";

  /** An absolute path or a file URL in the command, less its last name. */
  private static final Pattern TYPED_FOLDER = Pattern.compile("(?<=[ =']|file:)/[^ ']*/");

  private Anonymity() {}

  /** {@code node} is the name that the user chose for the node, or empty. */
  public static Report of(Report report, String node) {
    Map<Pattern, String> labels = new LinkedHashMap<>();
    report.run().folders().entrySet().stream()
        .filter(folder -> folder.getValue().length() > 1)
        .sorted(Comparator.comparing(folder -> -folder.getValue().length()))
        .forEach(
            folder ->
                labels.put(
                    Pattern.compile(Pattern.quote(folder.getValue()) + ENDS), folder.getKey()));
    Stream.concat(Stream.of(report.run().host()), report.hosts().stream())
        .flatMap(host -> Stream.of(host.name(), host.name().replaceFirst("\\..*", "")))
        .filter(name -> !name.isEmpty())
        .forEach(
            name ->
                labels.put(
                    Pattern.compile("(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-])"), "HOST"));
    Report plain =
        Texts.rewrite(
            report,
            text -> {
              String result = text;
              for (Map.Entry<Pattern, String> label : labels.entrySet()) {
                result =
                    label
                        .getKey()
                        .matcher(result)
                        .replaceAll(Matcher.quoteReplacement(label.getValue()));
              }
              return result;
            });
    Report.Run run = plain.run();
    String command = TYPED_FOLDER.matcher(run.command()).replaceAll(".../");
    return new Report(
        plain.format(),
        plain.ladleVersion(),
        new Report.Run("", node, run.host(), command, run.startedAt(), Map.of(), Map.of()),
        report.pullRequest(),
        plain.builds());
  }
}
