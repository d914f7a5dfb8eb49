package ladle.host.sandbox;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.jspecify.annotations.Nullable;

/**
 * An absolute path in a {@link View}. Its methods take the host's paths too, by their names.
 *
 * @param listedAs for an entry of a listing, the path with no links above it, which spares a walk
 *     through a tree from following each path anew
 */
record ViewPath(View view, Path name, @Nullable Path listedAs) implements Path {
  static Path nameOf(Path path) {
    return path instanceof ViewPath seen ? seen.name : path;
  }

  @Override
  public FileSystem getFileSystem() {
    return view;
  }

  @Override
  public boolean isAbsolute() {
    return true;
  }

  @Override
  public Path getRoot() {
    return view.root();
  }

  @Override
  public @Nullable Path getFileName() {
    return name.getFileName();
  }

  @Override
  public @Nullable Path getParent() {
    Path parent = name.getParent();
    return parent == null ? null : view.see(parent);
  }

  @Override
  public int getNameCount() {
    return name.getNameCount();
  }

  @Override
  public Path getName(int index) {
    return name.getName(index);
  }

  @Override
  public Path subpath(int begin, int end) {
    return name.subpath(begin, end);
  }

  @Override
  public boolean startsWith(Path other) {
    return name.startsWith(nameOf(other));
  }

  @Override
  public boolean endsWith(Path other) {
    return name.endsWith(nameOf(other));
  }

  @Override
  public Path normalize() {
    return view.see(name.normalize());
  }

  @Override
  public Path resolve(Path other) {
    return view.see(name.resolve(nameOf(other)));
  }

  @Override
  public Path resolveSibling(Path other) {
    return view.see(name.resolveSibling(nameOf(other)));
  }

  @Override
  public Path relativize(Path other) {
    return name.relativize(nameOf(other));
  }

  @Override
  public URI toUri() {
    return name.toUri();
  }

  @Override
  public Path toAbsolutePath() {
    return this;
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    view.files().checkAccess(this);
    return view.see(view.files().real(this, true));
  }

  /** The file that it leads to, since a {@link File} knows no view. */
  @Override
  public File toFile() {
    try {
      return view.files().toRead(this, true).toFile();
    } catch (IOException loopOfLinks) {
      return new File("");
    }
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int compareTo(Path other) {
    return name.compareTo(nameOf(other));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ViewPath seen && view.equals(seen.view) && name.equals(seen.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
