package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/**
 * A source's files with a patch's changes held in memory, so that it applies whole or not at all.
 */
final class PatchedTree {
  /** {@code mode} is git's for a link, and 0 for a new file with no stated mode. */
  record Content(String text, int mode) {}

  private final Path root;
  private final Path folder;
  private final Map<Path, Optional<Content>> changed = new LinkedHashMap<>();

  PatchedTree(Path root, Path folder) {
    this.root = root;
    this.folder = folder;
  }

  /** The file's real place. A link is followed, unless the link itself is what changes. */
  Path locate(String name, boolean isLink) throws IOException {
    Path path = folder.resolve(Folders.pathOf(name)).normalize();
    Path reached = isLink ? requireNonNull(path.getParent()) : path;
    requireInside(reached);
    return !isLink && Files.exists(path) ? path.toRealPath() : path;
  }

  Optional<Content> read(Path file) throws IOException {
    Optional<Content> pending = changed.get(file);
    if (pending != null) {
      return pending;
    }
    if (Files.isSymbolicLink(file)) {
      byte[] target = Files.readSymbolicLink(file).toString().getBytes(UTF_8);
      return Optional.of(new Content(new String(target, ISO_8859_1), FileChange.SYMBOLIC_LINK));
    }
    return Files.isRegularFile(file)
        ? Optional.of(new Content(Files.readString(file, ISO_8859_1), Folders.modeOf(file)))
        : Optional.empty();
  }

  void write(Path file, Content content) {
    changed.put(file, Optional.of(content));
  }

  void delete(Path file) {
    changed.put(file, Optional.empty());
  }

  /** Files are replaced, not rewritten, since they may be read-only or hard links. */
  void save() throws IOException {
    for (Map.Entry<Path, Optional<Content>> change : changed.entrySet()) {
      Path file = change.getKey();
      // The patch itself may have made a link on the way.
      requireInside(requireNonNull(file.getParent()));
      Files.deleteIfExists(file);
      if (change.getValue().isPresent()) {
        Files.createDirectories(file.getParent());
        create(file, change.getValue().get());
      } else {
        removeEmptied(file.getParent());
      }
    }
  }

  /** As patch and git do. */
  private void removeEmptied(Path inner) throws IOException {
    for (Path each = inner;
        each.startsWith(folder)
            && !each.equals(folder)
            && Files.isDirectory(each, LinkOption.NOFOLLOW_LINKS)
            && PathUtils.isEmptyDirectory(each);
        each = requireNonNull(each.getParent())) {
      Files.delete(each);
    }
  }

  private static void create(Path file, Content content) throws IOException {
    byte[] bytes = content.text().getBytes(ISO_8859_1);
    if (content.mode() == FileChange.SYMBOLIC_LINK) {
      Files.createSymbolicLink(file, Folders.pathOf(new String(bytes, UTF_8).replace("\0", "")));
    } else {
      Files.write(file, bytes, StandardOpenOption.CREATE_NEW);
      Folders.setMode(file, content.mode() == 0 ? 0644 : content.mode() & 0777);
    }
  }

  private void requireInside(Path path) throws IOException {
    if (!Folders.staysInside(root, path)) {
      throw new IOException(path + " leads out of the source through a link");
    }
  }
}
