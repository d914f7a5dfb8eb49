package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.model.ModuleName;

/** Takes an installation's files out of the tree, under its lock. */
final class Removal {
  private final Store store;
  private final StateFolder state;
  private final ModuleName module;

  Removal(Store store, ModuleName module) {
    this.store = store;
    this.state = store.state();
    this.module = module;
  }

  void removeAll() throws IOException {
    List<Path> paths = new ArrayList<>(store.moduleFilesOf(module));
    paths.add(state.receipt(module));
    if (store.owners().ownsPrefix(module)) {
      paths.add(store.layout().prefixOf(module));
    }
    paths.addAll(
        List.of(state.manifest(module), state.ownership(module), state.earlyWriter(module)));
    paths.add(state.requested(module));
    paths.addAll(state.logs(module));
    paths.addAll(new KeptBuilds(store, module).paths());
    if (store.layout().state().toFile().getUsableSpace() == 0) {
      // Uninstalling is how a full disk is mended, so the journal takes these records' room.
      Files.deleteIfExists(state.log(module));
      Files.deleteIfExists(state.manifest(module));
    }
    store.transact(module, journal -> journal.setAside(paths));
    discardOldCopies();
    removeEmptyFolders(paths);
  }

  void removeModuleFiles(List<Path> files) throws IOException {
    List<Path> paths = new ArrayList<>(store.moduleFilesOf(module));
    paths.retainAll(files);
    for (Path path : paths) {
      Files.delete(path);
    }
    removeEmptyFolders(paths);
  }

  /** Follows a commit. It takes what release 0.1 could not delete, or a lost journal had made. */
  void discardOldCopies() throws IOException {
    for (String role : List.of(Intent.OLD, Intent.STAGE, Intent.PARTIAL)) {
      for (Path copy : SetAside.copiesOf(store.layout().prefixOf(module), role)) {
        store.trash().discard(copy);
      }
    }
  }

  private void removeEmptyFolders(List<Path> removed) {
    for (Path path : removed) {
      if (Trees.parent(path).endsWith(module.name())) {
        Trees.removeIfEmpty(Trees.parent(path));
      }
    }
  }
}
