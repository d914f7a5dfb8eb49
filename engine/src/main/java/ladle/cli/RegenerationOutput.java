package ladle.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import ladle.app.Regenerate;
import ladle.model.ModuleName;
import ladle.model.Units;
import ladle.stack.Regenerator;

/** Tells which modules were written again, and how to load them. */
final class RegenerationOutput {
  private record Refusal(ModuleName module, String error) {}

  private record Summary(
      boolean written,
      List<Regenerator.Result> modules,
      List<String> pruned,
      List<Refusal> failed) {}

  private RegenerationOutput() {}

  /** Returns the exit code. */
  static int print(Regenerate.Result result, Console console) {
    Summary summary =
        new Summary(
            result.written(),
            result.modules(),
            result.pruned().stream().map(Path::toString).toList(),
            result.refused().stream()
                .map(it -> new Refusal(it.module(), it.failure().getMessage()))
                .toList());
    if (console.isJson()) {
      console.json(summary);
    } else {
      List<String> lines = describe(summary);
      result.load().forEach(line -> lines.add("  " + line));
      console.line(String.join("\n", lines));
    }
    return LadleCommand.exitCode(
        result.refused().stream().map(Regenerate.Refusal::failure).toList());
  }

  private static List<String> describe(Summary summary) {
    List<String> lines = new ArrayList<>();
    int changed = 0;
    for (Regenerator.Result result : summary.modules()) {
      if (result.status() != Regenerator.Status.UNCHANGED) {
        changed++;
        String edit = result.tookEdit() ? "  (with the recipe's edit)" : "";
        lines.add(
            Objects.requireNonNullElse(
                result.diff(),
                result.status().name().toLowerCase(Locale.ROOT) + " " + result.file() + edit));
      }
    }
    summary
        .pruned()
        .forEach(file -> lines.add((summary.written() ? "removed " : "would remove ") + file));
    lines.add(
        Units.count(changed, "module")
            + (summary.written() ? " written, " : " would change, ")
            + (summary.modules().size() - changed)
            + " unchanged"
            + (summary.failed().isEmpty() ? "" : ", " + summary.failed().size() + " failed"));
    return lines;
  }
}
