package ladle.modulefile;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import ladle.host.Sharing;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** Links to a flat tree's modules, in a folder for each class beside it: bio/ beside all/. */
final class ClassLinks {
  private final Path tree;
  private final List<Path> classFolders;

  ClassLinks(Path tree) {
    this.tree = tree;
    this.classFolders =
        Folders.entries(Folders.parent(tree)).stream()
            .filter(folder -> !folder.equals(tree) && !Files.isSymbolicLink(folder))
            .toList();
  }

  /** Files the module under this class and no other, with what names its default version. */
  void link(Path file, String moduleClass, Sharing sharing) {
    Path folder = tree.resolveSibling(moduleClass);
    unlink(file, folder);
    for (Path target : withRcFiles(file)) {
      Path link = folder.resolve(tree.relativize(target));
      try {
        if (Files.exists(target) && !Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
          sharing.makeFolders(Folders.parent(link));
          Files.createSymbolicLink(link, target);
        }
      } catch (FileAlreadyExistsException ignored) {
        // Another command was quicker.
      } catch (IOException e) {
        throw Failure.io("link " + link, e);
      }
    }
  }

  /** Removes the links to the module, but for the one in {@code spared}. */
  void unlink(Path file, @Nullable Path spared) {
    for (Path folder : classFolders) {
      Path link = folder.resolve(tree.relativize(file));
      try {
        if (!folder.equals(spared) && leadsTo(link, file)) {
          Files.deleteIfExists(link);
          tidy(Folders.parent(link), file, folder);
        }
      } catch (IOException e) {
        throw Failure.io("remove " + link, e);
      }
    }
  }

  private static void tidy(Path versions, Path file, Path classFolder) throws IOException {
    boolean noneLeft = Folders.names(versions).stream().allMatch(name -> name.startsWith("."));
    for (Path rc : withRcFiles(file)) {
      Path link = versions.resolve(rc.getFileName());
      if (leadsTo(link, rc) && (noneLeft || !Files.exists(rc))) {
        Files.deleteIfExists(link);
      }
    }
    Folders.removeEmpty(versions, Folders.parent(classFolder));
  }

  private static List<Path> withRcFiles(Path file) {
    return List.of(
        file, file.resolveSibling(new Lua().rcName()), file.resolveSibling(new Tcl().rcName()));
  }

  private static boolean leadsTo(Path link, Path file) throws IOException {
    return Files.isSymbolicLink(link) && Files.readSymbolicLink(link).equals(file);
  }
}
