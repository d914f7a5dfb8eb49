package ladle.store;

import static ladle.store.StateFolder.compressed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Dependency;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.UsedDependency;
import org.jspecify.annotations.Nullable;

/** The install tree and Ladle's records of it. Reading takes no lock; every change is journaled. */
public final class Store {
  private final Layout layout;
  private final Sharing sharing;
  private final boolean readOnly;
  private final int keptBuildsWanted;
  private final Events events;
  private final List<Path> namedBases;
  private final Tree tree;
  private final StateFolder state;
  private final Owners owners;
  private final Locks locks;
  private final Trash trash;
  private final Recovery recovery;
  private final Excuses excuses = new Excuses();
  private volatile boolean prepared;
  private @Nullable Bases bases;

  /** With {@code readOnly}, installed software loses its write permissions. */
  public Store(Layout layout, Sharing sharing, boolean readOnly, Events events) {
    this(layout, sharing, readOnly, 1, List.of(), events);
  }

  /** It stands on {@code bases}, and on those that it was built on before. */
  @Internal
  public Store(
      Layout layout,
      Sharing sharing,
      boolean readOnly,
      int keptBuildsWanted,
      List<Path> bases,
      Events events) {
    this.keptBuildsWanted = keptBuildsWanted;
    this.namedBases = bases;
    this.layout = layout;
    this.sharing = sharing;
    this.readOnly = readOnly;
    this.events = events;
    this.tree = new Tree(layout, false);
    this.state = tree.state();
    this.owners = tree.owners();
    this.locks = new Locks(state.locks(), sharing);
    this.recovery = new Recovery(this, state, locks, events);
    this.trash = new Trash(state.trashNotes(), sharing, events);
  }

  public Store(Layout layout, Events events) {
    this(layout, Sharing.usual(), false, events);
  }

  public Layout layout() {
    return layout;
  }

  /** This tree with its bases. All else here is about this tree alone. */
  @Internal
  public Layers layers() {
    return new Layers(tree, bases(), this::fault);
  }

  private synchronized Bases bases() {
    if (bases == null) {
      bases = new Bases(tree, namedBases);
      bases.unusable().forEach(failure -> events.warn(failure.what()));
    }
    return bases;
  }

  /** From now on, commands find the bases without being told. */
  @Internal
  public void rememberBases() {
    if (!bases().areRemembered()) {
      prepare();
    }
  }

  /** For anything else that is written into the tree. */
  public Sharing sharing() {
    return sharing;
  }

  public boolean isInstalled(ModuleName module) {
    return tree.isInstalled(module);
  }

  /** Sorted by name and version. */
  public List<ModuleName> installed() {
    return tree.installed();
  }

  /** Throws a {@link Failure} if the receipt is damaged. */
  public Optional<Receipt> receipt(ModuleName module) {
    return tree.receipt(module);
  }

  /** Those whose receipts were deleted, and whose modules still load. */
  @Internal
  public List<ModuleName> withoutReceipt() {
    List<ModuleName> lost = new ArrayList<>(state.owned());
    lost.removeAll(Set.copyOf(installed()));
    lost.removeIf(
        module -> moduleFilesOf(module).isEmpty() || isBeingChanged(module) || isInstalled(module));
    return lost;
  }

  public Optional<Manifest> manifest(ModuleName module) {
    return tree.manifest(module);
  }

  /**
   * Why an installation cannot be relied on: it was deleted or moved by hand, or a change to it
   * could not be recovered. It reads none of the installed files.
   */
  @Internal
  public Optional<Failure> fault(Receipt receipt) {
    ModuleName module = receipt.module();
    Failure unrecovered = recovery.unrecovered().get(module);
    if (unrecovered != null) {
      return Optional.of(unrecovered);
    }
    Supplier<Optional<Failure>> look =
        () -> new SetAside(this, module).lostJournal().or(() -> owners.absence(receipt));
    // A change sets the folder aside, and may end between the first look and that at its journal.
    return look.get().isEmpty() || isBeingChanged(module) ? Optional.empty() : look.get();
  }

  /** What an installation loads, and is no longer installed or no longer in its folder. */
  @Internal
  public List<UsedDependency> lostDependencies(Receipt receipt) {
    return receipt.dependencies().stream()
        .filter(used -> used.role() == Dependency.Role.RUN && !isPresent(used))
        .toList();
  }

  /** The parts of a restricted installation that users outside its group can read. */
  @Internal
  public List<Path> openParts(ModuleName module, String group) {
    try {
      return new Enclosure(this, module, group).opened();
    } catch (IOException e) {
      throw Failure.io("see who may read " + module, e);
    }
  }

  private boolean isPresent(UsedDependency used) {
    return (used.origin() != UsedDependency.Origin.LADLE
            || layers().isInstalled(ModuleName.parse(used.module())))
        && (used.root().isEmpty() || !Files.notExists(Path.of(used.root())));
  }

  /** The interrupted changes that {@link #recover} tried, and could neither undo nor complete. */
  @Internal
  public Map<ModuleName, Failure> unrecovered() {
    return new TreeMap<>(recovery.unrecovered());
  }

  @Internal
  public boolean isBeingChanged(ModuleName module) {
    return tree.isBeingChanged(module);
  }

  /** Waits until a change to {@code module} is over, and returns false if there is none. */
  @Internal
  public boolean awaitChange(ModuleName module) {
    if (!isBeingChanged(module)) {
      return false;
    }
    lock(module, List.of()).close();
    return true;
  }

  /** The module files that Ladle wrote for an installation, in all trees. */
  public List<Path> moduleFilesOf(ModuleName module) {
    return tree.moduleFilesOf(module);
  }

  /** The same, with those that have gone since. */
  @Internal
  public List<Path> recordedModuleFilesOf(ModuleName module) {
    return owners.recordedModuleFiles(module);
  }

  /** Whether an entry of this name, beside an installation's folder, holds a kept build. */
  @Internal
  public static boolean isKeptBuild(String name) {
    return name.endsWith("." + Intent.KEPT + "~");
  }

  /** Where the files that a failed build had installed wait for {@code --resume}, if it had any. */
  @Internal
  public Path partialPrefixOf(ModuleName module) {
    return layout.buildFolderOf(module).resolve(ClaimedPrefix.KEPT);
  }

  /** The log of the latest attempt to build it. */
  public Path logOf(ModuleName module) {
    return tree.logOf(module);
  }

  /** Starts an empty log, inside a transaction. The installed build's log is kept beside it. */
  public Path createLog(ModuleName module) {
    return createLog(module, sharing);
  }

  Path createLog(ModuleName module, Sharing readers) {
    Path log = state.log(module);
    try {
      if (isInstalled(module) && Trees.exists(log) && !Trees.exists(state.installedLog(module))) {
        KeptBuilds.moveLog(log, state.installedLog(module), sharing);
      }
      Files.deleteIfExists(log);
      Files.deleteIfExists(compressed(log));
      readers.makeFile(log);
      return log;
    } catch (IOException e) {
      throw cannot("write " + log, e);
    }
  }

  /** Makes state/ and its parents with the site's modes, before anything else can make them. */
  public void prepare() {
    if (prepared) {
      return;
    }
    state.requireKnownFormat();
    Bases below = bases();
    try {
      if (state.formatFile().toFile().length() == 0) {
        sharing.makeFile(state.formatFile());
        Files.writeString(state.formatFile(), StateFolder.FORMAT + "\n", StandardOpenOption.WRITE);
      }
      below.remember(sharing);
    } catch (IOException e) {
      throw cannot("write in " + layout.state(), e);
    }
    prepared = true;
  }

  /** Refuses a newer format, and settles what killed commands left. Running ones are left alone. */
  public void recover() {
    recovery.settleAll();
  }

  /**
   * Waits until nobody else changes or builds on {@code module}, and nobody changes its {@code
   * dependencies}. Another process may have installed or removed any of them meanwhile.
   */
  public Transaction begin(ModuleName module, List<ModuleName> dependencies) {
    return new Transaction(this, module, lock(module, dependencies));
  }

  /** Whether a user named it by hand, at its install or since. */
  @Internal
  public boolean isRequested(Receipt receipt) {
    return receipt.build().explicit() || state.requested(receipt.module()).toFile().exists();
  }

  /** It takes no lock, since asking for what is installed must not wait for the builds on it. */
  @Internal
  public void noteRequested(ModuleName module) {
    try {
      if (isInstalled(module) && Files.isWritable(layout.state())) {
        sharing.makeFile(state.requested(module));
      }
    } catch (IOException e) {
      events.warn("cannot note that " + module + " was asked for: " + Failure.reason(e));
    }
  }

  /** The rebuild of a dependency may break these, since their own follows. */
  @Internal
  public void expectRebuildsOf(Collection<ModuleName> modules) {
    excuses.expect(modules);
  }

  @Internal
  public Excuses excuses() {
    return excuses;
  }

  @Internal
  public Rollbacks rollbacks() {
    return new Rollbacks(this);
  }

  /** Work on a module's files that is not worth waiting for. */
  @Internal
  public interface Chore {
    void run() throws IOException;
  }

  /**
   * Returns false, with nothing done, if another command is changing the module or builds on it.
   */
  @Internal
  public boolean whileIdle(ModuleName module, Chore chore) throws IOException {
    return recovery.whileIdle(module, chore);
  }

  /** Keeps installs and the collection of unneeded things apart. */
  @Internal
  public Presence presence() {
    return new Presence(locks, layout.state(), events);
  }

  /**
   * Replaces the receipt and the given module files together, and touches none that is unchanged.
   * Files in other trees stay.
   */
  public void updateModule(Receipt receipt, List<ModuleFile> modules) {
    ModuleName module = receipt.module();
    try (Locks.Held lock = lock(module, List.of())) {
      new ModuleUpdate(this, receipt).write(modules, true);
    } catch (IOException e) {
      throw cannot("write the module of " + module, e);
    }
  }

  /** The same for a receipt that was not edited, which is quicker. */
  public void writeModules(Receipt receipt, List<ModuleFile> modules) {
    try (Locks.Held lock = lock(receipt.module(), List.of())) {
      new ModuleUpdate(this, receipt).write(modules, false);
    } catch (IOException e) {
      throw cannot("write the module of " + receipt.module(), e);
    }
  }

  /** Removes those of {@code files} that Ladle wrote for the installation. */
  public void removeModuleFiles(ModuleName module, List<Path> files) {
    try (Locks.Held lock = lock(module, List.of())) {
      new Removal(this, module).removeModuleFiles(files);
    } catch (IOException e) {
      throw cannot("remove a module of " + module, e);
    }
  }

  public void uninstall(ModuleName module) {
    uninstall(module, () -> {});
  }

  /**
   * Removes an installation with its modules and records; adopted software stays. {@code veto} runs
   * under the lock, when no dependent can appear any more, and may throw.
   */
  public void uninstall(ModuleName module, Runnable veto) {
    try (Locks.Held lock = lock(module, List.of())) {
      if (!isInstalled(module)) {
        throw Failure.request(module + " is not installed");
      }
      veto.run();
      new Removal(this, module).removeAll();
    } catch (IOException e) {
      throw cannot("uninstall " + module, e);
    }
  }

  Locks.Held lock(ModuleName module, List<ModuleName> dependencies) {
    return recovery.lock(module, dependencies);
  }

  StateFolder state() {
    return state;
  }

  Owners owners() {
    return owners;
  }

  Events events() {
    return events;
  }

  Trash trash() {
    return trash;
  }

  /** For each record and module of an installation. What it owns and needs is for all to read. */
  Function<Path, Sharing> sharingOf(ModuleName module, @Nullable String group) {
    Sharing restricted = sharing.restrictedTo(group);
    return file -> {
      if (file.equals(state.ownership(module)) || file.equals(state.keptIndex(module))) {
        return sharing;
      }
      // A kept build stays as private as it was, whatever its successor is.
      return file.startsWith(state.keptRecords(module))
          ? sharing.restrictedTo(groupOf(module))
          : restricted;
    };
  }

  @Nullable String groupOf(ModuleName module) {
    return tree.groupOf(module).orElse(null);
  }

  int keptBuildsWanted() {
    return keptBuildsWanted;
  }

  void warnOfOtherTrees(ModuleName module, List<ModuleFile> written, String build) {
    List<Path> others = new ArrayList<>(moduleFilesOf(module));
    for (ModuleFile file : written) {
      others.removeIf(path -> Trees.isSamePlace(path, file.path()));
    }
    for (Path other : others) {
      events.warn(
          other
              + " was written for "
              + build
              + "; to renew it, run  ladle module "
              + module
              + "  with that tree's settings");
    }
  }

  /** Follows a commit, which must not be reported as a failure. */
  void tidy(ModuleName module, Chore chore) {
    try {
      chore.run();
    } catch (IOException e) {
      events.warn("cannot tidy up after " + module + ": " + Failure.reason(e));
    }
  }

  boolean isReadOnly() {
    return readOnly;
  }

  Journal journalOf(ModuleName module) {
    return new Journal(state.journal(module), sharing, trash, events);
  }

  static Failure cannot(String attempt, IOException cause) {
    String reason = Failure.reason(cause);
    Failure failure = Failure.io(attempt, cause);
    if (reason.contains("No space left") || reason.contains("quota exceeded")) {
      return failure.withFix("free some space there, then run the command again");
    }
    if (reason.contains("ermission denied") || reason.contains("Read-only file system")) {
      return failure.withFix("run it as a user who may write there, or choose another --prefix");
    }
    return failure;
  }

  interface Change {
    void make(Journal journal) throws IOException;
  }

  void transact(ModuleName module, Change change) throws IOException {
    Journal journal = journalOf(module);
    try {
      change.make(journal);
      journal.commit(true);
    } finally {
      journal.settle();
    }
  }

  /** Runs {@code commit} while no other version of the package chooses a name for its module. */
  @Internal
  public void naming(ModuleName module, Runnable commit) {
    try (Locks.Held lock = locks.take(module.name() + "@", List.of(), busy -> {})) {
      commit.run();
    } catch (IOException e) {
      throw cannot("lock " + module.name(), e);
    }
  }
}
