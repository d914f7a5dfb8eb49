package ladle.fetch;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import ladle.model.Failure;

/**
 * Keeps processes from doing the same download at once. It only saves work: files enter the cache
 * by atomic rename, so a file system with no locks is still safe.
 */
final class FolderLock implements AutoCloseable {
  private final FileChannel channel;
  private final boolean held;

  private FolderLock(FileChannel channel, boolean held) {
    this.channel = channel;
    this.held = held;
  }

  static FolderLock take(Path folder, Runnable beforeWaiting) throws IOException {
    Files.createDirectories(folder);
    FileChannel channel =
        FileChannel.open(
            folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (!tryLock(channel)) {
        beforeWaiting.run();
        do {
          Partial.pause(Duration.ofMillis(50));
        } while (!tryLock(channel));
      }
      return new FolderLock(channel, true);
    } catch (IOException noLocksHere) {
      return new FolderLock(channel, false);
    } catch (Failure interrupted) {
      channel.close();
      throw interrupted;
    }
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  boolean isHeld() {
    return held;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
