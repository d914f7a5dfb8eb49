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
import ladle.model.Receipt;
import ladle.stack.Contents;
import ladle.stack.Installations;
import ladle.stack.Linking;
import ladle.store.ForeignModules;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** Finds what needs an installation, holds an extension or links a library. */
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

  /** {@code module} holds the package, as an extension or as another of its parts. */
  @Internal
  public record Inside(
      String name, String version, boolean extension, ModuleName module, List<Need> neededBy) {}

  @Internal
  public record Answers(
      List<Answer> modules, List<Inside> extensions, List<Linking.Copy> libraries) {}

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

  /** All that the word may mean. That nothing links a library is an answer too. */
  public Answers run(String word) {
    List<Answer> modules = modules(word);
    if (modules.isEmpty() && Linking.namesALibrary(word)) {
      return new Answers(modules, List.of(), new Linking(installations, events).copiesOf(word));
    }
    List<Inside> extensions = extensions(word, modules.stream().map(Answer::module).toList());
    if (modules.isEmpty() && extensions.isEmpty()) {
      throw installed.notInstalled(word);
    }
    return new Answers(modules, extensions, List.of());
  }

  private List<Inside> extensions(String word, List<String> told) {
    List<Inside> found = new ArrayList<>();
    for (Receipt receipt : installations.withBases()) {
      ModuleName module = receipt.module();
      for (Contents.Part part : Contents.of(receipt.recipe())) {
        // A bundle may have the name of one of its extensions, and is then told of as a module.
        if (part.isCalled(word) && !told.contains(module.toString())) {
          found.add(
              new Inside(
                  part.name(),
                  part.version(),
                  part.isExtension(),
                  module,
                  needs(module.toString())));
        }
      }
    }
    return found;
  }

  /** The spec may also name another tool's module that installations use. */
  private List<Answer> modules(String spec) {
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
    return installations.readable(module).map(installations::isRequested).orElse(false);
  }
}
