package ladle.store;

import java.nio.file.Path;
import java.util.ArrayList;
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
 */
record Intent(
    int format,
    String token,
    @Nullable Claim claim,
    List<String> setAside,
    List<String> staged,
    boolean committed) {
  /**
   * A prefix that a build writes into.
   *
   * @param buildFolder where a partial prefix is kept
   * @param replacing whether an installation was there at the start
   */
  record Claim(String prefix, String buildFolder, boolean replacing) {}

  static final String OLD = "old";
  static final String SNAPSHOT = "snapshot";

  static Intent none(String token) {
    return new Intent(StateFolder.FORMAT, token, null, List.of(), List.of(), false);
  }

  Intent claiming(Claim newClaim) {
    return new Intent(format, token, newClaim, setAside, staged, false);
  }

  Intent settingAside(Collection<Path> paths) {
    return new Intent(format, token, claim, texts(paths), staged, false);
  }

  Intent staging(Collection<Path> paths) {
    return new Intent(format, token, claim, setAside, texts(paths), false);
  }

  Intent asCommitted() {
    return new Intent(format, token, claim, setAside, staged, true);
  }

  Path oldOf(Path path) {
    return beside(path, OLD);
  }

  Path newOf(Path path) {
    return beside(path, "new");
  }

  /** Beside it, so that a rename reaches it; the tilde makes both module tools ignore the file. */
  Path beside(Path path, String role) {
    return path.resolveSibling("." + path.getFileName() + "." + token + "." + role + "~");
  }

  private static List<String> texts(Collection<Path> paths) {
    List<String> texts = new ArrayList<>();
    for (Path path : paths) {
      texts.add(path.toString());
    }
    return texts;
  }
}
