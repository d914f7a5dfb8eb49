package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Units;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;
import ladle.stack.Regenerator;
import org.jspecify.annotations.Nullable;

/** One run of making modules again, and what it tells the user. */
final class Regeneration {
  /** Past this many, a list of how to load them all would be of no use. */
  private static final int MOST_TO_LOAD = 5;

  private record Refusal(ModuleName module, String error) {}

  private record Summary(
      boolean written,
      List<Regenerator.Result> modules,
      List<String> pruned,
      List<Refusal> failed) {}

  private final Wiring wiring;
  private final Regenerator regenerator;
  private final Installations installations;
  private final boolean prune;
  private final Summary summary;
  private final List<Receipt> done = new ArrayList<>();
  private int exitCode;

  Regeneration(Wiring wiring, @Nullable CurrentRecipes recipes, boolean preview, boolean prune) {
    this.wiring = wiring;
    this.regenerator = new Regenerator(wiring.store(), wiring.modules(), recipes);
    this.installations = new Installations(wiring.store(), wiring.events());
    this.prune = prune;
    this.summary = new Summary(!preview, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** A module that fails does not hold up the others. */
  int run(List<ModuleName> modules) {
    try {
      modules.forEach(this::regenerate);
      // A module is of no use in a tree that lacks its dependencies.
      Set<ModuleName> named = Set.copyOf(modules);
      for (Receipt needed : installations.withDependencies(modules, Set.of(Dependency.Role.RUN))) {
        if (!named.contains(needed.module()) && !Files.exists(wiring.modules().fileOf(needed))) {
          regenerate(needed.module());
        }
      }
    } finally {
      if (summary.written()) {
        wiring.modules().withdrawn(summary.pruned().stream().map(Path::of).toList());
        wiring.modules().published(done);
      }
    }
    if (wiring.console().isJson()) {
      wiring.console().json(summary);
    } else {
      print(modules);
    }
    return exitCode;
  }

  private void regenerate(ModuleName module) {
    if (Thread.currentThread().isInterrupted()) {
      throw Failure.work("interrupted");
    }
    try {
      Regenerator.Draft draft =
          regenerator.draft(installations.require(module), !summary.written());
      if (summary.written()) {
        regenerator.write(draft);
      }
      if (prune) {
        regenerator
            .prune(draft, summary.written())
            .forEach(file -> summary.pruned().add(file.toString()));
      }
      done.add(draft.receipt());
      summary.modules().add(draft.result());
      if (!draft.result().rebuildReasons().isEmpty()) {
        wiring
            .events()
            .warn(
                module
                    + " needs a rebuild, since "
                    + String.join(" and ", draft.result().rebuildReasons())
                    + ": ladle install --rebuild "
                    + module);
      }
    } catch (Failure failure) {
      wiring
          .console()
          .error(failure.withDetails(List.of("the module of " + module + " was left as it is")));
      summary.failed().add(new Refusal(module, failure.getMessage()));
      exitCode = Math.max(exitCode, failure.kind().exitCode());
    }
  }

  private void print(List<ModuleName> named) {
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
    if (summary.written() && (changed > 0 || named.size() <= MOST_TO_LOAD)) {
      List<Receipt> toLoad =
          done.stream()
              .filter(receipt -> named.size() <= MOST_TO_LOAD && named.contains(receipt.module()))
              .toList();
      wiring.modules().howToLoad(toLoad).forEach(line -> lines.add("  " + line));
    }
    wiring.console().line(String.join("\n", lines));
  }
}
