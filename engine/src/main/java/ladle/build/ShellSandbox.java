package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.host.sandbox.Sandboxes;
import ladle.host.sandbox.View;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.store.Store;
import org.jspecify.annotations.Nullable;

/** A failed build's sandbox, opened again for a shell. Its prefix is what the build left of it. */
@Internal
public final class ShellSandbox implements AutoCloseable {
  private @Nullable View view;
  private @Nullable ShellEnclosure enclosure;
  private List<Path> made = List.of();

  public ShellSandbox(Store store, ModuleName module, Path temporaryLink, Events events)
      throws IOException {
    Folders folders = new Folders(store.layout().buildFolderOf(module));
    Optional<Walls> walls = Walls.of(folders).filter(kept -> kept.level() != Walls.Level.NONE);
    try {
      if (walls.isPresent()) {
        open(walls.get(), folders, store, module, temporaryLink);
      }
    } catch (IOException e) {
      close();
      events.warn(
          "this shell is not in the build's sandbox, and its prefix is the real one, which users may be running: "
              + Failure.reason(e));
    }
    if (view == null || walls.orElseThrow().level() != Walls.Level.STAGED) {
      enclosure = new ShellEnclosure(store, module);
    }
  }

  /** The root folder as the shell sees it. */
  public Path root() {
    return view == null ? Path.of("/") : view.root();
  }

  private void open(Walls walls, Folders folders, Store store, ModuleName module, Path link)
      throws IOException {
    Masonry masonry = new Masonry(walls, folders);
    masonry.keepInSight(link);
    if (walls.level() == Walls.Level.STAGED) {
      Path folder = store.layout().prefixOf(module);
      Path parent = requireNonNull(folder.getParent());
      Path partial = store.partialPrefixOf(module);
      Path inner = folders.group().isPresent() ? partial.resolve(Layout.RESTRICTED) : partial;
      made = Stream.of(inner, partial, parent).filter(Files::notExists).toList();
      store.sharing().makeFolders(parent);
      masonry.stage(Files.createDirectories(folders.covers().resolve("stage")), folder);
      Files.createDirectories(inner);
      masonry.mount(partial, folder);
    }
    List<Path> systemPath = walls.systemPath().stream().map(Path::of).toList();
    view = new Sandboxes(systemPath).open(masonry.finish(), folders.root());
    view.entrance(view.root());
  }

  /** Removes only empty folders. */
  @Override
  public void close() {
    if (view != null) {
      view.close();
      view = null;
    }
    if (enclosure != null) {
      enclosure.close();
    }
    made.forEach(folder -> folder.toFile().delete());
  }
}
