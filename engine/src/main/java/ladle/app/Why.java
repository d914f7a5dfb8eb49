package ladle.app;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.stack.Installations;
import ladle.store.ForeignModules;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** Finds what needs an installation. */
@Internal
public final class Why {
  /** {@code module} needs {@code needs}, which is the subject itself at depth 1. */
  @Internal
  public record Need(
      ModuleName module,
      String needs,
      int depth,
      boolean buildOnly,
      boolean explicit,
      @Nullable String base) {}

  @Internal
  public record Answer(
      String module,
      boolean explicit,
      List<Need> neededBy,
      List<String> foreignModules,
      List<ModuleName> perhapsNeededBy,
      @Nullable String base) {}

  private final Store store;
  private final InstalledSpecs installed;
  private final Installations installations;
  private final ForeignModules foreign;
  private final Events events;

  public Why(
      Store store,
      InstalledSpecs installed,
      Installations installations,
      ForeignModules foreign,
      Events events) {
    this.store = store;
    this.installed = installed;
    this.installations = installations;
    this.foreign = foreign;
    this.events = events;
  }

  /** The spec may also name another tool's module that installations use. */
  public List<Answer> run(String spec) {
    List<ModuleName> own = installed.withBases().find(spec);
    Map<ModuleName, Set<Path>> foreignUsers = foreign.usersOf(own);
    List<Answer> answers = new ArrayList<>();
    for (ModuleName module : own) {
      answers.add(
          new Answer(
              module.toString(),
              isExplicit(module),
              needs(module.toString()),
              foreignUsers.getOrDefault(module, Set.of()).stream().map(Path::toString).toList(),
              installations.possibleUsersOf(module),
              baseOf(module)));
      installations
          .readable(module)
          .flatMap(store.layers()::fault)
          .ifPresent(fault -> events.warn(fault.getMessage()));
    }
    for (String other : installations.othersInUse(spec)) {
      answers.add(new Answer(other, false, needs(other), List.of(), List.of(), null));
    }
    if (answers.isEmpty()) {
      throw installed.notInstalled(spec);
    }
    return answers;
  }

  /** A tree in reading order; what needs a module is shown under its first mention only. */
  private List<Need> needs(String subject) {
    List<Need> needs = new ArrayList<>();
    Set<ModuleName> expanded = new HashSet<>();
    Deque<Need> pending = new ArrayDeque<>(direct(subject, 1));
    while (!pending.isEmpty()) {
      Need need = pending.pop();
      needs.add(need);
      if (expanded.add(need.module())) {
        direct(need.module().toString(), need.depth() + 1)
            .descendingIterator()
            .forEachRemaining(pending::push);
      }
    }
    return needs;
  }

  private Deque<Need> direct(String module, int depth) {
    return Stream.concat(
            installations.dependentsOf(module).stream(),
            installations.dependentsInBases(module).stream())
        .map(
            user ->
                new Need(
                    user.module(),
                    module,
                    depth,
                    user.role() == Dependency.Role.BUILD,
                    isExplicit(user.module()),
                    baseOf(user.module())))
        .collect(Collectors.toCollection(ArrayDeque::new));
  }

  private @Nullable String baseOf(ModuleName module) {
    return store.layers().baseOf(module).orElse(null);
  }

  private boolean isExplicit(ModuleName module) {
    return installations.readable(module).map(receipt -> receipt.build().explicit()).orElse(false);
  }
}
