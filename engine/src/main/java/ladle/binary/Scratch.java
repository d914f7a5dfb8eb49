package ladle.binary;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Failure;
import ladle.model.Internal;

/** Private folders for archives on their way. They lie among the builds, where there is room. */
@Internal
public record Scratch(Path builds, Sharing sharing) {
  private static final String START = ".transfer-";
  private static final String LOCK = "owner";

  /** Is made once the lock is held, so that a folder which is just being opened is not taken. */
  private static final String OPENED = "opened";

  private static final Duration LONGEST_OPENING = Duration.ofDays(1);

  /** Closing it deletes it. */
  @Internal
  public record Folder(Path path, Locks.Held lock) implements AutoCloseable {
    @Override
    public void close() {
      // NFS keeps a file that is open, and its folder with it.
      lock.close();
      Deletion.quietly(path);
    }
  }

  /** Also removes what killed commands left. */
  public Folder open() throws IOException {
    Path place = mayWrite() ? builds : Path.of(System.getProperty("java.io.tmpdir"));
    new Scratch(place, sharing).abandoned().forEach(Deletion::quietly);
    Path path = Files.createTempDirectory(place, START);
    Folder folder = new Folder(path, locksIn(path).take(LOCK, List.of(), busy -> {}));
    Files.createFile(path.resolve(OPENED));
    return folder;
  }

  /** A new tree has no folder for builds yet, and one that is only read gets none. */
  private boolean mayWrite() {
    try {
      sharing.makeFolders(builds);
      return Files.isWritable(builds);
    } catch (IOException | Failure onlyRead) {
      return false;
    }
  }

  /** The folders whose commands were killed. */
  public List<Path> abandoned() {
    return Stream.ofNullable(builds.toFile().list((folder, name) -> name.startsWith(START)))
        .flatMap(Stream::of)
        .sorted()
        .map(builds::resolve)
        .filter(Scratch::isAbandoned)
        .toList();
  }

  private static boolean isAbandoned(Path folder) {
    if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) || !Files.isWritable(folder)) {
      return false;
    } else if (!Files.exists(folder.resolve(OPENED))) {
      return folder.toFile().lastModified() < Instant.now().minus(LONGEST_OPENING).toEpochMilli();
    }
    try {
      Optional<Locks.Held> free = locksIn(folder).tryTake(LOCK);
      free.ifPresent(Locks.Held::close);
      return free.isPresent();
    } catch (IOException | Failure closedMeanwhile) {
      return false;
    }
  }

  private static Locks locksIn(Path folder) {
    return new Locks(folder, Sharing.usual());
  }
}
