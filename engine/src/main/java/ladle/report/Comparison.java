package ladle.report;

import static java.util.Objects.requireNonNull;
import static ladle.report.Markdown.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Outcome;

/** Several nodes' reports side by side. */
public final class Comparison {
  private Comparison() {}

  /** A node's results by recipe. */
  public record Column(String node, Map<String, String> results) {}

  /** One column for each node. Where a node tried a recipe twice, the later run counts. */
  public static List<Column> of(List<Report> reports) {
    Map<String, Map<String, String>> nodes = new LinkedHashMap<>();
    reports.forEach(report -> nodes.putIfAbsent(report.nodeLabel(), new LinkedHashMap<>()));
    List<Report> oldestFirst = new ArrayList<>(reports);
    oldestFirst.sort(Comparator.comparing(report -> report.run().startedAt()));
    for (Report report : oldestFirst) {
      Map<String, String> results = requireNonNull(nodes.get(report.nodeLabel()));
      for (Entry entry : report.builds()) {
        if (entry.status() == Outcome.Status.ALREADY_INSTALLED) {
          results.putIfAbsent(entry.module(), entry.result() + " (already installed)");
        } else {
          results.put(entry.module(), entry.result());
        }
      }
    }
    return nodes.entrySet().stream()
        .map(node -> new Column(node.getKey(), node.getValue()))
        .toList();
  }

  /** A Markdown table of recipes by node. */
  public static String table(List<Column> columns) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(Stream.of("Recipe"), columns.stream().map(column -> code(column.node())))
            .toList());
    columns.stream()
        .flatMap(column -> column.results().keySet().stream())
        .distinct()
        .forEach(
            recipe ->
                rows.add(
                    Stream.concat(
                            Stream.of(code(recipe)),
                            columns.stream()
                                .map(column -> column.results().getOrDefault(recipe, "-")))
                        .toList()));
    return Markdown.table(rows);
  }
}
