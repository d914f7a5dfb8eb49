package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.model.UsedDependency;

/** Lets a kept build and the installed one change places, under the module's lock. */
final class Restoration {
  private final Store store;
  private final StateFolder state;
  private final ModuleName module;
  private final KeptBuilds kept;
  private final Path prefix;

  Restoration(Store store, ModuleName module) {
    this.store = store;
    this.state = store.state();
    this.module = module;
    this.kept = new KeptBuilds(store, module);
    this.prefix = store.layout().prefixOf(module);
  }

  /** The dependents in {@code following} are about to be rolled back too. */
  void restore(KeptBuild build, Set<ModuleName> following) throws IOException {
    List<KeptBuild> others = new ArrayList<>(kept.all());
    if (!store.isInstalled(module) || !others.remove(build)) {
      throw Failure.work(module + " was changed by another command meanwhile")
          .withFix("see  ladle rollback --list " + module);
    }
    KeptBuilds.Records records = kept.read(build);
    Receipt receipt = kept.receiptOf(build);
    List<ModuleFile> modules = modulesAmong(records);
    requireUsable(receipt, modules);
    Breakage breakage = new Breakage(store, module);
    Map<ModuleName, String> broken = breakage.between(prefix, kept.folderOf(build));
    broken.keySet().removeAll(following);

    Ownership owned =
        Ownership.of(receipt, store.owners().of(receipt).moduleFiles())
            .restrictedTo(build.group(), receipt);
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(state.ownership(module), Json.write(owned.with(modules)));
    files.put(state.manifest(module), records.manifest());
    files.put(state.receipt(module), asRequestedNow(receipt).orElse(records.receipt()));
    modules.forEach(file -> files.put(file.path(), file.content()));

    Journal journal = store.journalOf(module);
    String id = journal.intent().token();
    KeptBuilds.Outgoing outgoing = kept.outgoing().orElse(null);
    files.putAll(kept.filesFor(outgoing, id, others));
    List<Path> dropped = new ArrayList<>(List.of(kept.recordsOf(build)));
    if (outgoing == null && others.isEmpty()) {
      dropped.add(state.keptIndex(module));
    }
    journal.plan(
        new Swap(
            prefix.toString(),
            kept.folderOf(build).toString(),
            Trees.exists(prefix),
            outgoing != null,
            Intent.texts(dropped)));
    try {
      journal.stage(files, store.sharingOf(module, build.group()), true);
      journal.commit(true);
    } finally {
      journal.settle();
    }
    store.tidy(
        module, () -> exchangeLogs(build, outgoing == null ? Optional.empty() : Optional.of(id)));
    store.warnOfOtherTrees(module, modules, "the build that was rolled back");
    if (!broken.isEmpty()) {
      store
          .events()
          .warn(
              breakage
                  .failure("the restored", List.copyOf(broken.values()))
                  .withFix("roll them back or rebuild them; a second rollback undoes this one")
                  .getMessage());
    }
  }

  /** A tree of modules that was given up since is not made again. */
  private List<ModuleFile> modulesAmong(KeptBuilds.Records records) {
    return records.modules().entrySet().stream()
        .map(file -> new ModuleFile(Path.of(file.getKey()), file.getValue()))
        .filter(
            file -> Trees.exists(file.path()) || file.path().startsWith(store.layout().modules()))
        .toList();
  }

  private void requireUsable(Receipt receipt, List<ModuleFile> modules) throws IOException {
    store.owners().requireFreePrefix(module);
    Owners.requireOwnModules(modules);
    if (!Trees.isSamePlace(receipt.folder(), prefix)) {
      throw Failure.work("the kept build of " + module + " was made for " + receipt.folder())
          .withFix("it runs only there; remove it with  ladle gc --remove kept");
    }
    List<String> lost =
        store.lostDependencies(receipt).stream().map(UsedDependency::module).toList();
    if (!lost.isEmpty()) {
      throw Failure.work(
              "the kept build of " + module + " needs what is gone: " + String.join(", ", lost))
          .withFix("install that first");
    }
  }

  /** A rollback does not change why something is installed. Empty if the receipt agrees. */
  private Optional<String> asRequestedNow(Receipt receipt) {
    PlannedBuild then = receipt.build();
    return store
        .layers()
        .readable(module)
        .map(now -> now.build().explicit())
        .filter(explicit -> explicit != then.explicit())
        .map(
            explicit ->
                new PlannedBuild(
                    then.recipe(), then.request(), then.modules(), then.attachments(), explicit))
        .map(build -> Json.write(receipt.withModule(build, receipt.environment())));
  }

  private void exchangeLogs(KeptBuild incoming, Optional<String> outgoing) throws IOException {
    // After a failed rebuild, the usual log is that attempt's, and it stays.
    Path log =
        Trees.exists(state.installedLog(module)) ? state.installedLog(module) : state.log(module);
    kept.retireLog(log, outgoing.orElse(null));
    KeptBuilds.moveLog(kept.logOf(incoming.id()), log, store.sharing());
  }
}
