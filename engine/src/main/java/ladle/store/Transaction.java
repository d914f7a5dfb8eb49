package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    try {
      if (journal.intent().claim() != null) {
        return;
      }
      ClaimedPrefix claimed = claimed();
      // With no closed folder around the prefix, a step that wrote early would make an open one.
      exposed = enclosure != null && !enclosure.closeEarlierInstallation();
      if (claimed.isReplacing() && !isEarlyWriter()) {
        claimed.takeSnapshot();
      }
    } catch (IOException e) {
      throw cannotInstall(e);
    }
  }

  /** Whether the prefix must be open from the first step on, as an earlier build may have shown. */
  public boolean isEarlyWriter() {
    return exposed || Trees.exists(store.state().earlyWriter(module));
  }

  /** Sets the earlier installation and its modules aside, and makes an empty prefix, once. */
  public void openPrefix() {
    if (opened) {
      return;
    }
    try {
      ClaimedPrefix claimed = claimed();
      requireLocks();
      noteEarlyWrite(claimed);
      claimed.dropSnapshot();
      List<Path> old = new ArrayList<>(store.moduleFilesOf(module));
      if (claimed.isReplacing()) {
        old.add(prefix);
      }
      if (!old.isEmpty()) {
        journal.setAside(old);
      }
      sharing.makeFolders(prefix);
      if (enclosure != null) {
        enclosure.makePrefix();
      }
      opened = true;
    } catch (IOException e) {
      throw cannotInstall(e);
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
      Map<Path, String> files = new LinkedHashMap<>();
      Owners.requireOwnModules(modules);
      Ownership earlier = store.owners().of(receipt);
      if (receipt.adopted()) {
        sharing.close(prefix);
      } else {
        openPrefix();
        seal(replacing);
      }
      Ownership owned = Ownership.of(receipt, earlier.moduleFiles());
      files.put(store.state().ownership(module), Json.write(owned.with(modules)));
      files.put(store.state().manifest(module), Json.write(Manifest.of(Path.of(receipt.prefix()))));
      files.put(store.state().receipt(module), Json.write(receipt));
      for (ModuleFile file : modules) {
        files.put(file.path(), file.content());
      }
      journal.stage(files, store.sharingOf(module, owned.group()), replacing);
      requireLocks();
      journal.commit(replacing);
      journal.settle();
      if (replacing) {
        Files.deleteIfExists(store.state().installedLog(module));
        Files.deleteIfExists(StateFolder.compressed(store.state().installedLog(module)));
        store.discardOldCopies(module);
        warnOfOtherTrees(modules);
      }
    } catch (IOException e) {
      throw cannotInstall(e);
    }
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

  private ClaimedPrefix claimed() throws IOException {
    Intent.Claim claim = journal.intent().claim();
    if (claim == null) {
      store.owners().requireFreePrefix(module);
      for (Path folder : List.of(Trees.parent(prefix), store.layout().modules())) {
        Trees.requireWritable(folder);
      }
      claim =
          new Intent.Claim(
              prefix.toString(),
              store.layout().buildFolderOf(module).toString(),
              Trees.exists(prefix));
      journal.record(journal.intent().claiming(claim), false);
    }
    return new ClaimedPrefix(journal.intent(), claim, store.trash(), store.events());
  }

  /** Applies the site's modes. A rebuild must be on the disk before what it replaces is dropped. */
  private void seal(boolean durably) throws IOException {
    if (enclosure != null) {
      enclosure.linkUsualPaths();
    }
    Trees.walk(
        prefix,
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

  private void warnOfOtherTrees(List<ModuleFile> written) {
    List<Path> others = new ArrayList<>(store.moduleFilesOf(module));
    for (ModuleFile file : written) {
      others.removeIf(path -> Trees.isSamePlace(path, file.path()));
    }
    for (Path other : others) {
      store
          .events()
          .warn(
              other
                  + " was written for the earlier build; to renew it, run  ladle module "
                  + module
                  + "  with that tree's settings");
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
