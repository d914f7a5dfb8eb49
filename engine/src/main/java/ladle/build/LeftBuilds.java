package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import ladle.fs.Space;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.store.BuildMark;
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
        // A finished build has given its folder up, whichever tree it was for.
        if (folder.toString().endsWith("~done~")
            || BuildMark.of(folder)
                .map(layout.state()::equals)
                .orElseGet(() -> isOwnPlace && isAbandoned(folder))) {
          left.put(folder, module);
        }
      } catch (Failure noModulesName) {
        // It is not Ladle's.
      }
    }
    return left;
  }

  /** One with no mark is of release 0.1, or is another tree's running build. */
  private static boolean isAbandoned(Path folder) {
    Folders parts = new Folders(folder);
    return Files.isDirectory(parts.scratch())
        && Files.isDirectory(parts.home())
        && Space.of(folder).changed().isBefore(Instant.now().minus(Duration.ofDays(1)));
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
