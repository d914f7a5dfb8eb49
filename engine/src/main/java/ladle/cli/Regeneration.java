package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Units;
import ladle.modulefile.ModuleWriter;
import ladle.stack.CurrentRecipes;
import ladle.stack.Installations;
import ladle.stack.Regenerator;
import org.jspecify.annotations.Nullable;

/** One run of making modules again, and what it tells the user. */
final class Regeneration {
  /** Past this many, a list of how to load them all would be of no use. */
  private static final int MOST_TO_LOAD = 5;

  private sealed interface Attempt {}

  private record Made(Regenerator.Draft draft, List<Path> pruned, Optional<Failure> fault)
      implements Attempt {}

  private record Removed(ModuleName module) implements Attempt {}

  private record Failed(ModuleName module, Failure failure) implements Attempt {}

  private record Refusal(ModuleName module, String error) {}

  private record Summary(
      boolean written,
      List<Regenerator.Result> modules,
      List<String> pruned,
      List<Refusal> failed) {}

  private final Wiring wiring;
  private final ModuleWriter writer;
  private final Regenerator regenerator;
  private final Installations installations;
  private final boolean prune;
  private final Summary summary;
  private final List<Receipt> done = new ArrayList<>();
  private int exitCode;

  Regeneration(Wiring wiring, @Nullable CurrentRecipes recipes, boolean preview, boolean prune) {
    this.wiring = wiring;
    this.writer = wiring.modules();
    this.regenerator = new Regenerator(wiring.store(), writer, recipes);
    this.installations = new Installations(wiring.store(), wiring.events());
    this.prune = prune;
    this.summary = new Summary(!preview, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** A module that fails does not hold up the others. */
  int run(List<ModuleName> modules) {
    regenerate(modules);
    // A module is of no use in a tree that lacks its dependencies.
    Set<ModuleName> named = Set.copyOf(modules);
    regenerate(
        installations.withDependencies(modules, Set.of(Dependency.Role.RUN)).stream()
            .filter(
                needed -> !named.contains(needed.module()) && !Files.exists(writer.fileOf(needed)))
            .map(Receipt::module)
            .toList());
    boolean interrupted = Thread.interrupted();
    if (summary.written()) {
      writer.withdrawn(summary.pruned().stream().map(Path::of).toList());
      writer.published(done);
    }
    if (interrupted) {
      throw Failure.work("interrupted after " + Units.count(done.size(), "module"));
    }
    if (wiring.console().isJson()) {
      wiring.console().json(summary);
    } else {
      print(named);
    }
    return exitCode;
  }

  private void regenerate(List<ModuleName> modules) {
    Thread caller = Thread.currentThread();
    modules.parallelStream()
        .filter(module -> !caller.isInterrupted())
        .map(this::attempt)
        .toList()
        .forEach(this::note);
  }

  private Attempt attempt(ModuleName module) {
    try {
      Optional<Receipt> receipt = installations.readAgain(module);
      while (receipt.isPresent()) {
        Regenerator.Draft draft = regenerator.draft(receipt.get(), !summary.written());
        if (!summary.written() || writeUnlessOvertaken(draft)) {
          List<Path> pruned = prune ? regenerator.prune(draft, summary.written()) : List.of();
          return new Made(draft, pruned, wiring.store().fault(receipt.get()));
        }
        receipt = installations.readAgain(module);
      }
      return new Removed(module);
    } catch (Failure failure) {
      return new Failed(module, failure);
    }
  }

  /** False if another command has changed the installation, so that the draft is worth nothing. */
  private boolean writeUnlessOvertaken(Regenerator.Draft draft) {
    ModuleName module = draft.receipt().module();
    boolean changes =
        draft.result().tookEdit() || draft.result().status() != Regenerator.Status.UNCHANGED;
    if (changes && wiring.store().awaitChange(module)) {
      return false;
    }
    try {
      regenerator.write(draft);
      return true;
    } catch (Failure failure) {
      Optional<String> now = wiring.store().receipt(module).map(Receipt::buildId);
      if (now.equals(Optional.of(draft.receipt().buildId()))) {
        throw failure;
      }
      return false;
    }
  }

  private void note(Attempt attempt) {
    if (attempt instanceof Made made) {
      Regenerator.Result result = made.draft().result();
      done.add(made.draft().receipt());
      summary.modules().add(result);
      made.fault().ifPresent(fault -> wiring.events().warn(fault.getMessage()));
      made.pruned().forEach(file -> summary.pruned().add(file.toString()));
      if (!result.rebuildReasons().isEmpty()) {
        wiring
            .events()
            .warn(
                result.module()
                    + " needs a rebuild, since "
                    + String.join(" and ", result.rebuildReasons())
                    + ": ladle install --rebuild "
                    + result.module());
      }
    } else if (attempt instanceof Removed removed) {
      wiring.events().notice(removed.module() + " was uninstalled meanwhile");
    } else if (attempt instanceof Failed failed) {
      Failure failure = failed.failure();
      wiring
          .console()
          .error(
              failure.withDetails(
                  List.of("the module of " + failed.module() + " was left as it is")));
      summary.failed().add(new Refusal(failed.module(), failure.getMessage()));
      exitCode = Math.max(exitCode, failure.kind().exitCode());
    }
  }

  private void print(Set<ModuleName> named) {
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
      writer.howToLoad(toLoad).forEach(line -> lines.add("  " + line));
    }
    wiring.console().line(String.join("\n", lines));
  }
}
