package ladle.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import ladle.fs.Atomic;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Recipe;
import org.jspecify.annotations.Nullable;

/**
 * Gives new files and folders their modes and group, whatever the caller's umask is: the site's, or
 * those of a package that is restricted to one group.
 */
public final class Sharing {
  private static final int SET_GROUP_ID = 02000;
  private static final int ATTEMPTS = 5;

  private final int umask;
  private final String groupName;
  private final @Nullable Sharing site;
  private volatile @Nullable GroupPrincipal group;

  /** With an empty {@code groupName}, files keep the group that the system gives them. */
  public Sharing(int umask, String groupName) {
    this(umask, groupName, null);
  }

  private Sharing(int umask, String groupName, @Nullable Sharing site) {
    this.site = site;
    this.umask = umask;
    this.groupName = groupName;
  }

  public static Sharing usual() {
    return new Sharing(022, "");
  }

  /** For what holds a package's bytes. Throws if this user cannot give files to its group. */
  @Internal
  public Sharing of(Recipe recipe) {
    Groups.require(recipe);
    return restrictedTo(recipe.ruled().group());
  }

  /**
   * What it makes is closed to all but {@code readers} from the first moment. The parents that it
   * makes are the site's, since other versions lie there too. With no readers, it is the site's.
   */
  @Internal
  public Sharing restrictedTo(@Nullable String readers) {
    Sharing usual = site == null ? this : site;
    if (readers == null) {
      return usual;
    }
    // Those who may run a program are not its maintainers.
    boolean maintainers = readers.equals(usual.groupName) && usual.letsGroupWrite();
    return new Sharing(maintainers ? 007 : 027, readers, usual);
  }

  @Internal
  public boolean isRestricted() {
    return site != null;
  }

  public boolean letsGroupWrite() {
    return (umask & 020) == 0;
  }

  /** Makes a folder and its missing parents. Those that exist are left as they are. */
  public void makeFolders(Path folder) throws IOException {
    for (int attempt = 1; !Files.isDirectory(folder); attempt++) {
      makeParents(folder);
      try {
        Files.createDirectory(folder, atFirst("rwx------"));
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
      makeParents(file);
      try {
        Files.createFile(file, atFirst("rw-------"));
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

  /**
   * Restricts a file or a folder that may have been open until now. It does nothing for the site's
   * sharing, or if nothing is there. Throws if the path stays open, as another user's may.
   */
  @Internal
  public void close(Path path) throws IOException {
    if (site == null || !Files.exists(path) || keepsOthersOut(path)) {
      return;
    }
    try {
      // What a link leads to is not Ladle's to change.
      if (Files.isSymbolicLink(path)) {
        throw new IOException("it is a link to " + path.toRealPath());
      }
      share(path, !Files.getPosixFilePermissions(path).contains(PosixFilePermission.OWNER_WRITE));
    } catch (IOException cannotChange) {
      if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
          && Files.isReadable(path)
          && Files.isWritable(requireNonNull(path.getParent()))) {
        replaceByOwnCopy(path);
        return;
      }
      if (isClosed(path)) {
        return;
      }
      throw new IOException(
          "%s is open to users outside the group %s; %s can close it with  chgrp %2$s %1$s && chmod o= %1$s"
              .formatted(path.toRealPath(), groupName, Files.getOwner(path).getName()),
          cannotChange);
    }
  }

  private void replaceByOwnCopy(Path file) throws IOException {
    Atomic.replace(
        file,
        draft -> {
          makeFile(draft);
          try (OutputStream out = Files.newOutputStream(draft)) {
            Files.copy(file, out);
          }
        });
  }

  /** Whether it, or a folder above it, keeps out all but its owner and this group. */
  @Internal
  public boolean isClosed(Path path) throws IOException {
    for (Path above = path.toRealPath(); above != null; above = above.getParent()) {
      if (keepsOthersOut(above)) {
        return true;
      }
    }
    return false;
  }

  private boolean keepsOthersOut(Path path) throws IOException {
    int mode = (Integer) Files.getAttribute(path, "unix:mode");
    return (mode & 007) == 0
        && ((mode & 070) == 0 || Files.getAttribute(path, "posix:group").equals(group()));
  }

  private void makeParents(Path path) throws IOException {
    restrictedTo(null).makeFolders(requireNonNull(path.getParent()));
  }

  /** Whoever opened a file before its mode was narrowed could go on reading it. */
  private FileAttribute<?>[] atFirst(String ownersOnly) {
    return site == null
        ? new FileAttribute<?>[0]
        : new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(ownersOnly))
        };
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
      known =
          Groups.find(groupName)
              .orElseThrow(
                  () ->
                      Failure.request("there is no group named '" + groupName + "'")
                          .withFix("give --group one of the groups that `id` shows"));
      group = known;
    }
    return known;
  }
}
