package ladle.host;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A POSIX record lock, which NFS and Lustre share between hosts and which ends with its holder. */
final class KernelLock {
  /** The file system has no locks. */
  static final class Unsupported extends IOException {
    Unsupported(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  // Static, because the kernel keeps one lock per process and file, and drops it when any
  // descriptor of that file is closed: a held file must never be opened a second time.
  private static final Map<Path, KernelLock> HELD = new HashMap<>();

  private final Path file;
  private final RandomAccessFile open;
  private final FileLock lock;
  private int holders = 1;

  private KernelLock(Path file, RandomAccessFile open, FileLock lock) {
    this.file = file;
    this.open = open;
    this.lock = lock;
  }

  /** Making a file opens and closes it, which would drop a lock that another thread just took. */
  static synchronized void makeFile(Path file, Sharing sharing) throws IOException {
    sharing.makeFile(file);
  }

  /** {@code file} exists, and its path holds no symbolic link. */
  static Optional<KernelLock> tryTake(Path file, boolean shared) throws IOException {
    synchronized (KernelLock.class) {
      KernelLock held = HELD.get(file);
      if (held != null) {
        if (!shared || !held.lock.isShared()) {
          return Optional.empty();
        }
        held.holders++;
        return Optional.of(held);
      }
      RandomAccessFile open = new RandomAccessFile(file.toFile(), shared ? "r" : "rw");
      FileLock lock;
      try {
        lock = open.getChannel().tryLock(0, Long.MAX_VALUE, shared);
      } catch (IOException e) {
        open.close();
        throw new Unsupported(e);
      }
      if (lock == null) {
        open.close();
        return Optional.empty();
      }
      held = new KernelLock(file, open, lock);
      HELD.put(file, held);
      return Optional.of(held);
    }
  }

  void release() throws IOException {
    synchronized (KernelLock.class) {
      if (--holders == 0) {
        HELD.remove(file);
        open.close();
      }
    }
  }

  /** Whether {@code mounts}, in the form of /proc/mounts, keeps a folder's locks to this host. */
  static boolean isLocalOnly(Path folder, String mounts) {
    String options = "";
    int longest = -1;
    for (String line : mounts.split("\n")) {
      String[] fields = line.split(" ");
      if (fields.length > 3) {
        String point = fields[1].replace("\\040", " ");
        if (point.length() >= longest
            && (point.equals("/") || (folder + "/").startsWith(point + "/"))) {
          longest = point.length();
          options = fields[3];
        }
      }
    }
    return !Collections.disjoint(
        List.of(options.split(",")),
        List.of("localflock", "nolock", "local_lock=all", "local_lock=posix"));
  }
}
