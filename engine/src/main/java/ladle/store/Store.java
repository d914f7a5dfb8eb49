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
import java.util.concurrent.ConcurrentHashMap;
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
  private final Map<ModuleName, Failure> unrecovered = new ConcurrentHashMap<>();
  private final Set<ModuleName> rebuildsAhead = ConcurrentHashMap.newKeySet();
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
    if (unrecovered.containsKey(module)) {
      return Optional.of(unrecovered.get(module));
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
    return new TreeMap<>(unrecovered);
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
    state.requireKnownFormat();
    for (ModuleName module : state.journaled()) {
      Path prefix = layout.prefixOf(module);
      boolean closed = Files.isDirectory(prefix) && !Files.isReadable(prefix);
      if (closed || !Files.isWritable(Trees.parent(state.journal(module)))) {
        events.warn(
            module
                + " is being changed, or a change was cut short; only a user who may "
                + (closed ? "read " + prefix : "write in " + layout.state())
                + " can recover it");
        continue;
      }
      try {
        Optional<Locks.Held> held = locks.tryTake(StateFolder.key(module));
        if (held.isPresent()) {
          try (Locks.Held lock = held.get()) {
            settleLeftover(module);
          }
        }
      } catch (IOException e) {
        events.warn("cannot recover " + module + ": " + Failure.reason(e));
      } catch (Failure e) {
        unrecovered.put(module, e);
        events.warn(e.getMessage());
      }
    }
    trash.empty();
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
    rebuildsAhead.addAll(modules);
  }

  Set<ModuleName> rebuildsAhead() {
    return rebuildsAhead;
  }

  /** The one that was replaced last comes first. Throws if their index is damaged. */
  @Internal
  public List<KeptBuild> keptBuilds(ModuleName module) {
    return new KeptBuilds(this, module).all();
  }

  /** Also those whose kept builds another release left behind when it uninstalled them. */
  @Internal
  public List<ModuleName> withKeptBuilds() {
    return state.withKeptBuilds();
  }

  /** Returns false if the module is in use, or its kept builds are no longer the {@code known}. */
  @Internal
  public boolean dropKeptBuilds(ModuleName module, List<KeptBuild> known) throws IOException {
    KeptBuilds kept = new KeptBuilds(this, module);
    return whileIdle(module, () -> kept.dropIfStill(known))
        && !Trees.exists(state.keptIndex(module));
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
    Optional<Locks.Held> held = locks.tryTake(StateFolder.key(module));
    if (held.isPresent()) {
      try (Locks.Held lock = held.get()) {
        settleLeftover(module);
        chore.run();
      }
    }
    return held.isPresent();
  }

  /** Keeps installs and the collection of unneeded things apart. */
  @Internal
  public Presence presence() {
    return new Presence(locks, layout.state(), events);
  }

  @Internal
  public Receipt keptReceipt(ModuleName module, KeptBuild build) {
    return new KeptBuilds(this, module).receiptOf(build);
  }

  /**
   * Brings back a kept build's files, receipt and modules, and keeps the installed one in its turn.
   * It warns of the dependents that this breaks, but for those that are {@code following}.
   */
  @Internal
  public void rollBack(ModuleName module, KeptBuild build, List<ModuleName> following) {
    List<ModuleName> needs =
        keptReceipt(module, build).build().modules().stream()
            .filter(need -> need.role() == Dependency.Role.RUN)
            .map(Dependency.OnModule::module)
            .toList();
    try (Locks.Held lock = lock(module, needs)) {
      new Restoration(this, module).restore(build, Set.copyOf(following));
    } catch (IOException e) {
      throw cannot("roll back " + module, e);
    }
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
      List<Path> paths = new ArrayList<>(moduleFilesOf(module));
      paths.retainAll(files);
      for (Path path : paths) {
        Files.delete(path);
      }
      removeEmptyFolders(module, paths);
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
      List<Path> paths = new ArrayList<>(moduleFilesOf(module));
      paths.add(state.receipt(module));
      if (owners.ownsPrefix(module)) {
        paths.add(layout.prefixOf(module));
      }
      paths.addAll(
          List.of(state.manifest(module), state.ownership(module), state.earlyWriter(module)));
      paths.add(state.requested(module));
      paths.addAll(state.logs(module));
      paths.addAll(new KeptBuilds(this, module).paths());
      if (layout.state().toFile().getUsableSpace() == 0) {
        // Uninstalling is how a full disk is mended, so the journal takes these records' room.
        Files.deleteIfExists(state.log(module));
        Files.deleteIfExists(state.manifest(module));
      }
      transact(module, journal -> journal.setAside(paths));
      discardOldCopies(module);
      removeEmptyFolders(module, paths);
    } catch (IOException e) {
      throw cannot("uninstall " + module, e);
    }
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

  /** Follows a commit. It takes what release 0.1 could not delete, or a lost journal had made. */
  void discardOldCopies(ModuleName module) throws IOException {
    for (String role : List.of(Intent.OLD, Intent.STAGE, Intent.PARTIAL)) {
      for (Path copy : SetAside.copiesOf(layout.prefixOf(module), role)) {
        trash.discard(copy);
      }
    }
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

  private static void removeEmptyFolders(ModuleName module, List<Path> removed) {
    for (Path path : removed) {
      if (Trees.parent(path).endsWith(module.name())) {
        Trees.removeIfEmpty(Trees.parent(path));
      }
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

  private Locks.Held lock(ModuleName module, List<ModuleName> dependencies) {
    prepare();
    List<String> shared = new ArrayList<>();
    for (ModuleName dependency : dependencies) {
      shared.add(StateFolder.key(dependency));
    }
    try {
      while (true) {
        Locks.Held held =
            locks.take(
                StateFolder.key(module),
                shared,
                busy ->
                    events.notice(
                        "waiting for "
                            + busy.replace('@', '/')
                            + ", which another build is using"));
        ModuleName unsettled = null;
        for (ModuleName dependency : dependencies) {
          if (!dependency.equals(module) && isBeingChanged(dependency)) {
            unsettled = dependency;
          }
        }
        if (unsettled == null) {
          try {
            settleLeftover(module);
            return held;
          } catch (Failure e) {
            held.close();
            throw e;
          }
        }
        // The process that we waited for was killed. Recovery needs that lock for itself.
        held.close();
        lock(unsettled, List.of()).close();
      }
    } catch (IOException e) {
      throw cannot("lock " + module, e);
    }
  }

  private void settleLeftover(ModuleName module) {
    Journal journal = journalOf(module);
    if (!new SetAside(this, module).loadChecked(journal)) {
      return;
    }
    try {
      journal.recover();
    } catch (IOException e) {
      throw cannot("recover " + module + " from " + state.journal(module), e);
    }
    unrecovered.remove(module);
    if (!journal.isBlank()) {
      events.notice(
          (journal.intent().committed() ? "completed" : "rolled back")
              + " an interrupted change to "
              + module);
    }
  }
}
