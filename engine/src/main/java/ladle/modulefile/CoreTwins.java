package ladle.modulefile;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.model.Failure;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;

/**
 * Hidden second names for Core modules. A compiler's level can hold the same name and version as
 * Core, and then hides it; what was built against Core's module loads it as NAME/.VERSION.
 */
final class CoreTwins {
  private final Path core;
  private final List<Path> compilerLevels = new ArrayList<>();

  CoreTwins(Path tree) {
    this.core = tree.resolve(ModuleTree.CORE);
    for (Path compiler : Folders.entries(tree.resolve(ModuleTree.COMPILER))) {
      compilerLevels.addAll(Folders.entries(compiler));
    }
  }

  static String nameOf(ModuleName module) {
    return module.name() + "/." + module.version();
  }

  /** The top of the hierarchy that a package's folder lies in, if it lies in one. */
  static Optional<Path> treeOf(Path packageFolder) {
    Path level = packageFolder.resolve("..").normalize();
    Path compilers = level.resolve("../..").normalize();
    if (compilers.endsWith(ModuleTree.COMPILER)) {
      return Optional.ofNullable(compilers.getParent());
    }
    return level.endsWith(ModuleTree.CORE)
        ? Optional.ofNullable(level.getParent())
        : Optional.empty();
  }

  /** Gives a twin to each of the package's modules that needs one, and drops those left behind. */
  void refresh(String name) {
    for (Path file : Folders.entries(core.resolve(name))) {
      String fileName = String.valueOf(file.getFileName());
      try {
        if (fileName.startsWith(".")) {
          if (Files.isSymbolicLink(file)
              && !Files.exists(file)
              && Files.readSymbolicLink(file).equals(Path.of(fileName.substring(1)))) {
            Files.deleteIfExists(file);
          }
        } else if (isHidden(name + "/" + fileName) && ModuleMark.isOn(file)) {
          Files.createSymbolicLink(file.resolveSibling("." + fileName), Path.of(fileName));
        }
      } catch (FileAlreadyExistsException ignored) {
        // It has its twin already.
      } catch (IOException e) {
        throw Failure.io("update the hidden name of " + file, e);
      }
    }
  }

  private boolean isHidden(String file) {
    return compilerLevels.stream().anyMatch(level -> level.resolve(file).toFile().exists());
  }
}
