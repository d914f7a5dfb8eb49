package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import ladle.host.Locks;
import ladle.model.Events;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * One lock for a whole tree, which installs share. Between its builds an install holds no other,
 * and yet counts on the modules and sources that it has made ready.
 */
@Internal
public final class Presence {
  /** No package's name is empty, so this is no module's lock. */
  private static final String NAME = "@installs";

  /** A hold on the tree, until it is closed. */
  @Internal
  public static final class Hold implements AutoCloseable {
    private final Locks.@Nullable Held held;
    private final boolean alone;

    private Hold(Locks.@Nullable Held held, boolean alone) {
      this.held = held;
      this.alone = alone;
    }

    /** Whether no install was seen. */
    public boolean isAlone() {
      return alone;
    }

    @Override
    public void close() {
      if (held != null) {
        held.close();
      }
    }
  }

  private final Locks locks;
  private final Path folder;
  private final Events events;

  Presence(Locks locks, Path folder, Events events) {
    this.locks = locks;
    this.folder = folder;
    this.events = events;
  }

  /** Waits for a collection to end. It holds nothing in a tree that is new, or is only read. */
  public Hold ofInstall() {
    try {
      return new Hold(
          Files.isWritable(folder)
              ? locks.takeShared(NAME, busy -> events.notice("waiting for ladle gc"))
              : null,
          false);
    } catch (IOException toldByWhatNeedsToWrite) {
      return new Hold(null, false);
    }
  }

  /** Never waits. One that is not {@code removing} only looks, and keeps no install out. */
  public Hold ofCollector(boolean removing) {
    if (!Files.exists(new StateFolder(folder).formatFile())
        || (!removing && !Files.isWritable(folder))) {
      return new Hold(null, true);
    }
    try {
      Optional<Locks.Held> held = locks.tryTake(NAME);
      if (!removing) {
        held.ifPresent(Locks.Held::close);
      }
      return new Hold(held.orElse(null), held.isPresent());
    } catch (IOException e) {
      throw Store.cannot("lock " + folder, e);
    }
  }
}
