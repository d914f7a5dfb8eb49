package ladle.binary.place;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.host.Sharing;

/** A folder, which gets the modes and the group of the tree that pushes. */
record FolderPlace(Path folder, Sharing sharing) implements Place {
  @Override
  public void make() throws IOException {
    sharing.makeFolders(folder);
  }

  @Override
  public Optional<InputStream> open(String name) throws IOException {
    try {
      return Optional.of(Files.newInputStream(folder.resolve(name)));
    } catch (NoSuchFileException absent) {
      if (!Files.isDirectory(folder)) {
        throw new IOException("there is no such folder", absent);
      }
      return Optional.empty();
    }
  }

  @Override
  public OptionalLong sizeOf(String name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file) ? OptionalLong.of(Files.size(file)) : OptionalLong.empty();
  }

  @Override
  public void put(String name, Path file) throws IOException {
    Path stored = folder.resolve(name);
    Path parent = stored.resolveSibling(".").normalize();
    sharing.makeFolders(parent);
    removeOldDrafts(parent);
    Atomic.replace(
        stored,
        draft -> {
          Files.copy(file, draft);
          sharing.share(draft, false);
        });
  }

  /** A push that is killed leaves its draft, which may be as large as an archive. */
  private static void removeOldDrafts(Path parent) {
    long old = Instant.now().minus(Duration.ofDays(1)).toEpochMilli();
    Stream.ofNullable(parent.toFile().listFiles((at, name) -> Atomic.isDraft(name)))
        .flatMap(Stream::of)
        .filter(draft -> draft.lastModified() < old)
        .forEach(File::delete);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
