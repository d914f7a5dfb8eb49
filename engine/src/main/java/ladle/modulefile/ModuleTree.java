package ladle.modulefile;

import java.nio.file.Path;
import ladle.model.Internal;
import ladle.model.Spot;

/**
 * A folder of modules and the scheme that names them. In a hierarchy, what the system's compiler
 * built lies in Core/, and the rest in the level that its compiler or its MPI opens.
 *
 * @param byClass whether a folder of links for each class of modules lies beside a flat tree
 */
public record ModuleTree(Path folder, boolean hierarchical, @Internal boolean byClass) {
  public ModuleTree(Path folder, boolean hierarchical) {
    this(folder, hierarchical, false);
  }

  /** The folder for {@code module use}. */
  public Path entrance() {
    return hierarchical ? folder.resolve(Spot.CORE) : folder;
  }

  /** The folder that must be on MODULEPATH for users to see the module. */
  @Internal
  public Path levelOf(Placed module) {
    return hierarchical ? folder.resolve(module.placement().at().level()) : folder;
  }

  /** The name that users load. */
  @Internal
  public String nameOf(Placed module) {
    return hierarchical ? module.placement().at().name() : Placed.flatName(module.recipe());
  }

  /** The folder that holds every version of this package at its level. */
  Path folderOf(Placed module) {
    return Folders.parent(levelOf(module).resolve(nameOf(module)));
  }

  /** Whether loading {@code module} opens a level of this very tree. */
  boolean isOpenedBy(Spot module) {
    return module.opens() != null
        && (module.module() != null || folder.toString().equals(module.tree()));
  }
}
