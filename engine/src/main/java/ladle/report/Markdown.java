package ladle.report;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.host.HostDescription;

/**
 * Writes others' text so that a forge shows it as it is. Only inside code does no forge see
 * mentions, references or markup.
 */
final class Markdown {
  private static final int LONGEST_LINE = 400;
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}&&[^\\t]]");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  /** The text as a code span on one line. */
  static String code(String text) {
    String line = shorten(printable(text.replace('\n', ' '))).strip();
    if (line.isEmpty()) {
      return "";
    }
    String ticks = "`".repeat(longestRun(line) + 1);
    return ticks.length() == 1 ? ticks + line + ticks : ticks + " " + line + " " + ticks;
  }

  /** Lines as a code block. They are indented, since GitLab may run a line that starts with /. */
  static String block(List<String> lines) {
    String body =
        lines.stream()
            .flatMap(line -> line.isEmpty() ? Stream.of("") : line.lines())
            .map(line -> " " + shorten(printable(line)) + "\n")
            .collect(Collectors.joining());
    String fence = "`".repeat(Math.max(3, longestRun(body) + 1));
    return fence + "text\n" + body + fence + "\n";
  }

  /** A table whose first row is its header, and whose cells are Markdown already. */
  static String table(List<List<String>> rows) {
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      boolean header = text.isEmpty();
      row.forEach(cell -> text.append("| ").append(cell.replace("|", "\\|")).append(' '));
      text.append(header ? "|\n" + "|---".repeat(row.size()) + "|\n" : "|\n");
    }
    return text.toString();
  }

  /** A host's system and hardware on one line, as plain text. */
  static String describe(HostDescription host) {
    List<String> parts = new ArrayList<>(List.of(host.os(), host.arch()));
    parts.add(host.cpuModel() + " (" + host.microarchitecture() + ")");
    host.gpus().stream()
        .map(gpu -> gpu.model() + " (" + gpu.target() + ")")
        .collect(Collectors.groupingBy(gpu -> gpu, TreeMap::new, Collectors.counting()))
        .forEach((gpu, count) -> parts.add(count + " x " + gpu));
    host.drivers().forEach(driver -> parts.add("driver " + driver));
    return String.join(", ", parts) + (host.gpus().isEmpty() ? ", no GPU" : "");
  }

  static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
  }

  private static String shorten(String line) {
    return line.codePointCount(0, line.length()) <= LONGEST_LINE
        ? line
        : line.substring(0, line.offsetByCodePoints(0, LONGEST_LINE)) + "…";
  }

  private static int longestRun(String text) {
    return BACKTICKS
        .matcher(text)
        .results()
        .mapToInt(run -> run.end() - run.start())
        .max()
        .orElse(0);
  }
}
