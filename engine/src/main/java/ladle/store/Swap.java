package ladle.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import ladle.fs.Atomic;
import org.jspecify.annotations.Nullable;

/**
 * The exchange of an installation's folder for another. It takes two renames, since NFS and Lustre
 * cannot exchange in one. Each method can be cut short and called again.
 *
 * @param incoming the folder that takes the prefix's place, unless the build was made in place
 * @param replaces whether the prefix held a folder of Ladle's when this was planned
 * @param keeps whether the outgoing folder becomes a kept build
 * @param dropped folders and records of kept builds that are no longer wanted
 */
record Swap(
    String prefix,
    @Nullable String incoming,
    boolean replaces,
    boolean keeps,
    List<String> dropped) {
  void exchange(Intent intent) throws IOException {
    if (incoming == null || !Trees.exists(Path.of(incoming))) {
      return;
    }
    if (isBlocked(intent)) {
      throw new IOException("someone else has put something there meanwhile");
    }
    // All is worked out first, since users find nothing between the two renames.
    Path from = Path.of(incoming);
    Path place = Path.of(prefix);
    if (Trees.exists(place)) {
      Atomic.rename(place, intent.oldOf(place));
    }
    Atomic.rename(from, place);
  }

  /** Takes back an exchange whose second rename was not made. */
  void undo(Intent intent) throws IOException {
    Path place = Path.of(prefix);
    if (incoming != null && !Trees.exists(place) && Trees.exists(intent.oldOf(place))) {
      Atomic.rename(intent.oldOf(place), place);
    }
  }

  /** Whether someone deleted the incoming folder. Ask only while no record has been published. */
  boolean hasLostIncoming(Intent intent) {
    Path place = Path.of(prefix);
    return incoming != null
        && !Trees.exists(Path.of(incoming))
        && (!Trees.exists(place) || (replaces && !Trees.exists(intent.oldOf(place))));
  }

  /** Whether the prefix holds something that has come since the plan, and so is not Ladle's. */
  boolean isBlocked(Intent intent) {
    Path place = Path.of(prefix);
    return incoming != null
        && Trees.exists(Path.of(incoming))
        && Trees.exists(place)
        && (!replaces || Trees.exists(intent.oldOf(place)) || Owners.isEasyBuilds(place));
  }

  void clearAway(Intent intent, Trash trash) throws IOException {
    Path place = Path.of(prefix);
    Path old = intent.oldOf(place);
    if (Trees.exists(old)) {
      // The exchange must be on the disk before the journal that describes it is gone.
      Trees.sync(Trees.parent(place));
      if (keeps) {
        Atomic.rename(old, intent.beside(place, Intent.KEPT));
      }
    }
    trash.discard(old);
    for (String path : dropped) {
      trash.discard(Path.of(path));
    }
  }
}
