package ladle.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.app.Stack;
import ladle.app.SyncRun;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Plan;
import ladle.model.Units;
import ladle.schedule.slurm.Batch;
import org.jspecify.annotations.Nullable;

/** Shows what a sync would do, and what it did. */
final class SyncOutput {
  private record Change(String action, ModuleName module, List<String> reasons) {}

  private record JsonTarget(
      String target,
      List<Change> changes,
      List<ModuleName> unwanted,
      List<Outcome> builds,
      List<ModuleName> removed,
      @Nullable Integer batch) {}

  private record Answer(
      boolean success,
      boolean dryRun,
      String lock,
      boolean lockChanged,
      List<JsonTarget> targets) {}

  private final Console console;
  private final Stack stack;
  private final List<String> typed;

  SyncOutput(Console console, Stack stack, List<String> typed) {
    this.typed = typed;
    this.console = console;
    this.stack = stack;
  }

  void lockWritten(boolean changed) {
    if (console.isJson()) {
      console.json(answer(List.of(), false, changed, false));
    } else {
      console.line(changed ? "wrote " + stack.lockFile() : stack.lockFile() + " is up to date");
    }
  }

  void preview(List<SyncRun.Target> targets, boolean prune) {
    boolean lockChanges = !stack.lockChanges().isEmpty();
    for (SyncRun.Target target : targets) {
      for (Plan.Node node : target.changes.plan().toBuild()) {
        node.obstacles()
            .forEach(why -> console.events().warn(node.module() + " cannot be built: " + why));
      }
    }
    if (console.isJson()) {
      console.json(answer(targets, true, lockChanges, prune));
      return;
    }
    for (SyncRun.Target target : targets) {
      List<List<String>> rows = new ArrayList<>();
      for (Change change : changes(target, prune)) {
        rows.add(
            List.of(
                change.action(), change.module().toString(), String.join("; ", change.reasons())));
      }
      if (targets.size() > 1) {
        console.line("Target " + target.name + ":");
      }
      console.table(rows.isEmpty() ? List.of(List.of("nothing to do")) : rows);
      if (!prune) {
        hintAtPruning(target, "");
      }
    }
    if (lockChanges) {
      console.line(stack.lockFile() + " would be written");
    }
  }

  /** Asked before the builds, which nobody watches to their end. */
  boolean mayPrune(List<SyncRun.Target> targets, boolean yes) {
    List<String> lines = new ArrayList<>();
    for (SyncRun.Target target : targets) {
      target.changes.unwanted().forEach(module -> lines.add("  " + module + in(target, targets)));
    }
    if (lines.isEmpty()) {
      return true;
    }
    console.events().notice("No longer needed:\n" + String.join("\n", lines));
    boolean agreed =
        yes || console.confirm("Remove " + Units.count(lines.size(), "installation") + "?");
    if (!agreed) {
      console.events().warn("nothing will be removed; a script gives --yes");
    }
    return agreed;
  }

  void announce(List<SyncRun.Target> targets) {
    for (SyncRun.Target target : targets) {
      for (Change change : changes(target, false)) {
        if (!change.action().equals("install")) {
          console
              .events()
              .notice(
                  change.action()
                      + " "
                      + change.module()
                      + in(target, targets)
                      + ": "
                      + String.join("; ", change.reasons()));
        }
      }
    }
  }

  void print(List<SyncRun.Target> targets, boolean lockChanged, boolean waited) {
    for (SyncRun.Target target : targets) {
      String flags = stack.placeFlags(target.name);
      target.outcomes.stream()
          .filter(outcome -> outcome.status() == Outcome.Status.FAIL)
          .forEach(
              outcome ->
                  console.error(
                      Outcomes.failure(
                          outcome,
                          flags,
                          Optional.ofNullable(outcome.log())
                              .map(log -> Outcomes.resumeCommand("sync", typed)))));
      Batch batch = target.batch();
      if (batch != null && !waited) {
        console
            .events()
            .notice("follow " + target.name + ": ladle jobs --wait " + batch.number() + flags);
      }
    }
    if (console.isJson()) {
      console.json(answer(targets, false, lockChanged, false));
      return;
    }
    console.table(byTarget(targets, waited));
    targets.forEach(target -> hintAtPruning(target, in(target, targets)));
    if (lockChanged) {
      console.line("wrote " + stack.lockFile());
    }
  }

  /** A row for each package that any target changed. */
  private static List<List<String>> byTarget(List<SyncRun.Target> targets, boolean waited) {
    Map<ModuleName, Map<String, String>> cells = new LinkedHashMap<>();
    for (SyncRun.Target target : targets) {
      for (Change change : changes(target, true)) {
        cell(target, change, waited)
            .ifPresent(
                cell ->
                    cells
                        .computeIfAbsent(change.module(), first -> new LinkedHashMap<>())
                        .put(target.name, cell));
      }
    }
    if (cells.isEmpty()) {
      return targets.stream().allMatch(SyncRun.Target::succeeded)
          ? List.of(List.of("nothing to do"))
          : List.of();
    }
    List<List<String>> rows = new ArrayList<>();
    if (targets.size() > 1) {
      rows.add(
          Stream.concat(Stream.of("PACKAGE"), targets.stream().map(target -> target.name))
              .toList());
    }
    cells.forEach(
        (module, row) ->
            rows.add(
                Stream.concat(
                        Stream.of(module.toString()),
                        targets.stream().map(target -> row.getOrDefault(target.name, "-")))
                    .toList()));
    return rows;
  }

  private static Optional<String> cell(SyncRun.Target target, Change change, boolean waited) {
    return switch (change.action()) {
      case "remove" ->
          Optional.of("removed").filter(word -> target.removed.contains(change.module()));
      case "module" -> Optional.of(target.isPrepared() ? "module written" : "not done");
      default ->
          Optional.of(
              target.outcomes.stream()
                  .filter(outcome -> outcome.module().equals(change.module()))
                  .findFirst()
                  .map(outcome -> wordFor(outcome, change))
                  .orElse(target.batch() != null && !waited ? "submitted" : "not built"));
    };
  }

  private static String wordFor(Outcome outcome, Change change) {
    return switch (outcome.status()) {
      case SUCCESS, ALREADY_INSTALLED ->
          change.action().equals("rebuild") ? "rebuilt" : "installed";
      case FAIL -> "FAILED" + (outcome.failedStep() == null ? "" : " in " + outcome.failedStep());
      case SKIPPED -> "skipped";
    };
  }

  private void hintAtPruning(SyncRun.Target target, String where) {
    int left = target.changes.unwanted().size() - target.removed.size();
    if (left > 0) {
      console.line("--prune would remove " + Units.count(left, "installation") + where);
    }
  }

  private static String in(SyncRun.Target target, List<SyncRun.Target> all) {
    return all.size() > 1 ? " in " + target.name : "";
  }

  private static List<Change> changes(SyncRun.Target target, boolean prune) {
    List<Change> changes = new ArrayList<>();
    for (Plan.Node node : target.changes.plan().toBuild()) {
      String action = node.state() == Plan.State.REBUILD ? "rebuild" : "install";
      List<String> reasons =
          new ArrayList<>(target.changes.drift().reasons().getOrDefault(node.module(), List.of()));
      Optional.ofNullable(node.binary())
          .ifPresent(binary -> reasons.add("a binary from " + binary.place() + " fits"));
      changes.add(new Change(action, node.module(), reasons));
    }
    target
        .changes
        .regenerate()
        .forEach(
            module ->
                changes.add(new Change("module", module, List.of("its module file changes"))));
    if (prune) {
      target
          .changes
          .unwanted()
          .forEach(
              module ->
                  changes.add(
                      new Change("remove", module, List.of("nothing needs it any longer"))));
    }
    return changes;
  }

  private Answer answer(
      List<SyncRun.Target> targets, boolean dryRun, boolean lockChanged, boolean prune) {
    return new Answer(
        targets.stream().allMatch(SyncRun.Target::succeeded),
        dryRun,
        stack.lockFile().toString(),
        lockChanged,
        targets.stream()
            .map(
                target ->
                    new JsonTarget(
                        target.name,
                        changes(target, prune),
                        target.changes.unwanted(),
                        target.outcomes,
                        target.removed,
                        Optional.ofNullable(target.batch()).map(Batch::number).orElse(null)))
            .toList());
  }
}
