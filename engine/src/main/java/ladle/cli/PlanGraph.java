package ladle.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import ladle.model.Dependency;
import ladle.model.Plan;

/** A plan as a drawing: build dependencies are dashed, and installed modules are grey. */
final class PlanGraph {
  record Edge(String to, Dependency.Role role) {}

  private PlanGraph() {}

  static List<Edge> edges(Plan.Node node) {
    List<Edge> edges = new ArrayList<>();
    node.needs().forEach(need -> edges.add(new Edge(need.module().toString(), need.role())));
    if (node.build() != null) {
      node.build()
          .recipe()
          .externals()
          .forEach(external -> edges.add(new Edge(external.module(), external.role())));
    }
    return edges;
  }

  static String dot(Plan plan) {
    StringBuilder text = new StringBuilder("digraph plan {\n  node [shape=box];\n");
    for (Plan.Node node : plan.nodes()) {
      String from = quoted(node.module().toString());
      text.append("  ")
          .append(from)
          .append(node.isToBuild() ? ";\n" : " [style=filled, fillcolor=lightgrey];\n");
      for (Edge edge : edges(node)) {
        text.append("  ")
            .append(from)
            .append(" -> ")
            .append(quoted(edge.to()))
            .append(edge.role() == Dependency.Role.BUILD ? " [style=dashed];\n" : ";\n");
      }
    }
    return text.append('}').toString();
  }

  static String mermaid(Plan plan) {
    StringBuilder text = new StringBuilder("graph TD\n");
    Map<String, String> ids = new HashMap<>();
    UnaryOperator<String> declare =
        module ->
            ids.computeIfAbsent(
                module,
                label -> {
                  String id = "n" + ids.size();
                  text.append("  ").append(id).append('[').append(quoted(label)).append("]\n");
                  return id;
                });
    for (Plan.Node node : plan.nodes()) {
      String from = declare.apply(node.module().toString());
      if (!node.isToBuild()) {
        text.append("  style ").append(from).append(" fill:lightgrey\n");
      }
      for (Edge edge : edges(node)) {
        String to = declare.apply(edge.to());
        text.append("  ")
            .append(from)
            .append(edge.role() == Dependency.Role.BUILD ? " -.-> " : " --> ")
            .append(to)
            .append('\n');
      }
    }
    return text.toString().stripTrailing();
  }

  private static String quoted(String label) {
    return '"' + label.replace('"', '\'').replace('\\', '/') + '"';
  }
}
