package ladle.cli;

import java.util.ArrayList;
import java.util.List;

/** A table of labels, each with some lines beside it. */
final class Rows {
  private final List<List<String>> rows = new ArrayList<>();

  /** Empty lines are left out, and a label with them. */
  void add(String label, List<String> lines) {
    String first = label;
    for (String line : lines) {
      if (!line.isEmpty()) {
        rows.add(List.of(first, line));
        first = "";
      }
    }
  }

  void print(Console console) {
    console.line("");
    console.table(rows);
  }
}
