package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Deletes a tree as large as a build's, where one thread would mostly wait for the file system. */
public final class ParallelDeletion {
  private static final int THREADS = 16;

  private final AtomicReference<@Nullable IOException> fault = new AtomicReference<>();

  private ParallelDeletion() {}

  /** Does what {@link Trees#delete} does. All threads have stopped when it returns or fails. */
  public static void delete(Path root) throws IOException {
    if (!Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
      Files.deleteIfExists(root);
      return;
    }
    ParallelDeletion deletion = new ParallelDeletion();
    ForkJoinPool pool = new ForkJoinPool(THREADS);
    try {
      pool.invoke(deletion.taskFor(root));
    } finally {
      pool.shutdown();
    }
    IOException first = deletion.fault.get();
    if (first != null) {
      throw first;
    }
  }

  private ForkJoinTask<?> taskFor(Path folder) {
    return ForkJoinTask.adapt(() -> deleteFolder(folder));
  }

  private void deleteFolder(Path folder) {
    try {
      Trees.makeWritable(folder);
      List<ForkJoinTask<?>> subfolders = new ArrayList<>();
      for (Path child : Trees.children(folder)) {
        if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
          subfolders.add(taskFor(child));
        } else {
          Files.deleteIfExists(child);
        }
      }
      ForkJoinTask.invokeAll(subfolders);
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      fault.compareAndSet(null, e);
    }
  }
}
