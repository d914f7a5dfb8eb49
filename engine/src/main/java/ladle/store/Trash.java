package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Sharing;
import ladle.host.Supervisor;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Json;

/**
 * Deletes what nothing needs, now or later. Only its owner can delete a read-only installation, and
 * NFS keeps the files of running programs; neither may block anything.
 */
final class Trash {
  /** Something that is still to be deleted. */
  private record Note(int format, String path) {}

  private static final String ENDING = "trash~";

  private final Path notes;
  private final Sharing sharing;
  private final Events events;

  Trash(Path notes, Sharing sharing, Events events) {
    this.notes = notes;
    this.sharing = sharing;
    this.events = events;
  }

  /** A tree that is half deleted must not keep a name under which recovery takes it for whole. */
  void discard(Path tree) throws IOException {
    Path trash = tree.resolveSibling(tree.getFileName() + ENDING);
    if (Trees.exists(tree)) {
      Atomic.rename(tree, trash);
    }
    try {
      Deletion.tree(trash);
    } catch (IOException e) {
      putOff(trash, e);
    }
  }

  /** Deletes as much of what was put off as this user can. */
  void empty() {
    String[] names = notes.toFile().list();
    if (names == null || !Files.isWritable(notes)) {
      return;
    }
    for (String name : names) {
      if (!name.endsWith("~") && deleteNoted(notes.resolve(name))) {
        notes.resolve(name).toFile().delete();
      }
    }
  }

  private static boolean deleteNoted(Path note) {
    try {
      Path trash = Path.of(StateFolder.read(note, Note.class, "").map(Note::path).orElse(""));
      if (trash.isAbsolute() && trash.toString().endsWith("~" + ENDING)) {
        Deletion.tree(trash);
        Trees.removeIfEmpty(Trees.parent(trash));
      }
      return true;
    } catch (IOException | Failure notYet) {
      return false;
    }
  }

  private void putOff(Path trash, IOException cause) {
    String what = "cannot remove " + trash + ", which is no longer needed: ";
    try {
      sharing.write(
          notes.resolve(Supervisor.newToken() + ".json"),
          Json.write(new Note(StateFolder.FORMAT, trash.toString())));
      events.notice(
          what
              + Failure.reason(cause)
              + "\nthe next ladle command of "
              + Files.getOwner(trash).getName()
              + " in this tree removes it");
    } catch (IOException e) {
      events.warn(what + Failure.reason(cause));
    }
  }
}
