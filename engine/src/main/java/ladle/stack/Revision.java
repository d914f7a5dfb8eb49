package ladle.stack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import ladle.build.Placer;
import ladle.model.Dependency;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import ladle.modulefile.ModuleWriter;
import ladle.modulefile.Placed;

/**
 * Modules that are made again together. Where one gets another name or place, those that load it
 * come along, without their own recipes' edits.
 */
@Internal
public final class Revision {
  private final Regenerator regenerator;
  private final ModuleWriter writer;
  private final Installations installations;
  private final boolean moves;
  private final Set<ModuleName> members;
  private final Map<ModuleName, Receipt> stored = new ConcurrentHashMap<>();
  private final Map<ModuleName, Regenerator.Edited> edits = new ConcurrentHashMap<>();
  private final Map<ModuleName, Receipt> revised = new HashMap<>();
  private final Map<ModuleName, Failure> clashes = new HashMap<>();
  private final Map<ModuleName, Failure> refusedEdits = new TreeMap<>();
  private Placer placer;

  Revision(
      Regenerator regenerator,
      ModuleWriter writer,
      Installations installations,
      List<ModuleName> named,
      boolean moves) {
    this.regenerator = regenerator;
    this.writer = writer;
    this.installations = installations;
    this.moves = moves;
    Thread caller = Thread.currentThread();
    named.parallelStream().filter(module -> !caller.isInterrupted()).forEach(this::takeEdits);
    members = new LinkedHashSet<>(named);
    placeAll();
    leaveClashes(named);
    List<ModuleName> followers = followersOf(named.stream().filter(this::hasMoved).toList());
    if (!followers.isEmpty()) {
      placeAll();
      leaveClashes(followers.stream().filter(this::isAffected).toList());
      followers.stream()
          .filter(it -> clashes.containsKey(it) || isAffected(it))
          .forEach(members::add);
    }
  }

  public List<ModuleName> modules() {
    return List.copyOf(members);
  }

  /** The receipt as it was read; absent if that or its recipe gave trouble. */
  public Optional<Receipt> read(ModuleName module) {
    return Optional.ofNullable(stored.get(module));
  }

  /** Those that would share a file keep their names, by which the others go on loading them. */
  private void leaveClashes(List<ModuleName> modules) {
    Map<ModuleName, Failure> found =
        writer.clashesByModule(
            modules.stream()
                .filter(stored::containsKey)
                .map(module -> new Placed(blamed(module), revisedOf(module).placed()))
                .toList());
    if (!found.isEmpty()) {
      found.forEach(this::holdBack);
      placeAll();
      leaveClashes(modules);
    }
  }

  private void holdBack(ModuleName module, Failure clash) {
    if (requireNonNull(edits.get(module)).tookEdit()) {
      Receipt installed = requireNonNull(stored.get(module));
      take(installed, Regenerator.Edited.not(installed));
      refusedEdits.put(module, clash);
    } else {
      stored.remove(module);
      clashes.put(module, requireNonNullElse(refusedEdits.remove(module), clash));
    }
  }

  /** Those that are made without their edits, which would give them another's file. */
  public Map<ModuleName, Failure> refusedEdits() {
    return refusedEdits;
  }

  /** Throws what kept it from being {@link #read}. */
  @SuppressWarnings("ReferenceEquality")
  public Regenerator.Draft draft(Receipt installed, boolean withDiff) {
    ModuleName module = installed.module();
    Failure clash = clashes.get(module);
    if (clash != null) {
      throw clash;
    }
    return stored.get(module) == installed
        ? regenerator.draft(requireNonNull(edits.get(module)), revisedOf(module), withDiff)
        : regenerator.draft(installed, withDiff);
  }

  private void takeEdits(ModuleName module) {
    try {
      if (!installations.layers().isInBase(module)) {
        installations.find(module).ifPresent(it -> take(it, regenerator.edit(it)));
      }
    } catch (Failure toldWhenItIsDrafted) {
      stored.remove(module);
    }
  }

  private void take(Receipt installed, Regenerator.Edited edited) {
    stored.put(installed.module(), installed);
    edits.put(installed.module(), edited);
  }

  private List<ModuleName> followersOf(List<ModuleName> moved) {
    List<ModuleName> followers = new ArrayList<>();
    for (ModuleName user : Installations.deepestFirst(moved, installations::usersOf)) {
      if (!members.contains(user)) {
        installations.readable(user).ifPresent(it -> take(it, Regenerator.Edited.not(it)));
        followers.add(user);
      }
    }
    return followers;
  }

  private boolean hasMoved(ModuleName module) {
    Receipt before = stored.get(module);
    if (before == null) {
      return false;
    }
    Placed after = Placed.of(revisedOf(module));
    return !after.placement().at().equals(before.placed().at())
        || (moves && before.placed().kept())
        || !Placed.flatName(after.recipe()).equals(Placed.flatName(before.recipe()));
  }

  /** One that has no module in this tree needs none. */
  private boolean isAffected(ModuleName module) {
    return read(module)
        .filter(it -> Files.exists(writer.fileOf(it)))
        .filter(it -> !writer.render(it).equals(writer.render(revisedOf(module))))
        .isPresent();
  }

  /**
   * Dependencies come first, which keeps a long chain off the stack; then the older gets a name.
   */
  private void placeAll() {
    revised.clear();
    placer = regenerator.placer(this::upcoming);
    Installations.deepestFirst(
            stored.values().stream()
                .sorted(Comparator.comparing(Receipt::installedAt))
                .map(Receipt::module)
                .toList(),
            module ->
                read(module).stream()
                    .flatMap(it -> it.build().modules().stream())
                    .map(Dependency.OnModule::module)
                    .filter(stored::containsKey)
                    .toList())
        .forEach(this::upcoming);
  }

  private Receipt revisedOf(ModuleName module) {
    return upcoming(module).orElseThrow();
  }

  /** A receipt of release 0.1 does not say which rule named its module. */
  private Recipe blamed(ModuleName module) {
    Regenerator.Edited edited = requireNonNull(edits.get(module));
    return edited.tookEdit() ? edited.now() : edited.receipt().recipe();
  }

  private Optional<Receipt> upcoming(ModuleName module) {
    Receipt before = stored.get(module);
    if (before == null) {
      return installations.readable(module);
    }
    if (!revised.containsKey(module)) {
      Receipt edited = requireNonNull(edits.get(module)).receipt();
      revised.put(module, edited); // Ends a cycle, which rebuilds in turn can make.
      revised.put(module, edited.placedAt(placer.placeAgain(before, edited.build(), moves)));
    }
    return Optional.ofNullable(revised.get(module));
  }
}
