package ladle.store;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import ladle.model.Borrowed;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;

/**
 * Where a module is installed: in the own tree, else in the first base that has it. It only reads.
 */
@Internal
public final class Layers {
  /** What has become of something that a build took from a base, as a sentence. */
  @Internal
  public record Change(Borrowed borrowed, String what) {}

  private final Tree own;
  private final List<Tree> bases;
  private final List<Failure> unusable;
  private final Function<Receipt, Optional<Failure>> ownFault;

  Layers(Tree own, Bases bases, Function<Receipt, Optional<Failure>> ownFault) {
    this.own = own;
    this.bases = List.copyOf(bases.found());
    this.unusable = List.copyOf(bases.unusable());
    this.ownFault = ownFault;
  }

  /** In the order in which they are searched. */
  public List<Tree> bases() {
    return bases;
  }

  /** True also once they have been taken out of the file that remembers them. */
  public boolean everHadBases() {
    return !bases.isEmpty() || Trees.exists(own.state().bases());
  }

  /** Whether a base's prefix is the nearest one above the path, by whatever links it is named. */
  public boolean isBasesFolder(Path path) {
    for (Path above = path; above != null && !bases.isEmpty(); above = above.getParent()) {
      Path folder = above;
      if (Trees.isSamePlace(own.place(), folder)) {
        return false;
      } else if (bases.stream().anyMatch(base -> Trees.isSamePlace(base.place(), folder))) {
        return true;
      }
    }
    return false;
  }

  public boolean hasAllBases() {
    return unusable.isEmpty();
  }

  /** Without one of its bases, a plan would build again all that the base has. */
  public void requireAllBases() {
    if (!hasAllBases()) {
      throw unusable.get(0);
    }
  }

  /** The tree that has the module, or else the own one, which would get it. */
  public Tree treeOf(ModuleName module) {
    return bases.isEmpty() || own.isInstalled(module) ? own : firstBaseWith(module).orElse(own);
  }

  /** Whether or not the own tree has a copy that hides it. */
  public Optional<Tree> firstBaseWith(ModuleName module) {
    return bases.stream().filter(base -> base.isInstalled(module)).findFirst();
  }

  /** For showing; absent unless the module comes from a base. */
  public Optional<String> baseOf(ModuleName module) {
    return Optional.of(treeOf(module)).filter(Tree::isBase).map(tree -> tree.place().toString());
  }

  public boolean isInBase(ModuleName module) {
    return treeOf(module).isBase();
  }

  public boolean isInstalled(ModuleName module) {
    return treeOf(module).isInstalled(module);
  }

  /** Sorted by name and version. */
  public List<ModuleName> installed() {
    return Stream.concat(Stream.of(own), bases.stream())
        .flatMap(tree -> tree.installed().stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Throws a {@link Failure} if the receipt is damaged, or not for this user to read. */
  public Optional<Receipt> receipt(ModuleName module) {
    return treeOf(module).receipt(module);
  }

  /** Present if it is restricted to a group that this user is not in. */
  public Optional<Failure> barrier(ModuleName module) {
    return treeOf(module).barrier(module);
  }

  public Optional<String> groupOf(ModuleName module) {
    return treeOf(module).groupOf(module);
  }

  /** Why an installation cannot be relied on. */
  public Optional<Failure> fault(Receipt receipt) {
    Tree tree = treeOf(receipt.module());
    return tree.isBase() ? tree.faultAsBase(receipt) : ownFault.apply(receipt);
  }

  /** These installations, and all that they load. One whose receipt cannot be read is left out. */
  public List<Receipt> loadedBy(Collection<ModuleName> modules) {
    List<Receipt> receipts = new ArrayList<>();
    Set<ModuleName> seen = new HashSet<>();
    Deque<ModuleName> pending = new ArrayDeque<>(modules);
    while (!pending.isEmpty()) {
      ModuleName module = pending.pop();
      Optional<Receipt> receipt = seen.add(module) ? readable(module) : Optional.empty();
      receipt.ifPresent(receipts::add);
      receipt.ifPresent(found -> pending.addAll(needsOf(found.build(), true)));
    }
    return receipts;
  }

  /** What the build takes from bases at this moment. Throws if any of it cannot be relied on. */
  public List<Borrowed> borrowedBy(PlannedBuild build) {
    if (bases.isEmpty()) {
      return List.of();
    }
    Set<ModuleName> toRun = new HashSet<>();
    loadedBy(needsOf(build, true)).forEach(receipt -> toRun.add(receipt.module()));
    List<Borrowed> borrowed = new ArrayList<>();
    for (Receipt receipt : loadedBy(needsOf(build, false))) {
      ModuleName module = receipt.module();
      Tree tree = treeOf(module);
      if (tree.isBase()) {
        Optional<Failure> fault = tree.faultAsBase(receipt);
        if (fault.isPresent()) {
          throw fault.get();
        }
        borrowed.add(
            new Borrowed(
                module, tree.place().toString(), receipt.buildId(), toRun.contains(module)));
      }
    }
    return borrowed;
  }

  public List<Change> changesIn(List<Borrowed> borrowed) {
    return borrowed.stream()
        .flatMap(each -> changeIn(each).stream().map(what -> new Change(each, what)))
        .toList();
  }

  private Optional<String> changeIn(Borrowed then) {
    ModuleName module = then.module();
    Path place = Path.of(then.base());
    Tree tree = treeOf(module);
    Optional<Receipt> now;
    try {
      now = tree.receipt(module);
    } catch (Failure unreadable) {
      return Optional.of(unreadable.what());
    }
    if (now.isEmpty()) {
      boolean inUse = bases.stream().anyMatch(base -> Trees.isSamePlace(base.place(), place));
      String what = inUse ? " was removed from the base " : " is out of reach, with the base ";
      return Optional.of(module + what + place).filter(gone -> then.neededToRun());
    }
    if (now.get().buildId().equals(then.buildId())) {
      return fault(now.get()).filter(fault -> then.neededToRun()).map(Failure::what);
    }
    return Optional.of(
        Trees.isSamePlace(tree.place(), place)
            ? module + " was rebuilt in the base " + place
            : module + " now comes from " + tree.place() + ", not from the base " + place);
  }

  /** Absent also if it is damaged, which is told by whoever needs more of it than a name. */
  public Optional<Receipt> readable(ModuleName module) {
    try {
      return receipt(module);
    } catch (Failure toldByWhoeverNeedsIt) {
      return Optional.empty();
    }
  }

  private static List<ModuleName> needsOf(PlannedBuild build, boolean onlyToRun) {
    return build.modules().stream()
        .filter(need -> !onlyToRun || need.role() == Dependency.Role.RUN)
        .map(Dependency.OnModule::module)
        .toList();
  }
}
