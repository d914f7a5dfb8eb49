package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import ladle.model.Dependency;
import ladle.model.Handover;
import ladle.model.ModuleName;
import ladle.model.PlannedBuild;
import ladle.model.Receipt;
import ladle.modulefile.FlatModules;
import ladle.store.Store;

/** Shows EasyBuild what Ladle has installed, for a build that is handed over to it. */
final class ModulesForEasyBuild {
  private final Store store;
  private final Path folder;
  private final Set<ModuleName> written = new HashSet<>();

  private ModulesForEasyBuild(Store store, Path folder) {
    this.store = store;
    this.folder = folder;
  }

  static void write(PlannedBuild build, Store store, Folders folders) throws IOException {
    if (build.recipe().origins().handover() == null) {
      return;
    }
    Path folder = Files.createDirectories(folders.work().resolve(Handover.MODULES_OF_NEEDS));
    Path tree = folder.resolveSibling(Handover.MODULES_OF_TREE);
    Files.deleteIfExists(tree);
    Files.createSymbolicLink(tree, store.layout().modules());
    ModulesForEasyBuild modules = new ModulesForEasyBuild(store, folder);
    for (Dependency.OnModule need : build.modules()) {
      modules.add(need.module());
      Path file = folder.resolve(need.module().toString());
      if (build.recipe().origins().hiddenNeeds().contains(need.name()) && Files.exists(file)) {
        Files.write(file.resolveSibling("." + need.module().version()), Files.readAllBytes(file));
      }
    }
  }

  private void add(ModuleName module) throws IOException {
    Receipt receipt = written.add(module) ? store.layers().receipt(module).orElse(null) : null;
    if (receipt == null) {
      return;
    }
    ModuleName target = receipt.recipe().moduleSpec().aliasOf();
    Receipt shown = target == null ? receipt : store.layers().receipt(target).orElse(receipt);
    Files.createDirectories(folder.resolve(module.name()));
    Files.writeString(folder.resolve(module.toString()), FlatModules.textOf(shown));
    for (Dependency.OnModule need : shown.build().modules()) {
      if (need.role() == Dependency.Role.RUN) {
        add(need.module());
      }
    }
  }
}
