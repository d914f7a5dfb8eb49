package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.ModuleFile;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Receipt;

/** Tells what is Ladle's to replace or remove from what others put in the same tree. */
final class Owners {
  private final Layout layout;
  private final StateFolder state;

  Owners(Layout layout, StateFolder state) {
    this.layout = layout;
    this.state = state;
  }

  /** What is recorded so far for the installation that {@code receipt} describes. */
  Ownership of(Receipt receipt) {
    return recorded(receipt.module()).orElseGet(() -> Ownership.of(receipt, List.of()));
  }

  /** Those that were written for it and have not been removed or replaced by someone else. */
  List<Path> moduleFiles(ModuleName module) {
    List<Path> files = new ArrayList<>();
    Optional<Ownership> owned = recorded(module);
    for (String name : owned.map(Ownership::moduleFiles).orElse(List.of())) {
      Path file = Path.of(name);
      if (!Trees.exists(file)) {
        file = afterMove(file, Path.of(owned.get().prefix()), layout.prefixOf(module));
      }
      boolean closed = owned.get().group() != null && Files.exists(file) && !Files.isReadable(file);
      if ((closed || ModuleMark.isOn(file)) && !files.contains(file)) {
        files.add(file);
      }
    }
    return files;
  }

  /** Where a file of a tree is, if the tree was moved so that {@code from} became {@code to}. */
  private static Path afterMove(Path file, Path from, Path to) {
    while (!file.startsWith(from)) {
      if (from.getNameCount() < 2 || !to.endsWith(from.getFileName())) {
        return file;
      }
      from = Trees.parent(from);
      to = Trees.parent(to);
    }
    return to.resolve(from.relativize(file));
  }

  /** Absent unless it is restricted. Whoever needs a damaged record tells of it. */
  Optional<Receipt> outline(ModuleName module) {
    try {
      return recorded(module).map(Ownership::outline);
    } catch (Failure damaged) {
      return Optional.empty();
    }
  }

  boolean ownsPrefix(ModuleName module) {
    Optional<Ownership> owned = recorded(module);
    if (owned.isEmpty()) {
      return false;
    }
    Path prefix = layout.prefixOf(module);
    // The records in a copy of a tree still name the original's files.
    Path recorded = Path.of(owned.get().prefix());
    if (!Trees.isSamePlace(recorded, prefix)) {
      if (!Files.exists(recorded)) {
        if (Trees.exists(prefix)) {
          throw moved(module, recorded);
        }
        return false;
      }
      throw Failure.request(
              module
                  + " is installed in "
                  + owned.get().prefix()
                  + ", not under "
                  + layout.software())
          .withFix("use the --prefix or --software-dir that it was installed with");
    }
    return !owned.get().adopted() && !isEasyBuilds(prefix);
  }

  /** What is wrong if an installation's folder is not where its receipt says. */
  Optional<Failure> absence(Receipt receipt) {
    ModuleName module = receipt.module();
    Path recorded = Path.of(receipt.prefix());
    String[] content = recorded.toFile().list();
    boolean gone = content == null && (Files.notExists(recorded) || Files.isRegularFile(recorded));
    if (gone
        && !Files.isDirectory(receipt.folder())
        && Files.isDirectory(layout.prefixOf(module))) {
      return Optional.of(moved(module, receipt.folder()));
    }
    if (!gone && !(content != null && content.length == 0 && hadFiles(module))) {
      return Optional.empty();
    }
    return Optional.of(
        Failure.work(module + "'s folder " + recorded + (gone ? " is gone" : " was emptied"))
            .withFix(
                "put it back, or run  ladle install --rebuild "
                    + module
                    + "  or  ladle uninstall "
                    + module));
  }

  private boolean hadFiles(ModuleName module) {
    try {
      return StateFolder.read(state.manifest(module), Manifest.class, "")
          .filter(manifest -> !manifest.entries().isEmpty())
          .isPresent();
    } catch (Failure forVerifyToTell) {
      return false;
    }
  }

  private Failure moved(ModuleName module, Path from) {
    Path to = layout.prefixOf(module);
    return Failure.work(module + " was moved from " + from + " to " + to)
        .withDetails(List.of("its module and its programs still name the old place"))
        .withFix(
            "move it back, or make the old place a symbolic link to the new; to build it anew,"
                + " delete the moved folder and run  ladle install --rebuild "
                + module);
  }

  /** Refuses to build into a folder that holds what Ladle did not install. */
  void requireFreePrefix(ModuleName module) throws IOException {
    Path prefix = layout.prefixOf(module);
    if (ownsPrefix(module)
        || !Trees.exists(prefix)
        || (Files.isDirectory(prefix, LinkOption.NOFOLLOW_LINKS)
            && Trees.children(prefix).isEmpty())) {
      return;
    }
    throw Failure.work(prefix + " holds software that Ladle did not install, so it is left alone")
        .withFix(
            Trees.exists(state.receipt(module))
                ? "to build it anew, move that folder away first"
                : "move that folder away, or adopt it: ladle install --module-only " + module);
  }

  static void requireOwnModules(List<ModuleFile> modules) {
    for (ModuleFile file : modules) {
      // A power cut can leave an empty file, which is no use to anyone.
      if (file.path().toFile().length() > 0 && !ModuleMark.isOn(file.path())) {
        throw Failure.work(
                file.path() + " is a module that Ladle did not write, so it is left alone")
            .withFix("move it away, or give Ladle a tree of its own with --modules-dir");
      }
    }
  }

  /**
   * EasyBuild may have installed over Ladle's work. It leaves a copy of its recipe in the prefix.
   */
  static boolean isEasyBuilds(Path prefix) {
    String recipe = Trees.parent(prefix).getFileName() + "-" + prefix.getFileName() + ".eb";
    return Trees.exists(prefix.resolve("easybuild").resolve(recipe));
  }

  /** Without its record, an installation owns what its receipt and the flat tree suggest. */
  private Optional<Ownership> recorded(ModuleName module) {
    return StateFolder.read(state.ownership(module), Ownership.class, "remove that file")
        .or(
            () ->
                StateFolder.read(state.receipt(module), Receipt.class, "remove that file")
                    .map(this::impliedBy));
  }

  private Ownership impliedBy(Receipt receipt) {
    String flat = layout.modules().resolve(receipt.module().toString()).toString();
    return Ownership.of(receipt, List.of(flat + ".lua", flat));
  }

  /** Those that were ever written for it, be they there or not. */
  List<Path> recordedModuleFiles(ModuleName module) {
    try {
      return recorded(module).stream()
          .flatMap(owned -> owned.moduleFiles().stream())
          .map(Path::of)
          .toList();
    } catch (Failure toldWhenItIsChanged) {
      return List.of();
    }
  }
}
