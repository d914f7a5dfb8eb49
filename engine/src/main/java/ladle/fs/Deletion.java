package ladle.fs;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/** Removes a file, or a folder with all in it, read-only or not. No symbolic link is followed. */
@Internal
public final class Deletion {
  private static final int THREADS = 16;
  private static final int FOLDERS_WITHOUT_THREADS = 32;

  private Deletion() {}

  /** It is no error if nothing is there. */
  public static void tree(Path root) throws IOException {
    deleteWithin(root, Integer.MAX_VALUE);
  }

  /** Returns how many more {@code folders} it could have taken; less than none if it gave up. */
  private static int deleteWithin(Path root, int folders) throws IOException {
    int left = folders;
    if (isFolder(root)) {
      left--;
      for (Path subfolder : deleteFilesIn(root)) {
        left = left < 0 ? left : deleteWithin(subfolder, left);
      }
    }
    if (left >= 0) {
      Files.deleteIfExists(root);
    }
    return left;
  }

  /** For scratch files, whose remains do no harm. */
  public static void quietly(@Nullable Path root) {
    try {
      if (root != null) {
        tree(root);
      }
    } catch (IOException leftBehind) {
      // Trouble here must not hide the result of the work that made the files.
    }
  }

  /**
   * For a tree as large as a build's, where one thread would mostly wait for the file system. All
   * threads have stopped when it returns or fails.
   */
  public static void largeTree(Path root) throws IOException {
    if (deleteWithin(root, FOLDERS_WITHOUT_THREADS) >= 0) {
      return;
    }
    AtomicReference<@Nullable IOException> fault = new AtomicReference<>();
    ForkJoinPool pool = new ForkJoinPool(THREADS);
    try {
      pool.invoke(taskFor(root, fault));
    } finally {
      pool.shutdown();
    }
    IOException first = fault.get();
    if (first != null) {
      throw first;
    }
  }

  /** Lets the owner list a folder and change its entries. */
  public static void makeWritable(Path folder) throws IOException {
    int mode = (Integer) Files.getAttribute(folder, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777;
    if ((mode & 0700) != 0700) {
      Files.setAttribute(folder, "unix:mode", mode | 0700);
    }
  }

  private static ForkJoinTask<?> taskFor(
      Path folder, AtomicReference<@Nullable IOException> fault) {
    return ForkJoinTask.adapt(
        () -> {
          try {
            ForkJoinTask.invokeAll(
                deleteFilesIn(folder).stream().map(below -> taskFor(below, fault)).toList());
            Files.deleteIfExists(folder);
          } catch (IOException e) {
            fault.compareAndSet(null, e);
          }
        });
  }

  /** Returns the subfolders, which are left. */
  private static List<Path> deleteFilesIn(Path folder) throws IOException {
    makeWritable(folder);
    // NFS may skip entries of a folder that changes while it is being listed.
    List<Path> children = new ArrayList<>();
    try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder)) {
      listing.forEach(children::add);
    } catch (DirectoryIteratorException e) {
      throw new IOException(e);
    }
    List<Path> subfolders = new ArrayList<>();
    for (Path child : children) {
      if (isFolder(child)) {
        subfolders.add(child);
      } else {
        Files.deleteIfExists(child);
      }
    }
    return subfolders;
  }

  private static boolean isFolder(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }
}
