package ladle.host.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import ladle.model.Internal;

/** What a sandbox shows where. Of the mounts above a path, the nearest one counts. */
@Internal
public final class Mounts {
  static final Path ROOT = Path.of("/");

  /** Its links lead to what no path can name. */
  private static final Path PROC = Path.of("/proc");

  private static final int MOST_LINKS = 40;

  private final Map<Path, Mount> byTarget = new HashMap<>();

  /** Begins with the host's files as they lie. */
  public Mounts(boolean writable) {
    add(Mount.of(ROOT, writable));
  }

  /** Replaces an earlier mount with the same target. */
  public void add(Mount mount) {
    byTarget.put(mount.target(), mount);
  }

  /** Takes out the mounts at and below a path. */
  public void removeFrom(Path top) {
    byTarget.keySet().removeIf(target -> target.startsWith(top));
  }

  /** The mount that shows a path with no link in it. */
  public Mount showing(Path seen) {
    Path above = seen;
    while (!byTarget.containsKey(above)) {
      above = parentOf(above);
    }
    return requireNonNull(byTarget.get(above));
  }

  /** The mount that holds this one's mount point. */
  public Mount around(Mount mount) {
    return showing(parentOf(mount.target()));
  }

  /** Those below the root that change something, in the order in which they are to be made. */
  public List<Mount> inOrder() {
    return byTarget.values().stream()
        .filter(this::changesSomething)
        .sorted(Comparator.comparing(Mount::target))
        .toList();
  }

  private boolean changesSomething(Mount mount) {
    Mount around = around(mount);
    return !mount.isInPlace() || !around.isInPlace() || around.writable() != mount.writable();
  }

  Path onDisk(Path seen) {
    return showing(seen).onDisk(seen);
  }

  /**
   * Follows a path's links as the kernel does inside the sandbox, as far as the path exists.
   *
   * @param last whether a link at the path's end is followed too
   * @param links hears of each link that is followed, with its text
   */
  public Path follow(Path path, boolean last, BiConsumer<Path, Path> links) throws IOException {
    Mount mount = showing(path);
    Path reached = mount.target();
    Deque<Path> names = new ArrayDeque<>();
    push(path, reached.getNameCount(), names);
    int followed = 0;
    for (boolean isFolder = true; !names.isEmpty(); ) {
      Path name = names.pop();
      if (!isFolder || reached.equals(PROC)) {
        reached = reached.resolve(name);
        isFolder = false;
      } else if (name.toString().equals("..")) {
        reached = parentOf(reached);
        mount = showing(reached);
      } else if (!name.toString().equals(".")) {
        Path next = reached.resolve(name);
        Mount below = byTarget.getOrDefault(next, mount);
        Kind kind = names.isEmpty() && !last ? Kind.OTHER : kindOf(below.onDisk(next));
        if (kind != Kind.LINK) {
          reached = next;
          mount = below;
          isFolder = kind == Kind.FOLDER;
        } else if (++followed > MOST_LINKS) {
          throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
        } else {
          Path text = Files.readSymbolicLink(onDisk(next));
          links.accept(next, text);
          push(text, 0, names);
          reached = text.isAbsolute() ? ROOT : reached;
          mount = showing(reached);
        }
      }
    }
    return reached;
  }

  private enum Kind {
    FOLDER,
    LINK,
    OTHER
  }

  private static Kind kindOf(Path file) {
    try {
      BasicFileAttributes facts =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return facts.isDirectory() ? Kind.FOLDER : facts.isSymbolicLink() ? Kind.LINK : Kind.OTHER;
    } catch (IOException missing) {
      return Kind.OTHER;
    }
  }

  private static void push(Path path, int firstName, Deque<Path> names) {
    for (int i = path.getNameCount() - 1; i >= firstName; i--) {
      Path name = path.getName(i);
      // Only a link's text keeps slashes at its end, or several in a row.
      String text = name.toString();
      names.push(text.contains("/") ? Path.of(text.replace("/", "")) : name);
    }
  }

  private static Path parentOf(Path path) {
    return requireNonNullElse(path.getParent(), ROOT);
  }
}
