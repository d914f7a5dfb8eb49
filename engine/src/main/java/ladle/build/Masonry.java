package ladle.build;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import ladle.host.sandbox.Mount;
import ladle.host.sandbox.Mounts;
import ladle.host.sandbox.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@link Walls} into mounts. A folder is hidden by mounting one of the build's own over it,
 * which gets a mount point or a link for each thing that is to stay in sight.
 */
final class Masonry {
  /** C's tmpfile() and many a test write here whatever TMPDIR says. */
  private static final List<String> TEMPORARY = List.of("/tmp", "/var/tmp");

  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  private final Walls walls;
  private final Folders folders;
  private final Mounts host = new Mounts(true);
  private final Mounts mounts;
  private final Map<Path, Path> links = new LinkedHashMap<>();
  private @Nullable Mount staged;
  private Path prefixName = Path.of("");
  private Map<Path, String> besidePrefix = Map.of();
  private boolean usesSharedMemory;

  Masonry(Walls walls, Folders folders) throws IOException {
    this.walls = walls;
    this.folders = folders;
    this.mounts = new Mounts(!walls.strict());
    if (walls.strict()) {
      hideFolders();
      for (List<String> paths : List.of(walls.readOnly(), walls.writable(), walls.needed())) {
        for (String path : paths) {
          keepInSight(Path.of(path));
        }
      }
      Stream.of("/dev", "/proc").forEach(kernels -> mounts.add(Mount.of(Path.of(kernels), true)));
    }
    for (String path : walls.readOnly()) {
      mountInPlace(real(Path.of(path)), false);
    }
    for (String path : walls.writable()) {
      mountInPlace(real(Path.of(path)), true);
    }
  }

  /**
   * Shows {@code stage} as the parent of the installation's {@code folder}, which so is no mount
   * point, and can be removed, renamed and made again. The other versions show through.
   */
  void stage(Path stage, Path folder) throws IOException {
    Path parent = real(requireNonNull(folder.getParent()));
    staged = new Mount(real(stage), parent, true);
    prefixName = folder.getFileName();
    mounts.add(staged);
    // Nothing of the earlier installation may show through.
    Path own = parent.resolve(folder.getFileName());
    mounts.removeFrom(own);
    links.keySet().removeIf(link -> link.startsWith(own));
    try (Stream<Path> entries = Files.list(parent)) {
      for (Path entry : entries.toList()) {
        String name = entry.getFileName().toString();
        if (entry.endsWith(folder.getFileName()) || (name.startsWith(".") && name.endsWith("~"))) {
          continue;
        }
        if (Files.isSymbolicLink(entry)) {
          links.put(entry, Files.readSymbolicLink(entry));
        } else if (!mounts.showing(entry).target().equals(entry)) {
          mountInPlace(entry, false);
        }
      }
    }
  }

  /** Shows {@code source}, writable, at {@code target}, whose parent is one of the build's own. */
  void mount(Path source, Path target) throws IOException {
    Path parent = real(requireNonNull(target.getParent()));
    mounts.add(new Mount(real(source), parent.resolve(target.getFileName()), true));
  }

  /** Makes the mount points and links. */
  Shape finish() throws IOException {
    for (Mount mount : mounts.inOrder()) {
      Mount around = mounts.around(mount);
      Path point = around.onDisk(mount.target());
      if (!around.isInPlace() && isFree(point)) {
        if (Files.exists(mount.source()) && !Files.isDirectory(mount.source())) {
          Files.createFile(point);
        } else {
          Files.createDirectory(point);
        }
      }
    }
    for (Map.Entry<Path, Path> link : links.entrySet()) {
      Mount around = mounts.showing(link.getKey());
      if (!around.isInPlace() && isFree(around.onDisk(link.getKey()))) {
        Files.createSymbolicLink(around.onDisk(link.getKey()), link.getValue());
      }
    }
    besidePrefix = surveyStage();
    boolean ownSharedMemory =
        walls.strict() && !usesSharedMemory && Files.isDirectory(SHARED_MEMORY);
    return new Shape(mounts, !walls.network(), ownSharedMemory);
  }

  /** Something of the stage, itself included, that is not as {@link #finish} left it. */
  Optional<Path> changeBesidePrefix() throws IOException {
    Map<Path, String> now = surveyStage();
    return Stream.concat(now.keySet().stream(), besidePrefix.keySet().stream())
        .filter(path -> !Objects.equals(now.get(path), besidePrefix.get(path)))
        .findFirst();
  }

  /** Each entry but the prefix, by the name that the build knows, with what may change of it. */
  private Map<Path, String> surveyStage() throws IOException {
    Map<Path, String> facts = new HashMap<>();
    if (staged != null) {
      facts.put(staged.target(), Files.readAttributes(staged.source(), "unix:mode,gid").toString());
      try (Stream<Path> entries = Files.list(staged.source())) {
        for (Path entry : entries.filter(each -> !each.endsWith(prefixName)).toList()) {
          facts.put(
              staged.target().resolve(entry.getFileName()),
              Files.isSymbolicLink(entry) ? Files.readSymbolicLink(entry).toString() : "");
        }
      }
    }
    return facts;
  }

  private static boolean isFree(Path place) throws IOException {
    Files.createDirectories(place.getParent());
    return !Files.exists(place, LinkOption.NOFOLLOW_LINKS);
  }

  private void hideFolders() throws IOException {
    for (String home : walls.homes()) {
      hide(home, false);
    }
    for (String temporary : TEMPORARY) {
      hide(temporary, true);
    }
  }

  private void hide(String folder, boolean writable) throws IOException {
    Path target = real(Path.of(folder));
    if (target.getNameCount() > 0 && Files.isDirectory(target)) {
      Path cover =
          Files.createDirectories(
              folders.makeCovers().resolve("over" + target.toString().replace('/', '-')));
      mounts.add(new Mount(real(cover), target, writable));
    }
  }

  /** In a temporary folder all of its entry stays, so that a write beside the path is refused. */
  void keepInSight(Path named) throws IOException {
    Path path = real(named);
    for (Mount cover = mounts.showing(path);
        !cover.isInPlace() && !cover.target().equals(path) && Files.exists(path);
        cover = mounts.showing(path)) {
      Path entry = cover.target().resolve(path.getName(cover.target().getNameCount()));
      mounts.add(Mount.of(cover.writable() ? entry : path, false));
    }
  }

  private void mountInPlace(Path path, boolean writable) {
    if (path.getNameCount() > 0 && Files.exists(path)) {
      mounts.add(Mount.of(path, writable));
    }
  }

  private Path real(Path path) throws IOException {
    Path real = host.follow(path, true, links::put);
    // A later path below it, as most dependencies are, is followed only from here.
    host.add(Mount.of(real, true));
    usesSharedMemory |= real.startsWith(SHARED_MEMORY);
    return real;
  }
}
