package ladle.stack;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** What is installed and what needs what. Each receipt is read once, when it is first needed. */
public final class Installations {
  /** An installation that needs another. */
  public record Dependent(ModuleName module, Dependency.Role role) {}

  private final Store store;
  private final Events events;
  private final Map<ModuleName, Optional<Receipt>> receipts = new ConcurrentHashMap<>();
  private @Nullable Map<String, List<Dependent>> dependents;

  public Installations(Store store, Events events) {
    this.store = store;
    this.events = events;
  }

  /** Every installation whose receipt can be read, by name; the others get a warning. */
  public List<Receipt> all() {
    return store.installed().stream().map(this::readable).flatMap(Optional::stream).toList();
  }

  /** Absent if it is not installed, and, with a warning, if its receipt is damaged. */
  public Optional<Receipt> readable(ModuleName module) {
    return receipts.computeIfAbsent(
        module,
        name -> {
          try {
            return store.receipt(name);
          } catch (Failure damaged) {
            events.warn(damaged.getMessage());
            return Optional.empty();
          }
        });
  }

  /** Throws a {@link Failure} if it is not installed, or its receipt is damaged. */
  public Receipt require(ModuleName module) {
    // A damaged one is remembered as absent, so that nothing warns of it a second time.
    Optional<Receipt> receipt = receipts.putIfAbsent(module, Optional.empty());
    if (receipt == null || receipt.isEmpty()) {
      receipt = store.receipt(module);
      receipts.put(module, receipt);
    }
    return receipt.orElseThrow(() -> Failure.work(module + " is not installed"));
  }

  /** The foreign and external modules of this name, with or without a version, that builds used. */
  public List<String> othersInUse(String name) {
    return all().stream()
        .flatMap(receipt -> receipt.dependencies().stream())
        .filter(used -> used.origin() != UsedDependency.Origin.LADLE)
        .filter(used -> used.name().equalsIgnoreCase(name) || used.module().equalsIgnoreCase(name))
        .map(UsedDependency::module)
        .distinct()
        .toList();
  }

  /** The installations that a build used, and that are still there. */
  private List<Receipt> dependenciesOf(Receipt receipt, Set<Dependency.Role> roles) {
    return receipt.dependencies().stream()
        .filter(used -> used.origin() == UsedDependency.Origin.LADLE && roles.contains(used.role()))
        .flatMap(used -> readable(ModuleName.parse(used.module())).stream())
        .toList();
  }

  /** Those that need {@code module} directly, which may be a foreign or an external one. */
  public List<Dependent> dependentsOf(String module) {
    if (dependents == null) {
      Map<String, List<Dependent>> found = new HashMap<>();
      for (Receipt receipt : all()) {
        for (UsedDependency used : receipt.dependencies()) {
          found
              .computeIfAbsent(used.module(), name -> new ArrayList<>())
              .add(new Dependent(receipt.module(), used.role()));
        }
      }
      dependents = found;
    }
    return dependents.getOrDefault(module, List.of());
  }

  /** Those that would not load or run without {@code module}. */
  public List<ModuleName> usersOf(ModuleName module) {
    return dependentsOf(module.toString()).stream()
        .filter(dependent -> dependent.role() == Dependency.Role.RUN)
        .map(Dependent::module)
        .toList();
  }

  /** {@code start} and all that {@code next} leads to, each after everything that it leads to. */
  static List<ModuleName> deepestFirst(
      Collection<ModuleName> start, Function<ModuleName, List<ModuleName>> next) {
    record Visit(ModuleName module, Iterator<ModuleName> rest) {}
    List<ModuleName> order = new ArrayList<>();
    Set<ModuleName> seen = new HashSet<>();
    // No recursion: a chain may be thousands long.
    Deque<Visit> path = new ArrayDeque<>();
    for (ModuleName first : start) {
      if (seen.add(first)) {
        path.push(new Visit(first, next.apply(first).iterator()));
      }
      while (!path.isEmpty()) {
        Iterator<ModuleName> rest = path.element().rest();
        if (!rest.hasNext()) {
          order.add(path.pop().module());
          continue;
        }
        ModuleName module = rest.next();
        if (seen.add(module)) {
          path.push(new Visit(module, next.apply(module).iterator()));
        }
      }
    }
    return order;
  }

  /** These installations and all that they need in these roles, each after what it needs. */
  public List<Receipt> withDependencies(
      Collection<ModuleName> modules, Set<Dependency.Role> roles) {
    return deepestFirst(
            modules,
            module ->
                readable(module).stream()
                    .flatMap(receipt -> dependenciesOf(receipt, roles).stream())
                    .map(Receipt::module)
                    .toList())
        .stream()
        .flatMap(module -> readable(module).stream())
        .toList();
  }
}
