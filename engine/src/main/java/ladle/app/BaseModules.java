package ladle.app;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ladle.model.ModuleFile;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.modulefile.Bridges;
import ladle.modulefile.ModuleWriter;
import ladle.store.Layers;
import ladle.store.Tree;

/** Sees that what the own tree's modules load from bases can be loaded, and says how. */
final class BaseModules {
  private final Layers layers;
  private final ModuleWriter writer;
  private final Bridges bridges;

  /** In the order of {@code module use}, where the last counts most. */
  private final List<Tree> lowestFirst;

  BaseModules(Layers layers, ModuleWriter writer) {
    this.layers = layers;
    this.writer = writer;
    this.bridges = writer.bridges();
    this.lowestFirst = new ArrayList<>(layers.bases());
    Collections.reverse(lowestFirst);
  }

  /**
   * Makes the bridges that {@code modules} need, and brings the others up to date.
   *
   * @param prune whether those of another naming or syntax are removed
   */
  void refresh(Collection<ModuleName> modules, boolean prune) {
    if (!layers.everHadBases() || !layers.hasAllBases()) {
      return;
    }
    Map<Path, ModuleName> present = bridges.present();
    List<Receipt> needed =
        inBases(withNamesakes(Stream.concat(modules.stream(), present.values().stream()).toList()));
    List<Path> folders = foldersOfBases(needed);
    List<Receipt> written = new ArrayList<>();
    Set<Path> needless = new TreeSet<>();
    Set<Path> current = new HashSet<>();
    for (Receipt receipt : needed) {
      Path file = writer.fileOf(receipt);
      current.add(file);
      // During a change, the base's modules are out of sight.
      if (!layers.treeOf(receipt.module()).isBeingChanged(receipt.module())) {
        Optional<ModuleFile> bridge = bridges.render(receipt, folderServing(receipt), folders);
        if (bridge.isEmpty()) {
          needless.add(file);
        } else if (bridges.write(bridge.get(), layers.groupOf(receipt.module()).orElse(null))) {
          written.add(receipt);
        }
      }
    }
    present.forEach(
        (file, module) -> {
          if (!layers.isInBase(module) || (prune && !current.contains(file))) {
            needless.add(file);
          }
        });
    bridges.remove(needless.stream().filter(present::containsKey).toList());
    writer.published(written);
  }

  /** The commands that load these installations, wherever they are. */
  List<String> howToLoad(List<Receipt> receipts) {
    if (lowestFirst.isEmpty()) {
      return writer.howToLoad(receipts);
    }
    List<Receipt> loaded = inBases(receipts.stream().map(Receipt::module).toList());
    return writer.howToLoad(
        receipts, foldersOfBases(loaded).stream().map(bridges::entranceOf).toList());
  }

  /** Those that have this tree's naming and syntax. Any installation of a base tells. */
  private List<Path> foldersOfBases(List<Receipt> needed) {
    List<Path> folders = new ArrayList<>();
    for (Tree base : lowestFirst) {
      List<Receipt> itsOwn =
          needed.stream().filter(it -> layers.treeOf(it.module()).equals(base)).toList();
      (itsOwn.isEmpty() ? anyOf(base).stream() : itsOwn.stream())
          .flatMap(receipt -> folderServing(receipt).stream())
          .distinct()
          .forEachOrdered(folders::add);
    }
    return folders;
  }

  private Optional<Receipt> anyOf(Tree base) {
    return base.installed().stream()
        .filter(module -> layers.treeOf(module).equals(base) && base.barrier(module).isEmpty())
        .flatMap(module -> layers.readable(module).stream())
        .findFirst();
  }

  private List<ModuleName> withNamesakes(List<ModuleName> modules) {
    Map<String, List<ModuleName>> byName =
        layers.installed().stream().collect(Collectors.groupingBy(ModuleName::name));
    List<ModuleName> all = new ArrayList<>(modules);
    for (Receipt loaded : layers.loadedBy(modules)) {
      byName.getOrDefault(loaded.module().name(), List.of()).stream()
          .filter(other -> other.version().startsWith(loaded.recipe().version() + "-"))
          .flatMap(other -> layers.readable(other).stream())
          .filter(other -> bridges.isHiddenBy(loaded, other))
          .forEach(other -> all.add(other.module()));
    }
    return all;
  }

  private List<Receipt> inBases(List<ModuleName> modules) {
    return layers.loadedBy(modules).stream()
        .filter(receipt -> layers.isInBase(receipt.module()))
        .filter(receipt -> layers.barrier(receipt.module()).isEmpty())
        .toList();
  }

  private Optional<Path> folderServing(Receipt receipt) {
    ModuleName module = receipt.module();
    return bridges.folderServing(receipt, layers.treeOf(module).moduleFilesOf(module));
  }
}
