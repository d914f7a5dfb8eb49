package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Receipt;

/** The folder of a restricted installation: closed to others, with the prefix inside. */
final class Enclosure {
  private final Store store;
  private final ModuleName module;
  private final String group;
  private final Sharing sharing;
  private final Path folder;

  Enclosure(Store store, ModuleName module, String group) {
    this.store = store;
    this.module = module;
    this.group = group;
    this.sharing = store.sharing().restrictedTo(group);
    this.folder = store.layout().prefixOf(module);
  }

  /**
   * Closes what was installed before the rule, with its records, logs and modules in every tree. A
   * failed build leaves it closed. Returns whether the folder is there and closed.
   */
  boolean closeEarlierInstallation() throws IOException {
    Optional<Receipt> earlier = earlierReceipt();
    if (earlier.isPresent()) {
      Ownership owned = store.owners().of(earlier.get());
      if (!group.equals(owned.group())) {
        store
            .sharing()
            .write(
                store.state().ownership(module),
                Json.write(owned.restrictedTo(group, earlier.get())));
      }
    }
    new KeptBuilds(store, module).restrictTo(group);
    records().forEach(this::close);
    return Files.isDirectory(folder) && close(folder);
  }

  /** What others can read now, as after a chmod or a restore from a backup. */
  List<Path> opened() throws IOException {
    List<Path> open = new ArrayList<>();
    for (Path path : Stream.concat(Stream.of(folder), records().stream()).toList()) {
      if (Files.exists(path) && !sharing.isClosed(path)) {
        open.add(path);
      }
    }
    return open;
  }

  private List<Path> records() {
    StateFolder state = store.state();
    List<Path> records = new ArrayList<>(store.moduleFilesOf(module));
    records.addAll(List.of(state.receipt(module), state.manifest(module)));
    records.addAll(state.logs(module));
    records.addAll(state.jobFolders(module));
    records.addAll(new KeptBuilds(store, module).partsRestrictedTo(group));
    return records;
  }

  /** {@code place} is the folder, or what stands for it in a stage. */
  void makePrefix(Path place) throws IOException {
    sharing.close(place);
    sharing.makeFolders(place.resolve(Layout.RESTRICTED));
  }

  /** Scripts, and what was built on it before the rule, find it at the usual paths. */
  void linkUsualPaths(Path place) throws IOException {
    for (Path entry : Trees.children(place.resolve(Layout.RESTRICTED))) {
      Path link = place.resolve(entry.getFileName());
      if (!Trees.exists(link)) {
        Files.createSymbolicLink(link, place.relativize(entry));
      }
    }
  }

  private Optional<Receipt> earlierReceipt() {
    try {
      return store.receipt(module);
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  /** Refusing would keep the very rebuild from happening that replaces it. */
  private boolean close(Path path) {
    try {
      sharing.close(path);
      return true;
    } catch (IOException e) {
      store.events().warn("of the earlier " + module + ", " + Failure.reason(e));
      return false;
    }
  }
}
