package ladle.build.source;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Makes regular files with few system calls, and never through a link. Threads may share it. */
final class FileMaker {
  private static final Set<StandardOpenOption> NEW_FILE =
      Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

  record NewFile(Path path, int mode, FileTime time) {}

  interface Content {
    void writeTo(FileChannel out) throws IOException;
  }

  private final Path root;
  private final Map<Integer, FileAttribute<?>> permissions = new ConcurrentHashMap<>();

  /** The modes that the umask leaves whole, for which a file needs no second system call. */
  private final Map<Integer, Boolean> survivesUmask = new ConcurrentHashMap<>();

  FileMaker(Path root) {
    this.root = root;
  }

  /** Replaces an earlier file or link of that name, but no folder. */
  void make(NewFile file, Content content) throws IOException {
    try (FileChannel out = create(file)) {
      content.writeTo(out);
    }
    if (!survivesUmask.containsKey(file.mode())) {
      survivesUmask.put(file.mode(), Folders.modeOf(file.path()) == file.mode());
    }
    if (!survivesUmask.getOrDefault(file.mode(), false)) {
      Folders.setMode(file.path(), file.mode());
    }
    Folders.setTime(file.path(), file.time());
  }

  static void write(ByteBuffer bytes, FileChannel out) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }

  IOException bothFolderAndFile(Path path, IOException cause) {
    return new IOException("'" + root.relativize(path) + "' is both a folder and a file", cause);
  }

  private FileChannel create(NewFile file) throws IOException {
    FileAttribute<?> mode = permissions.computeIfAbsent(file.mode(), FileMaker::attributeOf);
    try {
      return FileChannel.open(file.path(), NEW_FILE, mode);
    } catch (FileAlreadyExistsException earlierEntry) {
      if (Files.isDirectory(file.path(), LinkOption.NOFOLLOW_LINKS)) {
        throw bothFolderAndFile(file.path(), earlierEntry);
      }
      Files.delete(file.path());
      return FileChannel.open(file.path(), NEW_FILE, mode);
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private static FileAttribute<?> attributeOf(int mode) {
    Set<PosixFilePermission> granted = EnumSet.allOf(PosixFilePermission.class);
    granted.removeIf(permission -> (mode & (0400 >> permission.ordinal())) == 0);
    return PosixFilePermissions.asFileAttribute(granted);
  }
}
