package ladle.store;

import java.util.ArrayList;
import java.util.List;
import ladle.model.ModuleFile;
import ladle.model.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * What Ladle may replace or remove for one installation. It is kept apart from the receipt, so that
 * an installation with a damaged receipt can still be rebuilt or uninstalled.
 *
 * @param adopted whether someone else filled the prefix, which then stays theirs
 * @param moduleFiles all that Ladle wrote for it, in any tree
 * @param outline of a restricted installation, for those who may not read its receipt
 */
record Ownership(
    int format,
    String prefix,
    boolean adopted,
    List<String> moduleFiles,
    @Nullable Receipt outline) {
  static Ownership of(Receipt receipt, List<String> moduleFiles) {
    return new Ownership(
            StateFolder.FORMAT, receipt.folder().toString(), receipt.adopted(), moduleFiles, null)
        .restrictedTo(receipt.recipe().ruled().group(), receipt);
  }

  Ownership restrictedTo(@Nullable String group, Receipt receipt) {
    return new Ownership(
        format, prefix, adopted, moduleFiles, group == null ? null : receipt.outlineFor(group));
  }

  /** The only one that may read the installation now, whatever it was built for. */
  @Nullable String group() {
    return outline == null ? null : outline.recipe().ruled().group();
  }

  Ownership with(List<ModuleFile> files) {
    List<String> all = new ArrayList<>(moduleFiles);
    for (ModuleFile file : files) {
      if (!all.contains(file.path().toString())) {
        all.add(file.path().toString());
      }
    }
    return new Ownership(format, prefix, adopted, all, outline);
  }
}
