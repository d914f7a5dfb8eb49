package ladle.diagnose;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.diagnose.Checkup.Folder;
import ladle.host.HostFacts;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.PlannedBuild;
import ladle.model.Units;

/** Whether the install tree's folders can take a build. They need not exist yet. */
final class Folders {
  /** With less than this, not even a small package's log and receipt are safe. */
  private static final long LEAST_FREE_BYTES = 1_000_000;

  private final Layout layout;
  private final HostFacts host;

  Folders(Layout layout, HostFacts host) {
    this.layout = layout;
    this.host = host;
  }

  /** Those that every build writes to. The source cache may be read-only. */
  List<Folder> written() {
    return List.of(
        folder("software-dir", layout.software()),
        folder("modules-dir", layout.modules()),
        folder("build-dir", layout.build()),
        folder("state-dir", layout.state()));
  }

  List<Failure> problems() {
    // One fault of the prefix would otherwise be told once for each folder under it.
    Map<Path, Failure> problems = new LinkedHashMap<>();
    for (Folder folder : written()) {
      Path existing = nearestExisting(Path.of(folder.path()));
      String elsewhere = "choose another place with --prefix or --" + folder.setting();
      String problem = null;
      if (!Files.isDirectory(existing)) {
        problem = "cannot create " + folder.path() + ": " + existing + " is not a folder";
      } else if (!Files.isWritable(existing)) {
        problem = "cannot write to " + existing;
      } else if (reportsSpace(existing) && folder.freeBytes() < LEAST_FREE_BYTES) {
        problem = "the disk of " + existing + " is full";
      }
      if (problem != null) {
        problems.putIfAbsent(existing, Failure.work(problem).withFix(elsewhere));
      }
    }
    Path build = nearestExisting(layout.build());
    if (!host.runsProgramsIn(build)) {
      problems.putIfAbsent(
          build,
          Failure.work(build + " is mounted noexec, so no configure script can run there")
              .withFix("choose another place with --build-dir"));
    }
    return List.copyOf(problems.values());
  }

  /** A build that is resumed has already taken some of what its recipe asks for. */
  Optional<Failure> lackOfRoomFor(PlannedBuild build) {
    long needed = build.recipe().resources().diskMegabytes() * 1_000_000L;
    if (needed == 0 || Files.exists(layout.buildFolderOf(build.module()))) {
      return Optional.empty();
    }
    Path existing = nearestExisting(layout.build());
    long free = existing.toFile().getUsableSpace();
    if (free >= needed || !reportsSpace(existing)) {
      return Optional.empty();
    }
    return Optional.of(
        Failure.work(
                build.module()
                    + " needs "
                    + Units.size(needed)
                    + " of disk, but "
                    + layout.build()
                    + " has "
                    + Units.size(free)
                    + " free")
            .withFix("free some space, or choose another place with --build-dir"));
  }

  private static Folder folder(String setting, Path path) {
    return new Folder(setting, path.toString(), nearestExisting(path).toFile().getUsableSpace());
  }

  /** Some file systems, such as ramfs and many FUSE ones, report a size of zero. */
  private static boolean reportsSpace(Path folder) {
    return folder.toFile().getTotalSpace() > 0;
  }

  private static Path nearestExisting(Path path) {
    Path existing = path;
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    return existing;
  }
}
