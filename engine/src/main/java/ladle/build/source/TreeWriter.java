package ladle.build.source;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.build.source.FileMaker.NewFile;
import ladle.model.Units;
import org.apache.commons.io.IOUtils;

/** Writes an archive's entries below one new folder, and nowhere else. */
final class TreeWriter implements AutoCloseable {
  /** On a shared node, nobody else may change a source; nor is anything set-user-id. */
  private static final int KEPT_BITS = 0775;

  /** A larger file is not held in memory. */
  private static final int QUEUED_BYTES = 1 << 20;

  /** A stretch of a sparse file that holds data. */
  record Extent(long offset, long length) {}

  private record FolderFacts(int mode, FileTime time) {}

  private final Path root;
  private final Limits limits;
  private final Set<Path> realFolders = new HashSet<>();
  private final Map<Path, FolderFacts> folderFacts = new HashMap<>();
  private final FileMaker maker;
  private final FileQueue queue;
  private final byte[] buffer = new byte[1 << 16];
  private long entries;
  private long bytes;

  /** {@code root} is an empty folder, with no link in its path. */
  TreeWriter(Path root, Limits limits) {
    this.root = root;
    this.limits = limits;
    maker = new FileMaker(root);
    queue = new FileQueue(maker);
    realFolders.add(root);
  }

  /** Refuses at once what an archive itself declares to be too much. */
  void expect(long moreEntries, long moreBytes) throws IOException {
    if (moreEntries > limits.entries() - entries) {
      throw new IOException("it has more than the limit of " + limits.entries() + " entries");
    }
    if (moreBytes > limits.bytes() - bytes) {
      throw new IOException("it unpacks to more than the limit of " + Units.size(limits.bytes()));
    }
  }

  void folder(String name, int mode, FileTime time) throws IOException {
    count();
    folderFacts.put(realFolder(pathOf(name), name), new FolderFacts(mode, time));
  }

  /** {@code size} is what the archive declares, or negative if it does not. */
  void file(String name, int mode, FileTime time, InputStream content, long size)
      throws IOException {
    NewFile file = newFile(name, mode, time);
    if (size >= 0 && size <= QUEUED_BYTES && !realFolders.contains(file.path())) {
      byte[] whole = new byte[(int) size];
      IOUtils.readFully(content, whole);
      if (content.read() >= 0) {
        throw new IOException("it is damaged: '" + name + "' is longer than it says");
      }
      countBytes(size);
      queue.add(file, whole);
    } else {
      clear(file.path());
      maker.make(file, out -> copy(content, Long.MAX_VALUE, out));
    }
  }

  /** {@code content} holds the extents one after another; the rest of the file stays holes. */
  void sparseFile(
      String name, int mode, FileTime time, InputStream content, List<Extent> extents, long size)
      throws IOException {
    expect(1, size);
    NewFile file = newFile(name, mode, time);
    clear(file.path());
    maker.make(
        file,
        out -> {
          for (Extent extent : extents) {
            if (extent.offset() < out.position()
                || extent.length() < 0
                || extent.length() > size - extent.offset()
                || copy(content, extent.length(), out.position(extent.offset()))
                    < extent.length()) {
              throw new IOException("it is damaged: '" + name + "' does not fit its sparse map");
            }
          }
          if (out.size() < size) {
            FileMaker.write(ByteBuffer.allocate(1), out.position(size - 1));
          }
        });
  }

  private NewFile newFile(String name, int mode, FileTime time) throws IOException {
    return new NewFile(place(name), (mode & KEPT_BITS) | 0400, time);
  }

  /** Returns how many bytes there were. */
  private long copy(InputStream content, long most, FileChannel out) throws IOException {
    long copied = 0;
    int count;
    do {
      count = content.readNBytes(buffer, 0, (int) Math.min(buffer.length, most - copied));
      countBytes(count);
      FileMaker.write(ByteBuffer.wrap(buffer, 0, count), out);
      copied += count;
    } while (count > 0);
    return copied;
  }

  void symbolicLink(String name, String target) throws IOException {
    Path link = place(name);
    if (target.isEmpty() || target.indexOf('\0') >= 0) {
      throw new IOException("the link '" + name + "' has no valid target");
    }
    clear(link);
    Files.createSymbolicLink(link, Folders.pathOf(target));
  }

  void hardLink(String name, String target) throws IOException {
    Path link = place(name);
    Path existing = inRealFolder(target);
    if (!link.equals(existing)) {
      clear(link);
      Files.createLink(link, existing);
    }
  }

  /** Folders get their times last, since writing in them changes those. */
  void finish() throws IOException {
    queue.drain();
    for (Map.Entry<Path, FolderFacts> folder : folderFacts.entrySet()) {
      // A build writes in its sources, and files inherit the group of a set-group-id parent.
      int inherited = Folders.modeOf(folder.getKey()) & 02000;
      Folders.setMode(folder.getKey(), (folder.getValue().mode() & KEPT_BITS) | 0700 | inherited);
      Folders.setTime(folder.getKey(), folder.getValue().time());
    }
  }

  @Override
  public void close() {
    queue.close();
  }

  /** Waits for the queued files first, so that none is reached through what takes this name. */
  private void clear(Path path) throws IOException {
    queue.drain();
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      throw maker.bothFolderAndFile(path, e);
    }
    realFolders.remove(path);
    folderFacts.remove(path);
  }

  private void count() throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new IOException("interrupted");
    }
    expect(1, 0);
    entries++;
  }

  private void countBytes(long more) throws IOException {
    expect(0, more);
    bytes += more;
  }

  private Path place(String name) throws IOException {
    count();
    return inRealFolder(name);
  }

  private Path inRealFolder(String name) throws IOException {
    Path path = pathOf(name);
    if (path.equals(root)) {
      throw new IOException("the entry '" + name + "' has no name of its own");
    }
    return realFolder(requireNonNull(path.getParent()), name).resolve(path.getFileName());
  }

  private Path pathOf(String name) throws IOException {
    if (name.startsWith("/") || name.indexOf('\0') >= 0 || ("/" + name + "/").contains("/../")) {
      throw leaves(name, "");
    }
    return root.resolve(Folders.pathOf(name)).normalize();
  }

  /** Makes the folder if need be, and returns its path with no link in it. */
  private Path realFolder(Path folder, String entry) throws IOException {
    if (realFolders.contains(folder)) {
      return folder;
    }
    if (folder.getNameCount() > 1000) {
      throw new IOException("an entry is more than 1000 folders deep");
    }
    Path real = realFolder(requireNonNull(folder.getParent()), entry).resolve(folder.getFileName());
    if (realFolders.contains(real)) {
      return real;
    }
    try {
      Files.createDirectory(real);
    } catch (FileAlreadyExistsException earlierEntry) {
      // A queued file may be about to replace a link.
      queue.drain();
      if (!Files.isSymbolicLink(real)) {
        throw maker.bothFolderAndFile(real, earlierEntry);
      }
      if (!Files.isDirectory(real) || !real.toRealPath().startsWith(root)) {
        throw leaves(entry, " through the link '" + root.relativize(real) + "'");
      }
      return real.toRealPath();
    }
    realFolders.add(real);
    expect(realFolders.size() - entries - 1, 0);
    return real;
  }

  private static IOException leaves(String name, String how) {
    return new IOException("the entry '" + name + "' would be written outside its folder" + how);
  }
}
