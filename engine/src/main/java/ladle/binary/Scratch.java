package ladle.binary;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.model.Internal;

/** Private folders for archives on their way. They lie among the builds, where there is room. */
@Internal
public record Scratch(Path builds) {
  private static final String START = ".transfer-";
  private static final Duration ABANDONED = Duration.ofDays(2);

  /** Closing it deletes it. */
  @Internal
  public record Folder(Path path) implements AutoCloseable {
    @Override
    public void close() {
      Deletion.quietly(path);
    }
  }

  /** Also removes what killed commands left long ago. */
  public Folder open() throws IOException {
    Path place = Files.isWritable(builds) ? builds : Path.of(System.getProperty("java.io.tmpdir"));
    long old = Instant.now().minus(ABANDONED).toEpochMilli();
    Stream.ofNullable(builds.toFile().listFiles((folder, name) -> name.startsWith(START)))
        .flatMap(Stream::of)
        .filter(folder -> folder.lastModified() < old)
        .forEach(folder -> Deletion.quietly(folder.toPath()));
    return new Folder(Files.createTempDirectory(place, START));
  }
}
