package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.store.Store;

/** The build folders that failed, killed and kept builds of one tree have left. */
@Internal
public final class LeftBuilds {
  private LeftBuilds() {}

  /**
   * The place for builds may be /tmp, or be shared with other trees; what is theirs is left out.
   */
  public static Map<Path, ModuleName> of(Store store) {
    Layout layout = store.layout();
    boolean isOwnPlace = Objects.equals(layout.build().getParent(), layout.state().getParent());
    Map<Path, ModuleName> left = new TreeMap<>();
    for (Path folder : foldersIn(layout.build()).flatMap(LeftBuilds::foldersIn).toList()) {
      try {
        ModuleName module =
            ModuleName.parse(
                layout
                    .build()
                    .relativize(folder)
                    .toString()
                    .replaceFirst("/\\.(.*)~done~$", "/$1"));
        Folders parts = new Folders(folder);
        if (Files.exists(store.logOf(module))
            || (isOwnPlace
                && Files.isDirectory(parts.scratch())
                && Files.isDirectory(parts.home()))) {
          left.put(folder, module);
        }
      } catch (Failure noModulesName) {
        // It is not Ladle's.
      }
    }
    return left;
  }

  /** Call it under the module's lock. */
  public static void remove(Path folder) throws IOException {
    new Folders(folder).delete();
    folder.toFile().getParentFile().delete();
  }

  private static Stream<Path> foldersIn(Path folder) {
    return Stream.ofNullable(folder.toFile().list())
        .flatMap(Stream::of)
        .map(folder::resolve)
        .filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS));
  }
}
