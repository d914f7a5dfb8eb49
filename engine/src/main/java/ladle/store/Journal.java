package ladle.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import ladle.fs.Atomic;
import ladle.host.Sharing;
import ladle.host.Supervisor;
import ladle.model.Events;
import ladle.model.Json;

/**
 * Changes to the tree, each written down before it is made. The file grows by one {@link Intent} a
 * line, and the last whole line counts. Undoing or completing only renames and deletes, so it works
 * on a full disk, and it can be cut short and done again.
 */
final class Journal {
  private final Path file;
  private final Sharing sharing;
  private final Trash trash;
  private final Events events;
  private Intent intent;
  private boolean written;
  private boolean blank;

  Journal(Path file, Sharing sharing, Trash trash, Events events) {
    this.file = file;
    this.sharing = sharing;
    this.trash = trash;
    this.events = events;
    this.intent = Intent.none(Supervisor.newToken());
  }

  /** Takes up what an earlier holder of the lock left, and returns false if there is nothing. */
  boolean load() throws IOException {
    Optional<String> text = StateFolder.text(file);
    if (text.isEmpty()) {
      return false;
    }
    int end = text.get().lastIndexOf('\n');
    blank = end < 0;
    if (!blank) {
      String line = text.get().substring(text.get().lastIndexOf('\n', end - 1) + 1, end);
      intent = StateFolder.parse(file, line, Intent.class, Intent.WITH_STAGING);
    }
    written = true;
    return true;
  }

  Intent intent() {
    return intent;
  }

  /** Whether what was loaded holds no whole line. */
  boolean isBlank() {
    return blank;
  }

  /** Whether the disk shows that a staged file was put in its place, which follows the commit. */
  boolean hasPublished() {
    boolean oneIsGone = false;
    for (String name : intent.staged()) {
      Path path = Path.of(name);
      boolean waiting = Trees.exists(intent.newOf(path));
      if (waiting ? oneIsGone : Trees.exists(path) && Trees.exists(intent.oldOf(path))) {
        return true;
      }
      oneIsGone |= !waiting;
    }
    return false;
  }

  /** {@code durably} waits for the disk, which matters only where there is something to lose. */
  void record(Intent next, boolean durably) throws IOException {
    if (!written) {
      sharing.makeFile(file);
      written = true;
    }
    Files.writeString(file, Json.write(next) + "\n", StandardOpenOption.APPEND);
    intent = next;
    if (durably) {
      Trees.sync(file);
      Trees.sync(Trees.parent(file));
    }
  }

  void setAside(List<Path> paths) throws IOException {
    record(intent.settingAside(paths), true);
    for (Path path : paths) {
      if (Trees.exists(path)) {
        Atomic.rename(path, intent.oldOf(path));
      }
    }
  }

  /** Writes each file's new content beside it. */
  void stage(Map<Path, String> contents, Function<Path, Sharing> sharingOf, boolean durably)
      throws IOException {
    record(intent.staging(contents.keySet()), false);
    for (Map.Entry<Path, String> content : contents.entrySet()) {
      Path staged = intent.newOf(content.getKey());
      sharingOf.apply(content.getKey()).makeFile(staged);
      Files.write(staged, content.getValue().getBytes(UTF_8), StandardOpenOption.WRITE);
      if (durably) {
        Trees.sync(staged);
      }
    }
  }

  /** It is written down with the next line, and carried out after the commit. */
  void plan(Swap swap) {
    intent = intent.swapping(swap);
  }

  /** The point of no return, unless the folders refuse to be exchanged. */
  void commit(boolean durably) throws IOException {
    record(intent.committed(true), durably);
    try {
      exchange();
    } catch (IOException e) {
      revoke();
      throw e;
    }
  }

  private void exchange() throws IOException {
    Swap swap = intent.swap();
    if (swap != null) {
      swap.exchange(intent);
    }
  }

  private void revoke() throws IOException {
    requireNonNull(intent.swap()).undo(intent);
    record(intent.committed(false), true);
  }

  /** Settles what a killed command left, of which someone may have changed a part since. */
  void recover() throws IOException {
    Swap swap = intent.swap();
    if (intent.committed()
        && swap != null
        && Trees.exists(intent.newOf(Path.of(intent.staged().get(0))))
        && (swap.hasLostIncoming(intent) || swap.isBlocked(intent))) {
      revoke();
    }
    settle();
  }

  /** Completes a committed transaction or undoes any other, then removes the journal. */
  void settle() throws IOException {
    if (!written) {
      return;
    }
    if (intent.committed()) {
      complete();
    } else {
      undo();
    }
    Intent.Claim claim = intent.claim();
    if (claim != null) {
      BuildMark.leave(Path.of(claim.buildFolder()), Trees.parent(Trees.parent(file)), sharing);
    }
    Files.delete(file);
    written = false;
  }

  private void complete() throws IOException {
    exchange();
    for (String name : intent.staged()) {
      Path path = Path.of(name);
      if (Trees.exists(intent.newOf(path))) {
        Atomic.rename(intent.newOf(path), path);
      }
    }
    Swap swap = intent.swap();
    if (swap != null) {
      swap.clearAway(intent, trash);
    }
    Intent.Claim claim = intent.claim();
    if (claim != null) {
      new ClaimedPrefix(intent, claim, trash, events).dropStage();
    }
    for (String name : intent.setAside()) {
      Path path = Path.of(name);
      if (claim != null && !name.equals(claim.prefix()) && !Trees.exists(path)) {
        // After a rebuild, the modules in other trees come back.
        bringBack(path);
      } else {
        trash.discard(intent.oldOf(path));
      }
    }
  }

  private void undo() throws IOException {
    // Last first, so that an undoing that is cut short never looks like a publication.
    for (int i = intent.staged().size() - 1; i >= 0; i--) {
      Path staged = intent.newOf(Path.of(intent.staged().get(i)));
      if (Trees.exists(staged)) {
        Files.delete(staged);
      }
    }
    Intent.Claim claim = intent.claim();
    ClaimedPrefix prefix = claim == null ? null : new ClaimedPrefix(intent, claim, trash, events);
    if (prefix != null) {
      prefix.undo();
    }
    for (int i = intent.setAside().size() - 1; i >= 0; i--) {
      bringBack(Path.of(intent.setAside().get(i)));
    }
    if (prefix != null) {
      prefix.keepPartial();
    }
  }

  private void bringBack(Path path) throws IOException {
    if (Trees.exists(intent.oldOf(path))) {
      Atomic.rename(intent.oldOf(path), path);
    }
  }
}
