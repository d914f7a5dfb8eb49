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
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import ladle.model.Units;

/** Writes an archive's entries below one new folder, and nowhere else. */
final class TreeWriter {
  /** On a shared node, nobody else may change a source; nor is anything set-user-id. */
  private static final int KEPT_BITS = 0775;

  private static final Set<StandardOpenOption> NEW_FILE =
      Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);

  private record FolderFacts(int mode, FileTime time) {}

  private final Path root;
  private final Limits limits;
  private final Set<Path> realFolders = new HashSet<>();
  private final Map<Path, FolderFacts> folderFacts = new HashMap<>();

  /** The modes that the umask leaves whole, for which a file needs no second system call. */
  private final Map<Integer, Boolean> survivesUmask = new HashMap<>();

  private final byte[] buffer = new byte[1 << 16];
  private long entries;
  private long bytes;

  /** {@code root} is an empty folder, with no link in its path. */
  TreeWriter(Path root, Limits limits) {
    this.root = root;
    this.limits = limits;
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

  void file(String name, int mode, FileTime time, InputStream content) throws IOException {
    Path file = place(name);
    int kept = (mode & KEPT_BITS) | 0400;
    try (FileChannel out = create(file, kept)) {
      for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
        expect(0, count);
        bytes += count;
        for (ByteBuffer rest = ByteBuffer.wrap(buffer, 0, count); rest.hasRemaining(); ) {
          out.write(rest);
        }
      }
    }
    if (!survivesUmask.containsKey(kept)) {
      survivesUmask.put(kept, Folders.modeOf(file) == kept);
    }
    if (!survivesUmask.getOrDefault(kept, false)) {
      Folders.setMode(file, kept);
    }
    setTime(file, time);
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
    for (Map.Entry<Path, FolderFacts> folder : folderFacts.entrySet()) {
      // A build writes in its sources, and files inherit the group of a set-group-id parent.
      int inherited = Folders.modeOf(folder.getKey()) & 02000;
      Folders.setMode(folder.getKey(), (folder.getValue().mode() & KEPT_BITS) | 0700 | inherited);
      setTime(folder.getKey(), folder.getValue().time());
    }
  }

  private FileChannel create(Path file, int mode) throws IOException {
    Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
    for (PosixFilePermission permission : PosixFilePermission.values()) {
      if ((mode & bitOf(permission)) != 0) {
        permissions.add(permission);
      }
    }
    try {
      return FileChannel.open(file, NEW_FILE, PosixFilePermissions.asFileAttribute(permissions));
    } catch (FileAlreadyExistsException earlierEntry) {
      clear(file);
      return FileChannel.open(file, NEW_FILE, PosixFilePermissions.asFileAttribute(permissions));
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private static int bitOf(PosixFilePermission permission) {
    return 0400 >> permission.ordinal();
  }

  private static void setTime(Path path, FileTime time) throws IOException {
    Files.getFileAttributeView(path, BasicFileAttributeView.class).setTimes(time, time, null);
  }

  private void clear(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      throw new IOException("'" + root.relativize(path) + "' is both a folder and a file", e);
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
    if (Files.isSymbolicLink(real)) {
      if (!Files.isDirectory(real) || !real.toRealPath().startsWith(root)) {
        throw leaves(entry, " through the link '" + root.relativize(real) + "'");
      }
      return real.toRealPath();
    }
    if (!realFolders.contains(real)) {
      Files.createDirectory(real);
      realFolders.add(real);
      expect(realFolders.size() - entries - 1, 0);
    }
    return real;
  }

  private static IOException leaves(String name, String how) {
    return new IOException("the entry '" + name + "' would be written outside its folder" + how);
  }
}
