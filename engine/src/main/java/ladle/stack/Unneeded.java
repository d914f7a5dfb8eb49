package ladle.stack;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ladle.build.Checkpoint;
import ladle.model.Dependency;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.store.Claims;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Finds the build tools and dependencies that nobody asked for, and on which nothing runs. */
@Internal
public final class Unneeded {
  private final Installations installations;
  private final ForeignModules foreign;

  public Unneeded(Installations installations, ForeignModules foreign) {
    this.installations = installations;
    this.foreign = foreign;
  }

  /** The stacks that lack something which they ask for, and whose next sync goes on from here. */
  public static List<Claims.Claim> unfinishedSyncs(Store store) {
    return new Claims(store).all().stream().filter(claim -> isUnfinished(claim, store)).toList();
  }

  /** A rebuild that failed has left its module installed, and a build to go on with. */
  private static boolean isUnfinished(Claims.Claim claim, Store store) {
    return claim.begun().keySet().stream()
        .map(ModuleName::parse)
        .anyMatch(
            module ->
                (claim.asked().contains(module) && !store.layers().isInstalled(module))
                    || Checkpoint.of(store.layout(), module).isPresent());
  }

  /** Each comes before those that it needs. What {@code stays} keeps its dependencies too. */
  public List<ModuleName> apartFrom(Predicate<Receipt> stays) {
    List<ModuleName> wanted = new ArrayList<>(installations.askedByStacks());
    List<ModuleName> others = new ArrayList<>();
    for (Receipt receipt : installations.all()) {
      ModuleName module = receipt.module();
      (installations.isRequested(receipt) || stays.test(receipt) ? wanted : others).add(module);
    }
    wanted.addAll(unsafeToRemove(others));
    Set<ModuleName> needed =
        new HashSet<>(installations.inOrder(wanted, Set.of(Dependency.Role.RUN)));
    others.removeAll(needed);
    List<ModuleName> order = installations.withUsers(others);
    Collections.reverse(order);
    return order;
  }

  /** Those that are not wholly Ladle's or this user's, or that something unseen may load. */
  Set<ModuleName> unsafeToRemove(List<ModuleName> modules) {
    Set<ModuleName> unsafe = new HashSet<>();
    for (ModuleName module : modules) {
      if (installations.readable(module).filter(Receipt::adopted).isPresent()
          || installations.layers().barrier(module).isPresent()
          || !installations.possibleUsersOf(module).isEmpty()) {
        unsafe.add(module);
      }
    }
    foreign
        .usersOf(modules)
        .forEach((module, files) -> unsafe.addAll(files.isEmpty() ? List.of() : List.of(module)));
    return unsafe;
  }
}
