package ladle.modulefile;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import ladle.model.Failure;
import ladle.model.ModuleMark;
import ladle.model.Spot;

/**
 * Hidden second names for Core modules. Another level can hold the same name and version as Core,
 * and then hides it; what was built against Core's module loads it as NAME/.VERSION.
 */
final class CoreTwins {
  private final Path core;
  private final Set<Path> levels = new HashSet<>();

  /** {@code furtherLevels} are looked in besides those with the usual names. */
  CoreTwins(Path tree, Collection<Path> furtherLevels) {
    this.core = tree.resolve(Spot.CORE);
    addLevels(tree.resolve(Spot.COMPILER), 2);
    addLevels(tree.resolve(Spot.TOOLCHAIN), 2);
    addLevels(tree.resolve(Spot.MPI), 4);
    levels.addAll(furtherLevels);
    levels.remove(core);
  }

  private void addLevels(Path folder, int depth) {
    if (depth == 0) {
      levels.add(folder);
    } else {
      Folders.entries(folder).forEach(inner -> addLevels(inner, depth - 1));
    }
  }

  static String nameOf(String module) {
    int version = module.lastIndexOf('/') + 1;
    return module.substring(0, version) + "." + module.substring(version);
  }

  /** Gives a twin to each module in this folder below Core that needs one. */
  void add(Path folder) {
    for (String name : Folders.names(core.resolve(folder))) {
      Path file = core.resolve(folder).resolve(name);
      try {
        if (!name.startsWith(".")
            && isHidden(folder + "/" + name)
            && (ModuleMark.isOn(file) || Folders.isClosed(file))) {
          Files.createSymbolicLink(file.resolveSibling("." + name), Path.of(name));
        }
      } catch (FileAlreadyExistsException ignored) {
        // It has its twin already.
      } catch (IOException e) {
        throw Failure.io("update the hidden name of " + file, e);
      }
    }
  }

  /** Drops the twin of a module that is gone. */
  static void drop(Path file) {
    Path twin = file.resolveSibling("." + file.getFileName());
    try {
      if (Files.isSymbolicLink(twin)
          && !Files.exists(twin)
          && Files.readSymbolicLink(twin).equals(file.getFileName())) {
        Files.deleteIfExists(twin);
      }
    } catch (IOException e) {
      throw Failure.io("remove " + twin, e);
    }
  }

  private boolean isHidden(String file) {
    return levels.stream().anyMatch(level -> level.resolve(file).toFile().exists());
  }
}
