package ladle.store;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import ladle.model.ModuleFile;

/**
 * What Ladle may replace or remove for one installation. It is kept apart from the receipt, so that
 * an installation with a damaged receipt can still be rebuilt or uninstalled.
 *
 * @param adopted whether someone else filled the prefix, which then stays theirs
 * @param moduleFiles all that Ladle wrote for it, in any tree
 */
record Ownership(int format, String prefix, boolean adopted, List<String> moduleFiles) {
  List<Path> modulePaths() {
    List<Path> paths = new ArrayList<>();
    for (String file : moduleFiles) {
      paths.add(Path.of(file));
    }
    return paths;
  }

  boolean owns(Path moduleFile) {
    return moduleFiles.contains(moduleFile.toString())
        || modulePaths().stream().anyMatch(path -> Trees.isSamePlace(path, moduleFile));
  }

  Ownership with(List<ModuleFile> files) {
    List<String> all = new ArrayList<>(moduleFiles);
    for (ModuleFile file : files) {
      if (!owns(file.path())) {
        all.add(file.path().toString());
      }
    }
    return new Ownership(format, prefix, adopted, all);
  }
}
