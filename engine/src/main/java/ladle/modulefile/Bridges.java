package ladle.modulefile;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleFile;
import ladle.model.ModuleMark;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import org.jspecify.annotations.Nullable;

/**
 * A tree's own modules for installations of its bases. A base's module opens only the base's
 * levels, and may have another name or language than this tree's modules ask for.
 */
@Internal
public final class Bridges {
  private static final String TAG = "It stands for an installation in a base.";

  private final ModuleWriter writer;
  private final ModuleTree tree;
  private final Syntax syntax;
  private final Sharing sharing;

  Bridges(ModuleWriter writer, Syntax syntax, Sharing sharing) {
    this.writer = writer;
    this.tree = writer.tree();
    this.syntax = syntax;
    this.sharing = sharing;
  }

  /** The top of the folder in which one of {@code files} is what this tree would call it. */
  public Optional<Path> folderServing(Receipt receipt, List<Path> files) {
    String wanted = "/" + nameInTree(receipt);
    return files.stream()
        .map(Path::toString)
        .filter(file -> file.endsWith(wanted))
        .map(file -> Path.of(file.substring(0, file.length() - wanted.length())))
        .filter(folder -> !folder.endsWith(receipt.placed().at().level()))
        .findFirst();
  }

  private Path nameInTree(Receipt receipt) {
    return tree.folder().relativize(writer.fileOf(receipt));
  }

  /** The folder for {@code module use}, in a folder of modules with this tree's naming. */
  public Path entranceOf(Path folder) {
    return new ModuleTree(folder, tree.hierarchical()).entrance();
  }

  /** Whether {@code other}'s level hides a Core module, which then needs a twin in this tree. */
  public boolean isHiddenBy(Receipt module, Receipt other) {
    return tree.hierarchical()
        && module.placed().at().isInCore()
        && module.placed().at().name().equals(other.placed().at().name());
  }

  /**
   * Empty if the base's module will do. In a hierarchy each has one, so that all that this tree's
   * modules load is at their own levels.
   *
   * @param serving as {@link #folderServing} gives it
   * @param ofBases the bases' folders of modules, the one that counts most last
   */
  public Optional<ModuleFile> render(Receipt receipt, Optional<Path> serving, List<Path> ofBases) {
    if (serving.isPresent() && !tree.hierarchical()) {
      return Optional.empty();
    }
    List<String> lines = new ArrayList<>();
    if (serving.isPresent() && receipt.recipe().moduleSpec().aliasOf() == null) {
      lines.add(syntax.opening(ModuleMark.of(receipt.module())));
      writer.claimsOf(Placed.of(receipt)).forEach(claim -> lines.add(syntax.comment(claim.text())));
      lines.add(syntax.include(serving.get().resolve(nameInTree(receipt))));
    } else {
      lines.add(writer.render(receipt).get(0).content().stripTrailing());
    }
    if (tree.hierarchical()) {
      List<Path> folders = new ArrayList<>(ofBases);
      serving.ifPresent(folders::remove);
      folders.add(tree.folder());
      for (String level : levelsOpenedBy(Placed.of(receipt))) {
        folders.forEach(folder -> lines.add(syntax.openLevel(folder.resolve(level), true)));
      }
    }
    lines.add(syntax.comment(TAG));
    return Optional.of(new ModuleFile(writer.fileOf(receipt), String.join("\n", lines) + "\n"));
  }

  private static List<String> levelsOpenedBy(Placed module) {
    return Stream.of(module.spareLevel(), module.placement().at().opens())
        .filter(Objects::nonNull)
        .toList();
  }

  /** Those that the tree has, each with the installation that it stands for. */
  public Map<Path, ModuleName> present() {
    Map<Path, ModuleName> found = new TreeMap<>();
    collect(tree.folder(), found);
    return found;
  }

  private static void collect(Path folder, Map<Path, ModuleName> found) {
    for (Path entry : Folders.entries(folder)) {
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        collect(entry, found);
      } else if (!entry.toString().endsWith("~") && isBridge(entry)) {
        ModuleMark.ownerOf(entry).ifPresent(owner -> found.put(entry, ModuleName.parse(owner)));
      }
    }
  }

  private static boolean isBridge(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && ModuleMark.isOn(file)
        && textOf(file).stripTrailing().endsWith(TAG);
  }

  /** Returns whether it changed the file. Any other module in that place stays. */
  public boolean write(ModuleFile bridge, @Nullable String onlyForGroup) {
    Path file = bridge.path();
    if (Files.exists(file) && (!isBridge(file) || textOf(file).equals(bridge.content()))) {
      return false;
    }
    try {
      sharing.restrictedTo(onlyForGroup).write(file, bridge.content());
      return true;
    } catch (IOException e) {
      throw Failure.io("write " + file, e);
    }
  }

  public void remove(List<Path> files) {
    for (Path file : files) {
      try {
        Files.deleteIfExists(file);
      } catch (IOException e) {
        throw Failure.io("remove " + file, e);
      }
    }
    writer.withdrawn(files);
  }

  private static String textOf(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException removedMeanwhile) {
      return "";
    }
  }
}
