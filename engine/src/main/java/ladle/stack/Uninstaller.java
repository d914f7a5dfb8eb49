package ladle.stack;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.modulefile.ModuleWriter;
import ladle.store.ForeignModules;
import ladle.store.Store;

/** Removes installations, and never one that something else still needs. */
public final class Uninstaller {
  /**
   * One installation to remove; adopted software is {@code kept}, since Ladle did not install it.
   */
  public record Removal(ModuleName module, String prefix, boolean kept, List<String> moduleFiles) {}

  private final Store store;
  private final Installations installations;
  private final ForeignModules foreign;
  private final ModuleWriter writer;

  public Uninstaller(
      Store store, Installations installations, ForeignModules foreign, ModuleWriter writer) {
    this.store = store;
    this.installations = installations;
    this.foreign = foreign;
    this.writer = writer;
  }

  /**
   * What would go, each before those that it needs.
   *
   * @param despiteForeign whether modules that others wrote, and installations whose receipts are
   *     damaged, may be left without a dependency
   */
  public List<Removal> plan(
      List<ModuleName> modules, boolean withDependents, boolean despiteForeign) {
    List<ModuleName> order = Installations.deepestFirst(modules, installations::usersOf);
    if (!withDependents && !Set.copyOf(modules).containsAll(order)) {
      throw stillNeeded(modules, order);
    }
    if (!despiteForeign) {
      requireNoUserInDoubt(order);
      requireNoForeignUser(order);
    }
    return order.stream().map(this::removalOf).toList();
  }

  public void remove(List<Removal> removals, Consumer<Removal> done) {
    List<Path> withdrawn = new ArrayList<>();
    Set<ModuleName> known = new HashSet<>();
    installations.all().forEach(receipt -> known.add(receipt.module()));
    try {
      for (Removal removal : removals) {
        store.uninstall(removal.module(), () -> requireNoNewUser(removal.module(), known));
        removal.moduleFiles().forEach(file -> withdrawn.add(Path.of(file)));
        done.accept(removal);
      }
    } finally {
      writer.withdrawn(withdrawn);
    }
  }

  /**
   * Returns false if something that is still installed runs on it. The caller keeps installs out,
   * and gives the module files that this adds to {@code files} to {@link #withdrawn}.
   */
  @Internal
  public boolean removeIfUnused(ModuleName module, List<Path> files) {
    if (installations.usersOf(module).stream().anyMatch(store::isInstalled)) {
      return false;
    }
    List<Path> its = store.moduleFilesOf(module);
    store.uninstall(module);
    files.addAll(its);
    return true;
  }

  @Internal
  public void withdrawn(List<Path> files) {
    writer.withdrawn(files);
  }

  private Removal removalOf(ModuleName module) {
    Optional<Receipt> receipt = installations.readable(module);
    return new Removal(
        module,
        receipt.map(Receipt::folder).orElse(store.layout().prefixOf(module)).toString(),
        receipt.map(Receipt::adopted).orElse(false),
        store.moduleFilesOf(module).stream().map(Path::toString).toList());
  }

  private Failure stillNeeded(List<ModuleName> modules, List<ModuleName> order) {
    List<String> details = new ArrayList<>();
    for (ModuleName module : order) {
      installations.usersOf(module).stream()
          .filter(user -> !modules.contains(user))
          .forEach(user -> details.add(user + " needs " + module));
    }
    Collections.reverse(details);
    String names =
        modules.stream()
            .filter(module -> !modules.containsAll(installations.usersOf(module)))
            .map(ModuleName::toString)
            .collect(Collectors.joining(", "));
    return Failure.work("other installations depend on " + names)
        .withDetails(details)
        .withFix("remove those first, or all of them together with --dependents");
  }

  private void requireNoUserInDoubt(List<ModuleName> modules) {
    List<String> details = new ArrayList<>();
    for (ModuleName module : modules) {
      installations.possibleUsersOf(module).stream()
          .filter(user -> !modules.contains(user))
          .forEach(user -> details.add(user + " may need " + module));
    }
    if (!details.isEmpty()) {
      throw Failure.work("installations with damaged receipts may depend on what would be removed")
          .withDetails(details)
          .withFix("rebuild or remove those first, or leave them broken with --force");
    }
  }

  private void requireNoForeignUser(List<ModuleName> modules) {
    List<String> details = new ArrayList<>();
    foreign
        .usersOf(modules)
        .forEach((module, files) -> files.forEach(file -> details.add(file + " loads " + module)));
    if (!details.isEmpty()) {
      throw Failure.work("modules that Ladle did not write depend on what would be removed")
          .withDetails(details)
          .withFix("remove those first, or leave them broken with --force");
    }
  }

  /** A build that held the lock while this command waited may have added a dependent. */
  private void requireNoNewUser(ModuleName module, Set<ModuleName> known) {
    Installations now = new Installations(store, Events.IGNORED);
    for (ModuleName other : store.installed()) {
      if (!known.contains(other)
          && now.readable(other).filter(receipt -> runsOn(receipt, module)).isPresent()) {
        throw Failure.work(other + " was installed meanwhile, and depends on " + module)
            .withFix("remove it too with --dependents");
      }
    }
  }

  private static boolean runsOn(Receipt receipt, ModuleName module) {
    return receipt.dependencies().stream()
        .anyMatch(
            used -> used.role() == Dependency.Role.RUN && used.module().equals(module.toString()));
  }
}
