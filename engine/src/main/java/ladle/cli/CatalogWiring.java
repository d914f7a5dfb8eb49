package ladle.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.catalog.Catalog;
import ladle.catalog.RecipeReader;
import ladle.dsl.GroovyReader;
import ladle.easyconfig.EasyconfigReader;
import ladle.model.Failure;
import ladle.settings.PlaceSettings;

/** Makes the catalog from the settings. */
final class CatalogWiring {
  private CatalogWiring() {}

  static Catalog catalog(Wiring wiring) {
    List<Path> folders = new ArrayList<>(wiring.settings().get(PlaceSettings.RECIPES));
    for (Path folder : folders) {
      if (!Files.isDirectory(folder)) {
        throw Failure.request("there is no folder of recipes at " + folder)
            .withFix("correct --recipes; 'ladle config' tells where a setting came from");
      }
    }
    folders.add(wiring.home().resolve("recipes"));
    RecipeReader easyconfigs =
        new EasyconfigReader(
            wiring.environment(),
            module ->
                StoreWiring.store(wiring).isInstalled(module)
                    || ModuleWiring.foreign(wiring).has(module),
            wiring.events());
    return new Catalog(
        folders, new GroovyReader(), easyconfigs, wiring.settings().cache().resolve("recipes"));
  }
}
