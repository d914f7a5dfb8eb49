package ladle.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.Map;
import ladle.fs.Atomic;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** Gives new files and folders the site's modes and group, whatever the caller's umask is. */
public final class Sharing {
  private static final int SET_GROUP_ID = 02000;
  private static final int ATTEMPTS = 5;

  private final int umask;
  private final String groupName;
  private volatile @Nullable GroupPrincipal group;

  /** With an empty {@code groupName}, files keep the group that the system gives them. */
  public Sharing(int umask, String groupName) {
    this.umask = umask;
    this.groupName = groupName;
  }

  public static Sharing usual() {
    return new Sharing(022, "");
  }

  public boolean letsGroupWrite() {
    return (umask & 020) == 0;
  }

  /** Makes a folder and its missing parents. Those that exist are left as they are. */
  public void makeFolders(Path folder) throws IOException {
    for (int attempt = 1; !Files.isDirectory(folder); attempt++) {
      makeFolders(requireNonNull(folder.getParent()));
      try {
        Files.createDirectory(folder);
        shareNew(folder);
      } catch (FileAlreadyExistsException | NoSuchFileException e) {
        // Another process may make the same folder, or remove an empty parent, at the same time.
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Makes an empty file and its folders, and returns false if the file was already there. */
  public boolean makeFile(Path file) throws IOException {
    for (int attempt = 1; ; attempt++) {
      makeFolders(requireNonNull(file.getParent()));
      try {
        Files.createFile(file);
        shareNew(file);
        return true;
      } catch (FileAlreadyExistsException e) {
        return false;
      } catch (NoSuchFileException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Replaces a file in one step, so that no reader sees half of it. */
  public void write(Path file, String content) throws IOException {
    Atomic.replace(
        file,
        draft -> {
          makeFile(draft);
          Files.writeString(draft, content);
        });
  }

  /** Lets group and others do what the owner may, less the umask, and less writing if read-only. */
  public void share(Path path, boolean readOnly) throws IOException {
    Map<String, Object> facts =
        Files.readAttributes(
            path, "unix:mode,isDirectory,isSymbolicLink", LinkOption.NOFOLLOW_LINKS);
    if (!groupName.isEmpty()) {
      Files.setAttribute(path, "posix:group", group(), LinkOption.NOFOLLOW_LINKS);
    }
    if (Boolean.TRUE.equals(facts.get("isSymbolicLink"))) {
      return;
    }
    boolean folder = Boolean.TRUE.equals(facts.get("isDirectory"));
    int mode = (Integer) requireNonNull(facts.get("mode")) & 07777;
    int owner = folder ? 7 : ((mode >> 6) & 7) | 4;
    int wanted = (mode & 07000) | (owner * 0111 & ~umask & (readOnly ? 0555 : 0777));
    if (folder && !groupName.isEmpty()) {
      wanted |= SET_GROUP_ID;
    }
    if (wanted != mode || !groupName.isEmpty()) {
      Files.setAttribute(path, "unix:mode", wanted);
    }
  }

  /** A later run would take what is left here for the site's own choice, and never mend it. */
  private void shareNew(Path path) throws IOException {
    try {
      share(path, false);
    } catch (IOException | Failure e) {
      Files.deleteIfExists(path);
      throw e;
    }
  }

  private GroupPrincipal group() throws IOException {
    GroupPrincipal known = group;
    if (known == null) {
      try {
        known =
            FileSystems.getDefault()
                .getUserPrincipalLookupService()
                .lookupPrincipalByGroupName(groupName);
      } catch (UserPrincipalNotFoundException e) {
        throw Failure.request("there is no group named '" + groupName + "'")
            .withFix("give --group one of the groups that `id` shows");
      }
      group = known;
    }
    return known;
  }
}
