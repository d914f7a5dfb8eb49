package ladle.store;

import static ladle.store.StateFolder.compressed;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.fs.Atomic;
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

  private final Store store;
  private final StateFolder state;
  private final ModuleName module;

  KeptBuilds(Store store, ModuleName module) {
    this.store = store;
    this.state = store.state();
    this.module = module;
  }

  List<KeptBuild> all() {
    return StateFolder.read(state.keptIndex(module), Index.class, "remove that file")
        .map(Index::builds)
        .orElse(List.of());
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
    paths.add(state.keptRecords(module));
    return paths;
  }

  List<Path> pathsOf(KeptBuild build) {
    Path log = logOf(build.id());
    return List.of(folderOf(build), recordsOf(build), log, compressed(log));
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
      String manifest = StateFolder.text(state.manifest(module)).orElse("");
      Map<String, String> modules = new LinkedHashMap<>();
      for (Path file : store.moduleFilesOf(module)) {
        StateFolder.text(file).ifPresent(text -> modules.put(file.toString(), text));
      }
      String text = StateFolder.text(state.receipt(module)).orElse("");
      return Optional.of(
          new Outgoing(
              new Records(StateFolder.FORMAT, text, manifest, modules),
              receipt.get().buildId(),
              receipt.get().installedAt(),
              Json.read(manifest, Manifest.class).totalBytes()));
    } catch (IOException | Failure damaged) {
      return Optional.empty();
    }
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
    if (!builds.isEmpty() || Trees.exists(state.keptIndex(module))) {
      files.put(state.keptIndex(module), Json.write(new Index(StateFolder.FORMAT, builds)));
    }
    return files;
  }

  /** Those that are still whole. A damaged index must not stop the rebuild that replaces it. */
  List<KeptBuild> whole() {
    try {
      return all().stream()
          .filter(build -> Trees.exists(folderOf(build)) && Trees.exists(recordsOf(build)))
          .toList();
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

  /** What a new rule must close too. */
  List<Path> privateParts() {
    return whole().stream().flatMap(build -> pathsOf(build).stream()).toList();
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
