package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import ladle.fs.Deletion;

/** Deletes a tree as large as a build's, on several threads. */
@Deprecated
public final class ParallelDeletion {
  private ParallelDeletion() {}

  public static void delete(Path root) throws IOException {
    Deletion.largeTree(root);
  }
}
