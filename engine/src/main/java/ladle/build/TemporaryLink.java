package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import ladle.fs.Deletion;
import ladle.host.Supervisor;
import ladle.model.Internal;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Sha256;

/**
 * A short name for a build's temporary folder, since a socket's whole path must fit in 107 bytes.
 * It is a link, so the files lie on the build's disk, and may be run where /tmp is noexec.
 */
@Internal
public final class TemporaryLink implements AutoCloseable {
  private static final List<String> PLACES = List.of("/tmp", "/var/tmp", "/dev/shm");

  private final Path folder;
  private final List<Path> candidates;

  private TemporaryLink(Path folder, String key) {
    String name = "ladle-" + Sha256.of(key).hex().substring(0, 10);
    this.folder = folder;
    this.candidates = PLACES.stream().map(place -> folder.resolve(place).resolve(name)).toList();
  }

  /** Its name stays the same, since what a resumed build has configured may hold it. */
  static TemporaryLink to(Path folder) {
    return new TemporaryLink(folder, System.getProperty("user.name") + folder);
  }

  /** A shell has a link of its own, since a resumed build may begin and end while it is open. */
  public static TemporaryLink forShell(Layout layout, ModuleName module) {
    TemporaryLink link =
        new TemporaryLink(
            new Folders(layout.buildFolderOf(module)).temporary(), Supervisor.newToken());
    link.make();
    return link;
  }

  public Path folder() {
    return folder;
  }

  /** The link while there is one, else the folder itself. */
  public Path path() {
    return existing().orElse(folder);
  }

  /** Takes over a link that a killed build left. */
  void make() {
    for (Path link : candidates) {
      if (existing().isEmpty()) {
        try {
          Files.createSymbolicLink(link, folder);
        } catch (IOException takenOrUnwritable) {
          // The next place may do, and in the end the long path does for most builds.
        }
      }
    }
  }

  @Override
  public void close() {
    existing().ifPresent(Deletion::quietly);
  }

  private Optional<Path> existing() {
    return candidates.stream().filter(this::isOurs).findFirst();
  }

  /** Another user could bend a link of theirs later. */
  private boolean isOurs(Path link) {
    try {
      return Files.readSymbolicLink(link).equals(folder)
          && Files.getAttribute(link, "unix:uid", LinkOption.NOFOLLOW_LINKS)
              .equals(Files.getAttribute(Path.of("/proc/self"), "unix:uid"));
    } catch (IOException absent) {
      return false;
    }
  }
}
