package ladle.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.host.Sharing;
import ladle.model.Failure;

/** Operations on whole folders. None follows a symbolic link. */
public final class Trees {
  /** Hears of one path, before anything below it. */
  interface Visitor {
    void visit(Path path, BasicFileAttributes attributes) throws IOException;
  }

  private Trees() {}

  /** Removes a file or a folder with all in it, read-only or not, if it is there. */
  @Deprecated
  public static void delete(Path root) throws IOException {
    Deletion.tree(root);
  }

  /** Lets the group take over a failed build's folder, at a site where the group may write. */
  public static void share(Path root, Sharing sharing) throws IOException {
    if (sharing.letsGroupWrite() && exists(root)) {
      walk(root, (path, attributes) -> sharing.share(path, false));
    }
  }

  static void walk(Path root, Visitor visitor) throws IOException {
    BasicFileAttributes attributes = attributes(root);
    visitor.visit(root, attributes);
    if (attributes.isDirectory()) {
      for (Path child : children(root)) {
        walk(child, visitor);
      }
    }
  }

  static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Makes {@code to} appear whole or not at all. Another file system is reached by a copy through
   * {@code via}, and {@code from} then stays.
   */
  static void renameOrCopy(Path from, Path via, Path to) throws IOException {
    Deletion.makeWritable(from);
    try {
      Atomic.rename(from, to);
    } catch (AtomicMoveNotSupportedException otherFileSystem) {
      Deletion.tree(via);
      copy(from, via, file -> false);
      Atomic.rename(via, to);
    }
  }

  /** Keeps modes and times. The files that {@code link} picks become hard links. */
  static void copy(Path from, Path to, Predicate<Path> link) throws IOException {
    BasicFileAttributes attributes = attributes(from);
    if (attributes.isRegularFile() && link.test(from)) {
      Files.createLink(to, from);
      return;
    }
    if (attributes.isOther()) {
      copySpecial(from, to);
      return;
    }
    Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    if (attributes.isDirectory()) {
      keepGroup(from, to);
      Deletion.makeWritable(to);
      for (Path child : children(from)) {
        copy(child, to.resolve(child.getFileName()), link);
      }
      Files.setLastModifiedTime(to, attributes.lastModifiedTime());
    }
    if (!attributes.isSymbolicLink()) {
      // Files.copy applies the umask to another user's file.
      Files.setAttribute(to, "unix:mode", mode(from));
    }
  }

  /** Files.copy drops the group of another user's folder, and with it a restriction. */
  private static void keepGroup(Path from, Path to) throws IOException {
    try {
      Files.setAttribute(to, "unix:gid", Files.getAttribute(from, "unix:gid"));
    } catch (IOException notAMember) {
      if ((mode(from) & 007) == 0) {
        throw notAMember;
      }
    }
  }

  /** Java cannot make a FIFO or a socket. It would open one to copy it, and wait for ever. */
  private static void copySpecial(Path from, Path to) throws IOException {
    List<String> argv = List.of("/bin/cp", "-a", "--", from.toString(), to.toString());
    try {
      Processes.Output copied =
          Processes.capture(new Invocation(argv, parent(to), Map.of()), Duration.ofMinutes(1));
      if (!copied.succeeded()) {
        throw new IOException(copied.stderr().strip());
      }
    } catch (Failure e) {
      throw new IOException(e.what(), e);
    }
  }

  static BasicFileAttributes attributes(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
  }

  static int mode(Path path) throws IOException {
    return (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777;
  }

  /** Waits until a file, or a folder's list of names, is on the disk, even when interrupted. */
  static void sync(Path path) throws IOException {
    boolean interrupted = Thread.interrupted();
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    } catch (ClosedByInterruptException e) {
      sync(path);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  static List<Path> children(Path folder) throws IOException {
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path child : stream) {
        children.add(child);
      }
    }
    Collections.sort(children);
    return children;
  }

  /** Returns false for a folder that holds something, which rmdir leaves alone. */
  static boolean removeIfEmpty(Path folder) {
    return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) && folder.toFile().delete();
  }

  /** Finds out before a build, not after it, that a folder can be neither written nor made. */
  static void requireWritable(Path folder) throws IOException {
    if (!exists(folder)) {
      requireWritable(parent(folder));
    } else if (!Files.isWritable(folder) && exists(folder)) {
      throw new AccessDeniedException(folder.toString());
    }
  }

  static Path parent(Path path) {
    return requireNonNull(path.getParent());
  }

  /** Whether two spellings, such as one through a symbolic link, name the same place. */
  static boolean isSamePlace(Path one, Path other) {
    try {
      return one.equals(other)
          || one.toFile().getCanonicalPath().equals(other.toFile().getCanonicalPath());
    } catch (IOException e) {
      return false;
    }
  }
}
