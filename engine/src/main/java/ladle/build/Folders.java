package ladle.build;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import ladle.fs.Atomic;
import ladle.fs.Deletion;
import ladle.host.Sharing;
import ladle.model.Attachment;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Names;
import ladle.model.PlannedBuild;
import ladle.store.Trees;
import org.jspecify.annotations.Nullable;

/** The parts of one build's folder, or of the folder that its checks run in. */
record Folders(Path root) {
  /** Holds the sources' roots. */
  Path work() {
    return root.resolve("work");
  }

  Path scratch() {
    return root.resolve("scratch");
  }

  Path home() {
    return root.resolve("home");
  }

  Path temporary() {
    return root.resolve("tmp");
  }

  TemporaryLink temporaryLink() {
    return TemporaryLink.to(temporary());
  }

  /** Holds the recipe's own files. */
  Path files() {
    return root.resolve("files");
  }

  /** Holds the walls of its sandbox, and what that shows in place of the folders that it hides. */
  Path covers() {
    return root.resolve("sandbox");
  }

  /** They are as private as its temporary files. */
  Path makeCovers() throws IOException {
    return Files.createDirectories(
        covers(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  Path checkpoint() {
    return root.resolve("checkpoint.json");
  }

  Folders forChecks() {
    return new Folders(root.resolve("check"));
  }

  /** The root is all that keeps others out of a restricted build. */
  void make(Sharing sharing, @Nullable String group) throws IOException {
    sharing.makeFolders(root);
    if (group != null) {
      sharing.write(groupNote(), group);
    }
  }

  /** The only one that may read this build. */
  Optional<String> group() {
    try {
      return Optional.of(Files.readString(groupNote()));
    } catch (IOException unrestricted) {
      return Optional.empty();
    }
  }

  private Path groupNote() {
    return root.resolve("restricted-to");
  }

  /** The checkpoint goes first, so that a kill cannot leave it beside half a build. */
  void delete() throws IOException {
    Files.deleteIfExists(checkpoint());
    Deletion.largeTree(root);
    Deletion.quietly(aside());
  }

  /** Ends a build, whose outcome nothing that goes wrong here may turn. */
  void clear(boolean keep, Executor when, Events events) {
    try {
      Files.deleteIfExists(checkpoint());
      if (!keep) {
        // Under this name it can be deleted without the module's lock.
        Atomic.rename(root, aside());
        when.execute(() -> removeAside(events));
      }
    } catch (IOException e) {
      events.warn("cannot remove " + root + ": " + Failure.reason(e));
    }
  }

  private void removeAside(Events events) {
    try {
      Deletion.largeTree(aside());
      Files.deleteIfExists(root.getParent());
    } catch (DirectoryNotEmptyException anotherVersionIsThere) {
      return;
    } catch (IOException e) {
      events.warn("cannot remove " + aside() + ": " + Failure.reason(e));
    }
  }

  private Path aside() {
    return root.resolveSibling("." + root.getFileName() + "~done~");
  }

  /**
   * Lets others look at a failed build, but at its temporary files only if they may go on with it.
   */
  void share(Sharing sharing) throws IOException {
    try {
      Trees.share(root, sharing);
    } finally {
      for (Path folder : List.of(temporary(), forChecks().temporary(), covers())) {
        if (Files.isDirectory(folder)) {
          Files.setPosixFilePermissions(
              folder,
              PosixFilePermissions.fromString(
                  sharing.letsGroupWrite() ? "rwxrwx---" : "rwx------"));
        }
      }
    }
  }

  /** The caller closes the {@link #temporaryLink} that this makes. */
  void fill(PlannedBuild build) throws IOException {
    for (Path folder : List.of(scratch(), home())) {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    }
    if (!Files.isDirectory(temporary())) {
      Files.createDirectory(
          temporary(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    temporaryLink().make();
    for (Attachment attachment : build.attachments()) {
      Path file = files().resolve(Names.requireInside("a recipe's file", attachment.name()));
      Files.createDirectories(file.getParent());
      byte[] content = attachment.content();
      boolean isScript = content.length > 1 && content[0] == '#' && content[1] == '!';
      Files.write(file, content);
      Files.setPosixFilePermissions(
          file, PosixFilePermissions.fromString(isScript ? "rwxr-xr-x" : "rw-r--r--"));
    }
  }

  /** The same folders, reached from a sandbox's root. */
  Folders seenFrom(Path top) {
    return new Folders(top.resolve(root));
  }
}
