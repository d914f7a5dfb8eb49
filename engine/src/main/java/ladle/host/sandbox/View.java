package ladle.host.sandbox;

import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import ladle.model.Internal;

/**
 * The files as a sandbox shows them, for Ladle's own work, which runs outside it. A path that comes
 * from {@link #root} reaches what a command in the sandbox would reach by that name, and is refused
 * the same writes. A command whose folder is such a path runs in the sandbox.
 *
 * <p>So code that works for a build turns text into a path with {@code resolve} on a path that it
 * was given, and never with {@code Path.of}.
 */
@Internal
public final class View extends FileSystem {
  private static final FileSystem HOST = FileSystems.getDefault();

  private final Mounts mounts;
  private final Namespace namespace;
  private final ViewFiles files;

  View(Mounts mounts, Namespace namespace) {
    this.mounts = mounts;
    this.namespace = namespace;
    this.files = new ViewFiles(mounts);
  }

  public Path root() {
    return see(Mounts.ROOT);
  }

  /** What goes before a command to run it in the sandbox, in this folder. */
  public List<String> entrance(Path folder) throws IOException {
    return namespace.entrance(files.real(folder, true));
  }

  /** With the links followed in as much of the path as exists. */
  public Path real(Path path) throws IOException {
    return see(files.real(path, true));
  }

  public boolean refusesWritesTo(Path path) throws IOException {
    return !mounts.showing(files.real(path, true)).writable();
  }

  /** A relative path names no file, so it stays the host's, and fits with paths of either kind. */
  Path see(Path path) {
    return path.isAbsolute() ? new ViewPath(this, path, null) : path;
  }

  ViewFiles files() {
    return files;
  }

  @Override
  public FileSystemProvider provider() {
    return files;
  }

  /** The sandbox ends with its last process. */
  @Override
  public void close() {
    namespace.close();
  }

  @Override
  public boolean isOpen() {
    return true;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public String getSeparator() {
    return "/";
  }

  @Override
  public Iterable<Path> getRootDirectories() {
    return List.of(root());
  }

  @Override
  public Iterable<FileStore> getFileStores() {
    return HOST.getFileStores();
  }

  @Override
  public Set<String> supportedFileAttributeViews() {
    return HOST.supportedFileAttributeViews();
  }

  @Override
  public Path getPath(String first, String... more) {
    return see(Path.of(first, more));
  }

  @Override
  public PathMatcher getPathMatcher(String syntaxAndPattern) {
    return HOST.getPathMatcher(syntaxAndPattern);
  }

  @Override
  public UserPrincipalLookupService getUserPrincipalLookupService() {
    return HOST.getUserPrincipalLookupService();
  }

  @Override
  public WatchService newWatchService() {
    throw new UnsupportedOperationException();
  }
}
