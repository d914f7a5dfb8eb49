package ladle.store;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of a journal: all that a transaction has done or is about to do.
 *
 * @param token names its processes and temporary files
 * @param claim the prefix that it fills, if any
 * @param setAside paths renamed out of the way, in that order
 * @param staged paths whose new content waits beside them, in the order of publication
 * @param swap what happens to the installation's folders after the commit
 */
record Intent(
    int format,
    String token,
    @Nullable Claim claim,
    List<String> setAside,
    List<String> staged,
    boolean committed,
    @Nullable Swap swap) {
  /**
   * A prefix that a build writes into.
   *
   * @param buildFolder where a partial prefix is kept
   * @param replacing whether it builds in the place of an installation that was there at the start
   * @param stage the folder that the build sees as the prefix's parent, unless it builds in place
   */
  record Claim(String prefix, String buildFolder, boolean replacing, @Nullable String stage) {}

  /** The format of a line with a stage or a swap, which release 0.1 would recover wrongly. */
  static final int WITH_STAGING = 2;

  static final String OLD = "old";
  static final String SNAPSHOT = "snapshot";
  static final String STAGE = "stage";
  static final String PARTIAL = "partial";
  static final String KEPT = "kept";

  static Intent none(String token) {
    return new Intent(StateFolder.FORMAT, token, null, List.of(), List.of(), false, null);
  }

  Intent claiming(Claim newClaim) {
    int needed = newClaim.stage() == null ? format : WITH_STAGING;
    return new Intent(needed, token, newClaim, setAside, staged, false, swap);
  }

  Intent settingAside(Collection<Path> paths) {
    return new Intent(format, token, claim, texts(paths), staged, false, swap);
  }

  Intent staging(Collection<Path> paths) {
    return new Intent(format, token, claim, setAside, texts(paths), false, swap);
  }

  Intent swapping(Swap newSwap) {
    return new Intent(WITH_STAGING, token, claim, setAside, staged, false, newSwap);
  }

  Intent committed(boolean isCommitted) {
    return new Intent(format, token, claim, setAside, staged, isCommitted, swap);
  }

  Path oldOf(Path path) {
    return beside(path, OLD);
  }

  Path newOf(Path path) {
    return beside(path, "new");
  }

  Path beside(Path path, String role) {
    return beside(path, token, role);
  }

  /** Beside it, so that a rename reaches it; the tilde makes both module tools ignore the file. */
  static Path beside(Path path, String token, String role) {
    return path.resolveSibling("." + path.getFileName() + "." + token + "." + role + "~");
  }

  static List<String> texts(Collection<Path> paths) {
    return paths.stream().map(Path::toString).toList();
  }
}
