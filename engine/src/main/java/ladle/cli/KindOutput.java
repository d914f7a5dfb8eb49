package ladle.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ladle.catalog.Definitions;
import ladle.catalog.KindSummary;
import ladle.model.Provenance;
import ladle.model.Recipe;
import ladle.model.Step;

/** Prints a kind or a toolchain, and what kinds gave to a recipe. */
final class KindOutput {
  private KindOutput() {}

  /** {@code lineage} is the kind, then all that it extends. */
  static void print(Definitions.Folder folder, List<KindSummary> lineage, Console console) {
    KindSummary kind = lineage.get(0);
    List<KindSummary> parents = lineage.subList(1, lineage.size());
    if (console.isJson()) {
      console.json(Map.of(folder.word, kind, "inherited", parents));
      return;
    }
    console.line("the " + folder.word + " " + kind.name());
    console.line(("  " + kind.description()).stripTrailing());
    Rows rows = new Rows();
    rows.add("file", List.of(kind.file()));
    rows.add("versions", List.of(String.join(", ", kind.versions())));
    rows.add("revision", List.of(String.valueOf(kind.revision())));
    rows.add(
        "extends", parents.stream().map(parent -> named(parent.name(), parent.file())).toList());
    Map<String, String> parameters = new LinkedHashMap<>();
    for (KindSummary each : lineage) {
      for (KindSummary.Parameter parameter : each.parameters()) {
        String usual = parameter.defaultValue().isEmpty() ? "" : "=" + parameter.defaultValue();
        parameters.putIfAbsent(
            parameter.name(), (parameter.name() + usual + "  " + parameter.help()).strip());
      }
    }
    rows.add(
        folder == Definitions.Folder.KINDS ? "parameters" : "parts",
        List.copyOf(parameters.values()));
    rows.print(console);
  }

  static Map<String, List<Provenance.Definition>> byStep(Recipe recipe) {
    Provenance origins = recipe.origins();
    Map<String, List<Provenance.Definition>> kinds = new LinkedHashMap<>();
    for (Step step : recipe.steps()) {
      List<String> names = origins.steps().getOrDefault(step.name(), List.of());
      if (!names.isEmpty()) {
        kinds.put(
            step.name(),
            origins.kinds().stream().filter(kind -> names.contains(kind.name())).toList());
      }
    }
    return kinds;
  }

  /** A line for all the steps that the same kinds gave, of which a bundle may have thousands. */
  static List<String> lines(Map<String, List<Provenance.Definition>> byStep) {
    Map<String, List<String>> steps = new LinkedHashMap<>();
    byStep.forEach(
        (step, kinds) ->
            steps
                .computeIfAbsent(
                    kinds.stream()
                        .map(kind -> named(kind.name(), kind.file()))
                        .collect(Collectors.joining(", ")),
                    same -> new ArrayList<>())
                .add(step));
    List<String> lines = new ArrayList<>();
    steps.forEach(
        (kinds, names) ->
            lines.add(
                String.join(
                        ", ",
                        names.size() > 8
                            ? names.stream()
                                .map(name -> name.replaceFirst(".*:", "*:"))
                                .distinct()
                                .toList()
                            : names)
                    + "  "
                    + kinds));
    return lines;
  }

  private static String named(String kind, String file) {
    return kind + " (" + file + ")";
  }
}
