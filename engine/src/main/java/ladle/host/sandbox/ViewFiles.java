package ladle.host.sandbox;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.model.Failure;

/** Performs each operation on a {@link ViewPath} on the host's file that it stands for. */
final class ViewFiles extends FileSystemProvider {
  private final Mounts mounts;

  ViewFiles(Mounts mounts) {
    this.mounts = mounts;
  }

  /** Its name in the sandbox with no links in it, but for one at its end unless {@code follows}. */
  Path real(Path path, boolean follows) throws IOException {
    Path listed = path instanceof ViewPath seen ? seen.listedAs() : null;
    if (listed != null && !(follows && Files.isSymbolicLink(mounts.onDisk(listed)))) {
      return listed;
    }
    return mounts.follow(ViewPath.nameOf(path), follows, (link, text) -> {});
  }

  Path toRead(Path path, boolean follows) throws IOException {
    return mounts.onDisk(real(path, follows));
  }

  private Path toChange(Path path, boolean follows) throws IOException {
    Path real = real(path, follows);
    if (!mounts.showing(real).writable()) {
      throw new FileSystemException(path.toString(), null, "Read-only file system");
    }
    return mounts.onDisk(real);
  }

  private static boolean follows(Object[] options) {
    return !Arrays.asList(options).contains(LinkOption.NOFOLLOW_LINKS);
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    boolean follows =
        follows(options.toArray()) && !options.contains(StandardOpenOption.CREATE_NEW);
    boolean writes =
        options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND);
    return FileChannel.open(
        writes ? toChange(path, follows) : toRead(path, follows), options, attributes);
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    ViewPath seen = (ViewPath) folder;
    Path real = real(folder, true);
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> onDisk = Files.newDirectoryStream(mounts.onDisk(real))) {
      for (Path each : onDisk) {
        Path name = each.getFileName();
        Path entry = new ViewPath(seen.view(), seen.name().resolve(name), real.resolve(name));
        if (filter.accept(entry)) {
          entries.add(entry);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e);
    }
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    // As with the kernel, this answer comes before that of a read-only place.
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(folder.toString());
    }
    Files.createDirectory(toChange(folder, false), attributes);
  }

  @Override
  public void createSymbolicLink(Path link, Path text, FileAttribute<?>... attributes)
      throws IOException {
    Files.createSymbolicLink(toChange(link, false), ViewPath.nameOf(text), attributes);
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    Files.createLink(toChange(link, false), toChange(existing, false));
  }

  @Override
  public Path readSymbolicLink(Path link) throws IOException {
    return ((ViewPath) link).view().see(Files.readSymbolicLink(toRead(link, false)));
  }

  @Override
  public void delete(Path path) throws IOException {
    Files.delete(toChange(path, false));
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    Files.copy(toRead(from, follows(options)), toChange(to, false), options);
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    Files.move(toChange(from, false), toChange(to, false), options);
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    return Files.isSameFile(toRead(one, true), toRead(other, true));
  }

  @Override
  public boolean isHidden(Path path) throws IOException {
    return Files.isHidden(ViewPath.nameOf(path));
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    return Files.getFileStore(toRead(path, true));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    Path file =
        Arrays.asList(modes).contains(AccessMode.WRITE) ? toChange(path, true) : toRead(path, true);
    file.getFileSystem().provider().checkAccess(file, modes);
  }

  /** Ladle asks for such a view only to change something. */
  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    try {
      return Files.getFileAttributeView(toChange(path, follows(options)), type, options);
    } catch (IOException e) {
      throw Failure.work(Failure.reason(e));
    }
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    return Files.readAttributes(toRead(path, follows(options)), type, options);
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return Files.readAttributes(toRead(path, follows(options)), names, options);
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options)
      throws IOException {
    Files.setAttribute(toChange(path, follows(options)), name, value, options);
  }

  @Override
  public String getScheme() {
    return "sandbox";
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }
}
