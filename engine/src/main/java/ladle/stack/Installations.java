package ladle.stack;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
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
import java.util.regex.Pattern;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.TextFiles;
import ladle.model.UsedDependency;
import ladle.store.Claims;
import ladle.store.KeptBuild;
import ladle.store.Layers;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** What is installed and what needs what. Each receipt is read once, when it is first needed. */
public final class Installations {
  /** An installation that needs another. */
  public record Dependent(ModuleName module, Dependency.Role role) {}

  private static final int LARGEST_MODULE = 1 << 20;

  private final Store store;
  private final Events events;
  private final Map<ModuleName, Optional<Receipt>> receipts = new ConcurrentHashMap<>();
  private @Nullable Map<String, List<Dependent>> dependents;
  private @Nullable Map<String, List<Dependent>> inBases;
  private @Nullable List<ModuleName> unreadable;
  private @Nullable Set<ModuleName> askedByStacks;

  public Installations(Store store, Events events) {
    this.store = store;
    this.events = events;
  }

  /**
   * Every installation of the own tree whose receipt can be read, by name; the others get a
   * warning.
   */
  public List<Receipt> all() {
    return store.installed().stream().map(this::readable).flatMap(Optional::stream).toList();
  }

  /** The same, with those of the bases. */
  @Internal
  public List<Receipt> withBases() {
    return layers().installed().stream().map(this::readable).flatMap(Optional::stream).toList();
  }

  /** Absent if it is not installed, and, with a warning, if its receipt is damaged. */
  public Optional<Receipt> readable(ModuleName module) {
    return receipts.computeIfAbsent(
        module,
        name -> {
          try {
            return store.layers().receipt(name);
          } catch (Failure damaged) {
            events.warn(damaged.getMessage());
            return Optional.empty();
          }
        });
  }

  /** Throws a {@link Failure} if it is not installed, or its receipt is damaged. */
  public Receipt require(ModuleName module) {
    return find(module).orElseThrow(() -> Failure.work(module + " is not installed"));
  }

  /** Throws a {@link Failure} if its receipt is damaged. */
  Optional<Receipt> find(ModuleName module) {
    return receipts.getOrDefault(module, Optional.empty()).or(() -> readAgain(module));
  }

  /** As it is now, since another command may have changed it. Throws if it is damaged. */
  @Internal
  public Optional<Receipt> readAgain(ModuleName module) {
    // A damaged one is remembered as absent, so that nothing warns of it a second time.
    receipts.put(module, Optional.empty());
    Optional<Receipt> receipt = store.layers().receipt(module);
    receipts.put(module, receipt);
    return receipt;
  }

  /** None, with a warning, if their index is damaged. */
  @Internal
  public List<KeptBuild> keptBuilds(ModuleName module) {
    try {
      return store.rollbacks().of(module);
    } catch (Failure damaged) {
      events.warn(damaged.getMessage());
      return List.of();
    }
  }

  void readAhead(List<ModuleName> modules) {
    modules.parallelStream().forEach(this::readable);
  }

  /** Whether a user or a stack file named it. A stack's damaged record gets a warning. */
  @Internal
  public boolean isRequested(Receipt receipt) {
    if (askedByStacks == null) {
      try {
        askedByStacks = askedByStacks();
      } catch (Failure damaged) {
        events.warn(damaged.getMessage());
        askedByStacks = Set.of();
      }
    }
    return askedByStacks.contains(receipt.module()) || store.isRequested(receipt);
  }

  /** Throws if a stack's record is damaged. */
  Set<ModuleName> askedByStacks() {
    Set<ModuleName> asked = new HashSet<>();
    new Claims(store).all().forEach(claim -> asked.addAll(claim.asked()));
    return asked;
  }

  Layers layers() {
    return store.layers();
  }

  Optional<Failure> fault(Receipt receipt) {
    return store.fault(receipt);
  }

  /** Whether it is restricted to others, in which case the user is told what is left undone. */
  boolean isOnlyOutlined(ModuleName module) {
    Optional<Failure> barrier = store.layers().barrier(module);
    barrier.ifPresent(why -> events.notice(why.what() + ", so it is not compared with its recipe"));
    return barrier.isPresent();
  }

  boolean isDamaged(ModuleName module) {
    return readable(module).isEmpty() && store.isInstalled(module);
  }

  /** Those with damaged or lost receipts, less those whose modules show no need of this one. */
  @Internal
  public List<ModuleName> possibleUsersOf(ModuleName module) {
    if (unreadable == null) {
      unreadable = new ArrayList<>(store.withoutReceipt());
      store.installed().stream().filter(this::isDamaged).forEach(unreadable::add);
    }
    return unreadable.stream()
        .filter(other -> !other.equals(module) && mayLoad(other, module))
        .toList();
  }

  private boolean mayLoad(ModuleName user, ModuleName module) {
    // In a hierarchy, the version is spelled in another way, and a compiler is only in the path.
    Pattern name = Pattern.compile("(?<![\\w+-])" + Pattern.quote(module.name() + "/"));
    try {
      List<Path> files = store.moduleFilesOf(user);
      return files.isEmpty()
          || files.stream()
              .anyMatch(file -> name.matcher(file + TextFiles.read(file, LARGEST_MODULE)).find());
    } catch (Failure unreadable) {
      return true;
    }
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

  /** Ladle's own modules that a build used. */
  private static List<ModuleName> dependenciesOf(Receipt receipt, Set<Dependency.Role> roles) {
    return receipt.dependencies().stream()
        .filter(used -> used.origin() == UsedDependency.Origin.LADLE && roles.contains(used.role()))
        .map(used -> ModuleName.parse(used.module()))
        .toList();
  }

  /** Those that need {@code module} directly, which may be a foreign or an external one. */
  public List<Dependent> dependentsOf(String module) {
    if (dependents == null) {
      dependents = byNeed(all());
    }
    return dependents.getOrDefault(module, List.of());
  }

  /** The same among the bases' installations, which never need one of the own tree. */
  @Internal
  public List<Dependent> dependentsInBases(String module) {
    if (inBases == null) {
      Layers layers = layers();
      inBases =
          byNeed(
              layers.installed().stream()
                  .filter(layers::isInBase)
                  .flatMap(name -> readable(name).stream())
                  .toList());
      store.installed().stream().map(ModuleName::toString).forEach(inBases::remove);
    }
    return inBases.getOrDefault(module, List.of());
  }

  private static Map<String, List<Dependent>> byNeed(List<Receipt> users) {
    Map<String, List<Dependent>> found = new HashMap<>();
    for (Receipt receipt : users) {
      for (UsedDependency used : receipt.dependencies()) {
        found
            .computeIfAbsent(used.module(), name -> new ArrayList<>())
            .add(new Dependent(receipt.module(), used.role()));
      }
    }
    return found;
  }

  /** Those that would not load or run without {@code module}. */
  public List<ModuleName> usersOf(ModuleName module) {
    return dependentsOf(module.toString()).stream()
        .filter(dependent -> dependent.role() == Dependency.Role.RUN)
        .map(Dependent::module)
        .toList();
  }

  /** These and all that runs on them, each after what it needs. */
  @Internal
  public List<ModuleName> withUsers(List<ModuleName> modules) {
    List<ModuleName> order = deepestFirst(modules, this::usersOf);
    Collections.reverse(order);
    return order;
  }

  /** Throws if it is restricted to a group that this user is not in. */
  @Internal
  public void requireReadable(ModuleName module) {
    Optional<Failure> barrier = store.layers().barrier(module);
    if (barrier.isPresent()) {
      throw barrier.get();
    }
  }

  /** {@code start} and all that {@code next} leads to, each after everything that it leads to. */
  @Internal
  public static List<ModuleName> deepestFirst(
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
    return inOrder(modules, roles).stream().flatMap(module -> readable(module).stream()).toList();
  }

  /** The same by name, with those that are damaged or gone. */
  List<ModuleName> inOrder(Collection<ModuleName> modules, Set<Dependency.Role> roles) {
    return deepestFirst(
        modules,
        module -> readable(module).map(found -> dependenciesOf(found, roles)).orElse(List.of()));
  }
}
