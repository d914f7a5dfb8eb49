package ladle.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.host.Supervisor;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.model.Recipe;
import org.jspecify.annotations.Nullable;

/** One installation, made whole or not at all. Closing it without a commit rolls it back. */
public final class Transaction implements AutoCloseable {
  private final Store store;
  private final ModuleName module;
  private final Locks.Held locks;
  private final Journal journal;
  private final Supervisor supervisor;
  private final Path prefix;
  private Sharing sharing;
  private @Nullable Enclosure enclosure;
  private KeptBuilds.@Nullable Outgoing outgoing;
  private boolean refusesBreakage;
  private Map<String, Manifest.Known> known = Map.of();
  private boolean exposed;
  private boolean opened;

  Transaction(Store store, ModuleName module, Locks.Held locks) {
    this.store = store;
    this.module = module;
    this.locks = locks;
    this.journal = store.journalOf(module);
    this.supervisor = new Supervisor(journal.intent().token());
    this.prefix = store.layout().prefixOf(module);
    this.sharing = store.sharing();
  }

  /** Runs the build's commands, so that none outlives the transaction. */
  public Supervisor supervisor() {
    return supervisor;
  }

  /** Comes first. All that it writes from now on is for those who may read this package. */
  @Internal
  public void shareAs(Recipe recipe) {
    String group = recipe.ruled().group();
    sharing = store.sharing().of(recipe);
    enclosure = group == null ? null : new Enclosure(store, module, group);
  }

  /** For all else that holds the package's bytes. */
  @Internal
  public Sharing sharing() {
    return sharing;
  }

  /** Starts an empty log, unless a {@code resumed} build still has its own. */
  @Internal
  public void startLog(boolean resumed) {
    if (!resumed || !Trees.exists(store.logOf(module))) {
      store.createLog(module, sharing);
    }
  }

  /**
   * Comes before a build's first step. Refuses a prefix that is someone else's or cannot be
   * written, and guards against a step that writes there before {@link #openPrefix}.
   */
  public void claimPrefix() {
    claim(null);
  }

  /**
   * Comes in place of {@link #claimPrefix}, and leaves the installation alone until the commit.
   * Returns an empty folder, which the build must see as the parent of its own.
   */
  @Internal
  public Path stage() {
    Path stage = journal.intent().beside(prefix, Intent.STAGE);
    claim(stage);
    return stage;
  }

  /** Where the folder that the build fills really is. */
  @Internal
  public Path folder() {
    Intent.Claim claim = journal.intent().claim();
    return claim == null ? prefix : claimedBy(claim).folder();
  }

  /** Whether a step would still find the earlier installation at the prefix. */
  @Internal
  public boolean isReplacingInPlace() {
    Intent.Claim claim = journal.intent().claim();
    return claim != null && claim.replacing() && !opened;
  }

  /** Spares the commit reading these files. */
  @Internal
  public void know(Map<String, Manifest.Known> files) {
    known = files;
  }

  /** Makes the commit fail where it would otherwise warn. */
  @Internal
  public void refuseToBreakDependents() {
    refusesBreakage = true;
  }

  private void claim(@Nullable Path stage) {
    if (journal.intent().claim() != null) {
      return;
    }
    try {
      store.owners().requireFreePrefix(module);
      for (Path folder : List.of(Trees.parent(prefix), store.layout().modules())) {
        Trees.requireWritable(folder);
      }
      Intent.Claim claim =
          new Intent.Claim(
              prefix.toString(),
              store.layout().buildFolderOf(module).toString(),
              stage == null && Trees.exists(prefix),
              stage == null ? null : stage.toString());
      journal.record(journal.intent().claiming(claim), false);
      BuildMark.remove(Path.of(claim.buildFolder()));
      // With no closed folder around the prefix, a step that wrote early would make an open one.
      exposed = enclosure != null && !enclosure.closeEarlierInstallation();
      // A colleague's open build cannot be closed, so keeping it would get round the rule.
      if (store.keptBuildsWanted() > 0 && store.isInstalled(module) && !exposed) {
        outgoing = new KeptBuilds(store, module).outgoing().orElse(null);
      }
      if (stage != null) {
        sharing.makeFolders(stage);
      } else if (claim.replacing() && !isEarlyWriter()) {
        claimedBy(claim).takeSnapshot();
      }
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  /** Whether the prefix must be open from the first step on, as an earlier build may have shown. */
  public boolean isEarlyWriter() {
    return exposed || Trees.exists(store.state().earlyWriter(module));
  }

  /** Makes an empty prefix, once. In place, it sets the earlier one and its modules aside. */
  public void openPrefix() {
    if (opened) {
      return;
    }
    try {
      ClaimedPrefix claimed = claimed();
      requireLocks();
      noteEarlyWrite(claimed);
      if (!claimed.isStaged()) {
        clearPlace(claimed);
      }
      sharing.makeFolders(claimed.folder());
      if (enclosure != null) {
        enclosure.makePrefix(claimed.folder());
      }
      opened = true;
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  private void clearPlace(ClaimedPrefix claimed) throws IOException {
    claimed.dropSnapshot();
    List<Path> old = new ArrayList<>(store.moduleFilesOf(module));
    if (claimed.isReplacing()) {
      old.add(prefix);
    }
    if (!old.isEmpty()) {
      journal.setAside(old);
    }
  }

  /**
   * Whether all that a failed attempt wrote in the prefix can be put back, given whether it had
   * opened the prefix. If not, the build must start again.
   */
  public boolean canResume(boolean prefixWasOpen) {
    try {
      return claimed().canResume(prefixWasOpen);
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  /** Like {@link #openPrefix}, with whatever the failed attempt had installed put back. */
  public void resumePrefix() {
    if (opened) {
      return;
    }
    try {
      openPrefix();
      claimed().restorePartial();
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  /** Publishes the receipt, then the modules. An adopted prefix is only read, or closed. */
  public void commit(Receipt receipt, List<ModuleFile> modules) {
    shareAs(receipt.recipe());
    supervisor.endProcesses();
    boolean replacing = store.isInstalled(module);
    try {
      Owners.requireOwnModules(modules);
      Ownership earlier = store.owners().of(receipt);
      Path folder = prefix;
      boolean replaces = false;
      Map<ModuleName, String> broken = Map.of();
      if (receipt.adopted()) {
        sharing.close(prefix);
      } else {
        openPrefix();
        if (claimed().isStaged()) {
          // All through the build, the prefix has looked free to others.
          store.owners().requireFreePrefix(module);
        }
        replaces = Trees.exists(prefix);
        folder = claimed().leaveStage();
        if (enclosure != null) {
          enclosure.linkUsualPaths(folder);
        }
        if (replacing) {
          broken = checkDependents(folder);
        }
        seal(folder, replacing);
      }
      Path content =
          folder.equals(prefix)
              ? Path.of(receipt.prefix())
              : folder.resolve(receipt.folder().relativize(Path.of(receipt.prefix())));
      Ownership owned = Ownership.of(receipt, earlier.moduleFiles());
      Map<Path, String> files = new LinkedHashMap<>();
      files.put(store.state().ownership(module), Json.write(owned.with(modules)));
      files.put(store.state().manifest(module), Json.write(Manifest.of(content, known)));
      files.put(store.state().receipt(module), Json.write(receipt));
      for (ModuleFile file : modules) {
        files.put(file.path(), file.content());
      }
      Function<Path, Sharing> sharingOf = store.sharingOf(module, owned.group());
      if (replacing && !receipt.adopted()) {
        files.putAll(planSwap(folder, replaces));
      } else if (!folder.equals(prefix)) {
        journal.plan(new Swap(prefix.toString(), folder.toString(), replaces, false, List.of()));
      }
      journal.stage(files, sharingOf, replacing);
      requireLocks();
      journal.commit(replacing);
      journal.settle();
      if (replacing) {
        store.excuses().note(module, broken);
        store.tidy(module, this::clearAwayEarlierBuild);
        store.warnOfOtherTrees(module, modules, "the earlier build");
      }
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  private void clearAwayEarlierBuild() throws IOException {
    String kept = outgoing == null ? null : journal.intent().token();
    new KeptBuilds(store, module).retireLog(store.state().installedLog(module), kept);
    new Removal(store, module).discardOldCopies();
  }

  /** Returns those that break and are about to be rebuilt, of which it says nothing. */
  private Map<ModuleName, String> checkDependents(Path folder) {
    Breakage breakage = new Breakage(store, module);
    Path old = folder.equals(prefix) ? journal.intent().oldOf(prefix) : prefix;
    Map<ModuleName, String> excused = breakage.between(old, folder);
    Map<ModuleName, String> broken = new TreeMap<>(excused);
    broken.keySet().removeIf(store.excuses()::covers);
    excused.keySet().removeAll(broken.keySet());
    if (broken.isEmpty()) {
      return excused;
    }
    Failure failure = breakage.failure("the new", List.copyOf(broken.values()));
    if (refusesBreakage) {
      throw failure.withFix(
          "rebuild them with it: add --dependents, and --resume to keep this build");
    }
    String fix = "rebuild them as  ladle outdated  shows";
    store
        .events()
        .warn(
            failure
                .withFix(outgoing == null ? fix : fix + ", or run  ladle rollback " + module)
                .getMessage());
    return excused;
  }

  /** Returns the records that keep the earlier build. */
  private Map<Path, String> planSwap(Path folder, boolean replaces) throws IOException {
    KeptBuilds kept = new KeptBuilds(store, module);
    if (!replaces) {
      outgoing = null;
    }
    int room = store.keptBuildsWanted() - (outgoing == null ? 0 : 1);
    List<KeptBuild> others = new ArrayList<>();
    for (KeptBuild build : kept.unlessDamaged()) {
      if (others.size() < room && (enclosure == null || sharing.isClosed(kept.folderOf(build)))) {
        others.add(build);
      }
    }
    journal.plan(
        new Swap(
            prefix.toString(),
            folder.equals(prefix) ? null : folder.toString(),
            replaces,
            outgoing != null,
            Intent.texts(
                outgoing == null && others.isEmpty() ? kept.paths() : kept.allBut(others))));
    return kept.filesFor(outgoing, journal.intent().token(), others);
  }

  @Override
  public void close() {
    try (locks) {
      supervisor.close();
      // Whoever took over an expired lease has rolled back already, and may be building.
      if (locks.isIntact()) {
        journal.settle();
      }
    } catch (IOException e) {
      throw Failure.io("clean up after " + module, e)
          .withFix("remove the cause; the next ladle command then finishes the clean-up");
    }
  }

  private void noteEarlyWrite(ClaimedPrefix claimed) throws IOException {
    Optional<Path> written = claimed.earlyWrite();
    if (written.isEmpty()) {
      return;
    }
    store.sharing().makeFile(store.state().earlyWriter(module));
    if (claimed.isReplacing()) {
      // Going on would leave the new installation without what went into the old one.
      throw Failure.work(
              written.get()
                  + " changed before the step that installs "
                  + module
                  + "; the earlier installation is put back")
          .withFix("run the command again: the prefix is now set aside before the first step");
    }
  }

  private ClaimedPrefix claimed() {
    claim(null);
    return claimedBy(requireNonNull(journal.intent().claim()));
  }

  private ClaimedPrefix claimedBy(Intent.Claim claim) {
    return new ClaimedPrefix(journal.intent(), claim, store.trash(), store.events());
  }

  /** Applies the site's modes. A rebuild must be on the disk before what it replaces is dropped. */
  private void seal(Path folder, boolean durably) throws IOException {
    Trees.walk(
        folder,
        (path, attributes) -> {
          sharing.share(path, store.isReadOnly());
          if (durably && (attributes.isRegularFile() || attributes.isDirectory())) {
            Trees.sync(path);
          }
        });
    if (durably) {
      Trees.sync(Trees.parent(prefix));
    }
  }

  private void requireLocks() {
    if (!locks.isIntact()) {
      throw Failure.work("the lock on " + module + " ran out while this process was stopped")
          .withFix("install it again");
    }
  }

  private Failure cannotInstall(IOException cause) {
    return Store.cannot("install " + module + " in " + prefix, cause);
  }
}
