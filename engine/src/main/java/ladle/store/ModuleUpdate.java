package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.ModuleFile;
import ladle.model.Receipt;

/** Writes an installation's modules again, under its lock. It touches no file that is unchanged. */
final class ModuleUpdate {
  private final Store store;
  private final Receipt receipt;
  private final Path receiptFile;

  ModuleUpdate(Store store, Receipt receipt) {
    this.store = store;
    this.receipt = receipt;
    this.receiptFile = store.state().receipt(receipt.module());
  }

  /** With {@code edited}, a receipt that differs is replaced together with the modules. */
  void write(List<ModuleFile> modules, boolean edited) throws IOException {
    String stored = requireSameBuild();
    Owners.requireOwnModules(modules);
    Ownership owned = store.owners().of(receipt);
    Map<Path, String> files = changes(owned, modules);
    Function<Path, Sharing> sharingOf = store.sharingOf(receipt.module(), owned.group());
    String json = edited ? Json.write(receipt) : stored;
    if (json.equals(stored)) {
      // Each file is right on its own and can be made again, so no journal or disk is awaited.
      for (Map.Entry<Path, String> file : files.entrySet()) {
        sharingOf.apply(file.getKey()).write(file.getKey(), file.getValue());
      }
    } else {
      Map<Path, String> all = new LinkedHashMap<>(Map.of(receiptFile, json));
      all.putAll(files);
      store.transact(receipt.module(), journal -> journal.stage(all, sharingOf, true));
    }
  }

  /** Returns the stored receipt's text, which is searched because parsing it costs far more. */
  private String requireSameBuild() {
    String stored = StateFolder.text(receiptFile).orElse("");
    if (!stored.contains('"' + receipt.buildId() + '"')) {
      throw Failure.work(
              receipt.module() + " was rebuilt or removed while its module was being made")
          .withFix("run the command again");
    }
    return stored;
  }

  /** The files to write; a module file is recorded as Ladle's before it appears. */
  private Map<Path, String> changes(Ownership owned, List<ModuleFile> modules) {
    Map<Path, String> files = new LinkedHashMap<>();
    Ownership now = owned.with(modules).restrictedTo(owned.group(), receipt);
    if (now.moduleFiles().size() > owned.moduleFiles().size()
        || !Objects.equals(now.outline(), owned.outline())) {
      files.put(store.state().ownership(receipt.module()), Json.write(now));
    }
    for (ModuleFile file : modules) {
      if (!holds(file.path(), file.content())) {
        files.put(file.path(), file.content());
      }
    }
    return files;
  }

  private static boolean holds(Path file, String content) {
    return file.toFile().exists() && StateFolder.text(file).orElse("").equals(content);
  }
}
