package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import ladle.fs.Atomic;
import ladle.fs.Deletion;

/**
 * A stand-in for an installation that stays in use while its successor compiles, in case a step
 * writes there unannounced. Past a budget, files are hard links: those survive being deleted or
 * replaced, as installers do, but not being edited in place.
 */
final class Snapshot {
  private static final long COPIED_BYTES = 256L << 20;

  private final Path original;
  private final Path copy;
  private long budget = COPIED_BYTES;

  Snapshot(Path original, Path copy) {
    this.original = original;
    this.copy = copy;
  }

  /** The snapshot appears whole, by way of {@code via}, or not at all. */
  void take(Path via) throws IOException {
    try {
      Trees.copy(original, via, this::shouldLink);
      Atomic.rename(via, copy);
    } catch (IOException noRoomOrNoLinks) {
      // A precaution must not stop a rebuild.
      Deletion.tree(via);
    }
  }

  /** A path under the original that is not as it was; none if there is no snapshot. */
  Optional<Path> firstChange() throws IOException {
    return Trees.exists(copy) ? firstChange(original, copy) : Optional.empty();
  }

  private boolean shouldLink(Path file) {
    budget -= file.toFile().length();
    return budget < 0;
  }

  private static Optional<Path> firstChange(Path now, Path before) throws IOException {
    if (!Trees.exists(now) || !Trees.exists(before)) {
      return Optional.of(now);
    }
    BasicFileAttributes current = Trees.attributes(now);
    BasicFileAttributes earlier = Trees.attributes(before);
    if (current.isDirectory() && earlier.isDirectory()) {
      Set<Path> names = new TreeSet<>();
      for (Path folder : List.of(now, before)) {
        Trees.children(folder).forEach(child -> names.add(child.getFileName()));
      }
      // Merely using Python software writes these.
      names.remove(Path.of("__pycache__"));
      for (Path name : names) {
        Optional<Path> change = firstChange(now.resolve(name), before.resolve(name));
        if (change.isPresent()) {
          return change;
        }
      }
      return Optional.empty();
    }
    if (current.isOther() && earlier.isOther()) {
      // Using a FIFO changes its time.
      return Optional.empty();
    }
    boolean same =
        (current.isSymbolicLink() && earlier.isSymbolicLink())
            ? Files.readSymbolicLink(now).equals(Files.readSymbolicLink(before))
            : current.size() == earlier.size()
                && Trees.mode(now) == Trees.mode(before)
                && current.lastModifiedTime().toMillis() == earlier.lastModifiedTime().toMillis();
    return same ? Optional.empty() : Optional.of(now);
  }
}
