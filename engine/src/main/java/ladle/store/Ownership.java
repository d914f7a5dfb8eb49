package ladle.store;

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
  Ownership with(List<ModuleFile> files) {
    List<String> all = new ArrayList<>(moduleFiles);
    for (ModuleFile file : files) {
      if (!all.contains(file.path().toString())) {
        all.add(file.path().toString());
      }
    }
    return new Ownership(format, prefix, adopted, all);
  }
}
