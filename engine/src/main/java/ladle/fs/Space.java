package ladle.fs;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import ladle.model.Internal;

/** What a file or a folder holds, as far as this user can read it, and when that last changed. */
@Internal
public record Space(long bytes, Instant changed) {
  public static Space of(Path root) {
    class Sum extends SimpleFileVisitor<Path> {
      private long bytes;
      private long latest = root.toFile().lastModified();

      @Override
      public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        bytes += attributes.isRegularFile() ? attributes.size() : 0;
        latest = Math.max(latest, attributes.lastModifiedTime().toMillis());
        return FileVisitResult.CONTINUE;
      }

      @Override
      public FileVisitResult visitFileFailed(Path file, IOException closedOrGone) {
        return FileVisitResult.CONTINUE;
      }
    }
    Sum sum = new Sum();
    try {
      Files.walkFileTree(root, sum);
    } catch (IOException changedMeanwhile) {
      // What was counted so far is as good as any figure.
    }
    return new Space(sum.bytes, Instant.ofEpochMilli(sum.latest));
  }
}
