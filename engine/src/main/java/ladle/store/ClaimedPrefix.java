package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import ladle.model.Events;
import ladle.model.Failure;

/** What a build wrote into its prefix: taken out when it fails, and put back when it resumes. */
final class ClaimedPrefix {
  private static final String KEPT = ".ladle-partial-prefix";
  private static final long NEARLY_FULL_BYTES = 1 << 20;

  private final Intent intent;
  private final boolean replacing;
  private final Events events;
  private final Path prefix;
  private final Path kept;
  private final Path lostMark;

  ClaimedPrefix(Intent intent, Intent.Claim claim, Events events) {
    this.intent = intent;
    this.replacing = claim.replacing();
    this.events = events;
    this.prefix = Path.of(claim.prefix());
    this.kept = Path.of(claim.buildFolder(), KEPT);
    this.lostMark = Path.of(claim.buildFolder(), KEPT + "-lost");
  }

  void requireResumable() {
    if (Trees.exists(lostMark)) {
      throw Failure.work(
              "the build cannot be resumed: there was no room to keep what it had installed")
          .withFix("install it without --resume");
    }
  }

  /** Puts an earlier attempt's files in place of the empty prefix. */
  void restorePartial() throws IOException {
    if (Trees.exists(kept)) {
      Trees.delete(prefix);
      Trees.move(kept, intent.newOf(prefix), prefix);
    }
  }

  /** Takes the build's files out of the prefix, and leaves an earlier installation's alone. */
  void vacate() throws IOException {
    boolean isPartial = !replacing || Trees.exists(intent.oldOf(prefix));
    if (isPartial && Trees.exists(prefix) && (replacing || !Owners.isEasyBuilds(prefix))) {
      Trees.rename(prefix, partial());
    }
  }

  /** Comes last, when the earlier installation is back, since it may have to copy. */
  void keepPartial() throws IOException {
    Trees.delete(intent.newOf(prefix));
    if (Trees.exists(partial())) {
      if (Files.isDirectory(Trees.parent(kept))) {
        moveToBuildFolder();
      }
      Trees.delete(partial());
    }
    Trees.removeIfEmpty(Trees.parent(prefix));
  }

  void complete() throws IOException {
    Trees.delete(kept);
  }

  private void moveToBuildFolder() throws IOException {
    Path copy = kept.resolveSibling(KEPT + "-copy");
    try {
      Trees.delete(kept);
      if (Trees.parent(kept).toFile().getUsableSpace() < NEARLY_FULL_BYTES) {
        throw new IOException("the disk is full");
      }
      Trees.move(partial(), copy, kept);
      Files.deleteIfExists(lostMark);
    } catch (IOException e) {
      events.warn("the partial installation is not kept for --resume: " + Failure.reason(e));
      Trees.delete(partial());
      if (Files.isWritable(Trees.parent(kept))) {
        Trees.delete(copy);
        Files.write(lostMark, new byte[0]);
      }
    }
  }

  private Path partial() {
    return intent.beside(prefix, "partial");
  }
}
