package ladle.store;

import static ladle.store.StateFolder.compressed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * One installation's earlier builds. Each has a hidden folder beside the prefix, which a rename
 * reaches and which keeps its modes, and a file with the records that it had.
 */
final class KeptBuilds {
  /** The latest comes first. */
  private record Index(int format, List<KeptBuild> builds) {}

  /** The texts of a build's files outside its prefix; {@code modules} are by path. */
  record Records(int format, String receipt, String manifest, Map<String, String> modules) {}

  /** The installed build, read before a change sets any of it aside. */
  record Outgoing(Records records, String buildId, String installedAt, long bytes) {}

  private static final String MENDING = "ladle gc --remove kept  removes the kept builds";

  private final Store store;
  private final StateFolder state;
  private final ModuleName module;

  KeptBuilds(Store store, ModuleName module) {
    this.store = store;
    this.state = store.state();
    this.module = module;
  }

  /** Those that are still whole. */
  List<KeptBuild> all() {
    if (!state.keptIndex(module).toFile().exists()) {
      return List.of();
    }
    return StateFolder.read(state.keptIndex(module), Index.class, MENDING).stream()
        .flatMap(index -> index.builds().stream())
        .filter(build -> Trees.exists(folderOf(build)) && Trees.exists(recordsOf(build)))
        .toList();
  }

  Path folderOf(KeptBuild build) {
    return Intent.beside(store.layout().prefixOf(module), build.id(), Intent.KEPT);
  }

  Path recordsOf(KeptBuild build) {
    return state.keptRecords(module).resolve(build.id() + ".json");
  }

  Path logOf(String id) {
    return state.keptRecords(module).resolve(id + ".log");
  }

  /** All that lies on the disk for kept builds, whatever the index says. */
  List<Path> paths() {
    List<Path> paths = SetAside.copiesOf(store.layout().prefixOf(module), Intent.KEPT);
    paths.addAll(List.of(state.keptRecords(module), state.keptIndex(module)));
    return paths;
  }

  List<Path> pathsOf(KeptBuild build) {
    Path log = logOf(build.id());
    return List.of(folderOf(build), recordsOf(build), log, compressed(log));
  }

  Records read(KeptBuild build) {
    if (!Files.isReadable(recordsOf(build)) && build.group() != null) {
      throw Failure.request(
              "the kept build of " + module + " is restricted to the group '" + build.group() + "'")
          .withFix("ask a member");
    }
    return StateFolder.read(recordsOf(build), Records.class, MENDING)
        .orElseThrow(() -> Failure.work(recordsOf(build) + " is gone").withFix(MENDING));
  }

  Receipt receiptOf(KeptBuild build) {
    try {
      return StateFolder.parse(recordsOf(build), read(build).receipt(), Receipt.class);
    } catch (IOException e) {
      throw Failure.io("read " + recordsOf(build), e).withFix(MENDING);
    }
  }

  /** Empty if nothing is installed, or if it is too damaged to be worth coming back to. */
  Optional<Outgoing> outgoing() {
    try {
      Optional<Receipt> receipt = store.receipt(module);
      if (receipt.isEmpty()
          || receipt.get().adopted()
          || store.owners().absence(receipt.get()).isPresent()) {
        return Optional.empty();
      }
      Manifest manifest = manifestOf(receipt.get());
      Map<String, String> modules = new LinkedHashMap<>();
      for (Path file : store.moduleFilesOf(module)) {
        StateFolder.text(file).ifPresent(text -> modules.put(file.toString(), text));
      }
      String text = StateFolder.text(state.receipt(module)).orElse("");
      return Optional.of(
          new Outgoing(
              new Records(StateFolder.FORMAT, text, Json.write(manifest), modules),
              receipt.get().buildId(),
              receipt.get().installedAt(),
              manifest.totalBytes()));
    } catch (IOException | Failure damaged) {
      String reason = damaged instanceof Failure failure ? failure.what() : damaged.getMessage();
      store.events().notice("the installed build of " + module + " will not be kept: " + reason);
      return Optional.empty();
    }
  }

  /** A lost manifest must not cost a build that works. */
  private Manifest manifestOf(Receipt receipt) throws IOException {
    Optional<Manifest> recorded;
    try {
      recorded = store.manifest(module);
    } catch (Failure damaged) {
      recorded = Optional.empty();
    }
    return recorded.isPresent() ? recorded.get() : Manifest.of(Path.of(receipt.prefix()));
  }

  /** The files that make {@code outgoing}, under the name {@code id}, the latest of the builds. */
  Map<Path, String> filesFor(@Nullable Outgoing outgoing, String id, List<KeptBuild> others) {
    Map<Path, String> files = new LinkedHashMap<>();
    List<KeptBuild> builds = new ArrayList<>(others);
    if (outgoing != null) {
      KeptBuild build =
          new KeptBuild(
              id,
              outgoing.buildId(),
              outgoing.installedAt(),
              Instant.now().toString(),
              outgoing.bytes(),
              store.groupOf(module));
      builds.add(0, build);
      files.put(recordsOf(build), Json.write(outgoing.records()));
    }
    if (!builds.isEmpty()) {
      files.put(state.keptIndex(module), Json.write(new Index(StateFolder.FORMAT, builds)));
    }
    return files;
  }

  /** A damaged index must not stop the rebuild that replaces it. */
  List<KeptBuild> unlessDamaged() {
    try {
      return all();
    } catch (Failure failure) {
      if (failure.kind() == Failure.Kind.REQUEST) {
        throw failure;
      }
      return List.of();
    }
  }

  /** What lies on the disk for any kept build but those that are {@code wanted}. */
  List<Path> allBut(List<KeptBuild> wanted) throws IOException {
    List<Path> paths = SetAside.copiesOf(store.layout().prefixOf(module), Intent.KEPT);
    if (Trees.exists(state.keptRecords(module))) {
      paths.addAll(Trees.children(state.keptRecords(module)));
    }
    wanted.forEach(build -> paths.removeAll(pathsOf(build)));
    return paths;
  }

  /** The index goes last, so that what a kill leaves is found again. */
  void dropIfStill(List<KeptBuild> known) throws IOException {
    if (unlessDamaged().equals(known)) {
      for (Path half : SetAside.copiesOf(store.layout().prefixOf(module), Intent.KEPT + "~trash")) {
        Deletion.quietly(half);
      }
      for (Path path : paths()) {
        store.trash().discard(path);
      }
      Trees.removeIfEmpty(Trees.parent(store.layout().prefixOf(module)));
    }
  }

  /** Notes that a new rule closes them, as it does the installed build. */
  void restrictTo(String group) throws IOException {
    List<KeptBuild> builds = unlessDamaged();
    if (builds.stream().anyMatch(build -> !group.equals(build.group()))) {
      List<KeptBuild> closed = builds.stream().map(build -> build.restrictedTo(group)).toList();
      store
          .sharing()
          .write(state.keptIndex(module), Json.write(new Index(StateFolder.FORMAT, closed)));
    }
  }

  List<Path> partsRestrictedTo(String group) {
    return unlessDamaged().stream()
        .filter(build -> group.equals(build.group()))
        .flatMap(build -> pathsOf(build).stream())
        .toList();
  }

  /** Follows a commit. The replaced build's log goes to the kept build {@code id}, or away. */
  void retireLog(Path log, @Nullable String id) throws IOException {
    if (id != null) {
      moveLog(log, logOf(id), store.sharing());
    }
    Files.deleteIfExists(log);
    Files.deleteIfExists(compressed(log));
  }

  /** A log follows its build outside the transaction, since nothing relies on it. */
  static void moveLog(Path from, Path to, Sharing sharing) throws IOException {
    sharing.makeFolders(Trees.parent(to));
    for (boolean whole : List.of(false, true)) {
      Path source = whole ? compressed(from) : from;
      if (Trees.exists(source)) {
        Atomic.rename(source, whole ? compressed(to) : to);
      }
    }
  }
}
