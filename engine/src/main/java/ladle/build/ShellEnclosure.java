package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.host.Sharing;
import ladle.model.ModuleName;
import ladle.store.Store;

/**
 * The closed folder around a restricted prefix, for as long as a debugging shell is open. Without
 * it, a {@code make install} in that shell would make an open one.
 */
final class ShellEnclosure implements AutoCloseable {
  private final List<Path> made = new ArrayList<>();

  ShellEnclosure(Store store, ModuleName module) throws IOException {
    Optional<String> group = new Folders(store.layout().buildFolderOf(module)).group();
    Path folder = store.layout().prefixOf(module);
    if (group.isPresent()) {
      Stream.of(folder, requireNonNull(folder.getParent()))
          .filter(Files::notExists)
          .forEach(made::add);
      Sharing sharing = store.sharing().restrictedTo(group.get());
      sharing.makeFolders(folder);
      sharing.close(folder);
    }
  }

  /** Removes only empty folders. */
  @Override
  public void close() {
    made.forEach(folder -> folder.toFile().delete());
  }
}
