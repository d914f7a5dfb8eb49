package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.model.Events;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** What a build wrote into its prefix: taken out when it fails, and put back when it resumes. */
final class ClaimedPrefix {
  static final String KEPT = ".ladle-partial-prefix";
  private static final long NEARLY_FULL_BYTES = 1 << 20;

  private final Intent intent;
  private final boolean replacing;
  private final Trash trash;
  private final Events events;
  private final Path prefix;
  private final @Nullable Path stage;
  private final Path standIn;
  private final Path partial;
  private final Path kept;

  ClaimedPrefix(Intent intent, Intent.Claim claim, Trash trash, Events events) {
    this.intent = intent;
    this.replacing = claim.replacing();
    this.trash = trash;
    this.events = events;
    this.prefix = Path.of(claim.prefix());
    this.stage = claim.stage() == null ? null : Path.of(claim.stage());
    this.standIn = intent.beside(prefix, Intent.SNAPSHOT);
    this.partial = intent.beside(prefix, Intent.PARTIAL);
    this.kept = Path.of(claim.buildFolder(), KEPT);
  }

  boolean isReplacing() {
    return replacing;
  }

  boolean isStaged() {
    return stage != null;
  }

  /** Where the build's files really go. */
  Path folder() {
    return stage == null ? prefix : stage.resolve(prefix.getFileName());
  }

  /**
   * Takes a finished build out of its stage, and returns where it is. Only a rename within one
   * folder can move it once it is read-only.
   */
  Path leaveStage() throws IOException {
    if (stage == null) {
      return prefix;
    }
    Deletion.makeWritable(folder());
    Atomic.rename(folder(), partial);
    return partial;
  }

  void dropStage() throws IOException {
    if (stage != null) {
      trash.discard(stage);
    }
  }

  void takeSnapshot() throws IOException {
    new Snapshot(prefix, standIn).take(intent.newOf(prefix));
  }

  /** Something that was written in the prefix while it was not yet open. */
  Optional<Path> earlyWrite() throws IOException {
    if (replacing) {
      return new Snapshot(prefix, standIn).firstChange();
    }
    return Trees.exists(folder()) ? Optional.of(prefix) : Optional.empty();
  }

  void dropSnapshot() throws IOException {
    trash.discard(standIn);
  }

  boolean canResume(boolean wasOpen) throws IOException {
    return Files.isDirectory(kept) ? wasOpen || Trees.children(kept).isEmpty() : !wasOpen;
  }

  /** Puts an earlier attempt's files in place of the empty prefix. */
  void restorePartial() throws IOException {
    Deletion.tree(folder());
    Trees.renameOrCopy(kept, intent.newOf(prefix), folder());
  }

  /** Takes the build's files out of the prefix, and puts the earlier installation back. */
  void undo() throws IOException {
    if (stage != null) {
      return;
    }
    Path old = intent.oldOf(prefix);
    if (replacing && !Trees.exists(old) && earlyWrite().isPresent()) {
      Atomic.rename(standIn, old);
    }
    boolean isPartial = replacing ? Trees.exists(old) : !Owners.isEasyBuilds(prefix);
    if (isPartial && Trees.exists(prefix)) {
      Atomic.rename(prefix, partial);
    }
    if (Trees.exists(old)) {
      Atomic.rename(old, prefix);
    }
  }

  /** Comes last, when the earlier modules are back too, since it may have to copy. */
  void keepPartial() throws IOException {
    Deletion.tree(intent.newOf(prefix));
    trash.discard(standIn);
    Path built = stage != null && Trees.exists(folder()) ? folder() : partial;
    if (Trees.exists(built) && Files.isDirectory(Trees.parent(kept))) {
      moveToBuildFolder(built);
    }
    trash.discard(partial);
    dropStage();
    Trees.removeIfEmpty(Trees.parent(prefix));
  }

  private void moveToBuildFolder(Path built) throws IOException {
    Path copy = kept.resolveSibling(KEPT + "-copy");
    try {
      Deletion.tree(kept);
      if (Trees.parent(kept).toFile().getUsableSpace() < NEARLY_FULL_BYTES) {
        throw new IOException("the disk is full");
      }
      Trees.renameOrCopy(built, copy, kept);
    } catch (IOException e) {
      events.warn("the partial installation is not kept for --resume: " + Failure.reason(e));
      if (Files.isWritable(Trees.parent(kept))) {
        Deletion.tree(copy);
      }
    }
  }
}
