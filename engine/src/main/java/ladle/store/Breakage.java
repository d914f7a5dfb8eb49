package ladle.store;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import ladle.host.LibraryChanges;
import ladle.host.LibraryChanges.Loss;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;

/** Finds the installations that another build of one of their dependencies would break. */
final class Breakage {
  private static final int SYMBOLS_SHOWN = 3;

  private final Store store;
  private final ModuleName module;

  Breakage(Store store, ModuleName module) {
    this.store = store;
    this.module = module;
  }

  /** A line for each. */
  Map<ModuleName, String> between(Path before, Path after) {
    Map<ModuleName, String> lines = new TreeMap<>();
    if (Trees.exists(before)) {
      LibraryChanges changes = new LibraryChanges(store.layout().prefixOf(module), before, after);
      if (changes.losesAnything()) {
        users()
            .forEach(
                (user, prefix) ->
                    describe(user, prefix, changes).ifPresent(line -> lines.put(user, line)));
      }
    }
    return lines;
  }

  /** {@code build} is as in "the new". */
  Failure failure(String build, List<String> lines) {
    return Failure.work(build + " build of " + module + " lacks what installed dependents need")
        .withDetails(lines);
  }

  private Optional<String> describe(ModuleName user, Path prefix, LibraryChanges changes) {
    Optional<Failure> barrier = store.layers().barrier(user);
    if (barrier.isPresent()) {
      store
          .events()
          .warn(barrier.get().what() + ", so its needs of " + module + " are not checked");
      return Optional.empty();
    }
    List<Loss> losses = changes.lossesOf(prefix);
    long binaries = losses.stream().map(Loss::binary).distinct().count();
    return losses.stream()
        .findFirst()
        .map(
            loss ->
                user
                    + ": "
                    + loss.binary()
                    + " needs "
                    + (loss.symbols().isEmpty() ? "" : some(loss.symbols()) + " from ")
                    + loss.library()
                    + (binaries > 1 ? " (" + binaries + " of its binaries break)" : ""));
  }

  private static String some(List<String> symbols) {
    int hidden = symbols.size() - SYMBOLS_SHOWN;
    return hidden > 0
        ? String.join(", ", symbols.subList(0, SYMBOLS_SHOWN)) + " and " + hidden + " more"
        : String.join(", ", symbols);
  }

  /** With their prefixes. A binary may link what its recipe only loads through another. */
  private Map<ModuleName, Path> users() {
    record Use(ModuleName user, Path prefix) {}
    Map<String, List<Use>> uses = new HashMap<>();
    for (ModuleName other : store.installed()) {
      for (Receipt receipt : store.layers().readable(other).stream().toList()) {
        Use use = new Use(other, Path.of(receipt.prefix()));
        receipt.dependencies().stream()
            .filter(used -> used.role() == Dependency.Role.RUN)
            .forEach(
                used -> uses.computeIfAbsent(used.module(), name -> new ArrayList<>()).add(use));
      }
    }
    Map<ModuleName, Path> users = new TreeMap<>();
    Deque<ModuleName> pending = new ArrayDeque<>(List.of(module));
    while (!pending.isEmpty()) {
      for (Use use : uses.getOrDefault(pending.pop().toString(), List.of())) {
        if (users.put(use.user(), use.prefix()) == null) {
          pending.add(use.user());
        }
      }
    }
    return users;
  }
}
