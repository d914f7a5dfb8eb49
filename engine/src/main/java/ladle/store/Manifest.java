package ladle.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Sha256;
import org.jspecify.annotations.Nullable;

/**
 * What an installation's prefix held when it was committed.
 *
 * @param entries in the order of a walk, by paths relative to the prefix
 */
public record Manifest(int format, List<Entry> entries) {
  /** What sort of thing a path names. */
  public enum Kind {
    FILE,
    FOLDER,
    LINK,
    OTHER
  }

  /**
   * One path.
   *
   * @param content a file's SHA-256, a link's target, or else empty
   */
  public record Entry(String path, Kind kind, int mode, long size, String content) {}

  /** How a prefix differs from its manifest, as relative paths. */
  public record Differences(
      List<String> missing, List<String> changed, List<String> modeChanged, List<String> added) {}

  /** Reads every file under {@code prefix}. */
  public static Manifest of(Path prefix) throws IOException {
    return of(prefix, Map.of());
  }

  /** A file's entry, which holds for as long as the file has this size and time. */
  @Internal
  public record Known(Entry entry, FileTime time) {}

  static Manifest of(Path prefix, Map<String, Known> known) throws IOException {
    List<Entry> entries = new ArrayList<>();
    Path root = prefix.toRealPath();
    Trees.walk(
        root,
        (path, attributes) -> {
          if (Thread.currentThread().isInterrupted()) {
            throw Failure.work("interrupted");
          }
          if (!path.equals(root)) {
            String name = root.relativize(path).toString();
            entries.add(entry(name, path, attributes, known.get(name)));
          }
        });
    return new Manifest(StateFolder.FORMAT, entries);
  }

  public long totalBytes() {
    return entries.stream().mapToLong(Entry::size).sum();
  }

  public Differences compareWith(Path prefix) throws IOException {
    // Names that are not UTF-8 can read the same, so entries that are intact are paired off first.
    Map<String, List<Entry>> found = new LinkedHashMap<>();
    if (Trees.exists(prefix)) {
      for (Entry entry : of(prefix).entries()) {
        found.computeIfAbsent(entry.path(), path -> new ArrayList<>()).add(entry);
      }
    }
    List<Entry> others = new ArrayList<>();
    for (Entry expected : entries) {
      if (!found.getOrDefault(expected.path(), new ArrayList<>()).remove(expected)) {
        others.add(expected);
      }
    }
    List<String> missing = new ArrayList<>();
    List<String> changed = new ArrayList<>();
    List<String> modeChanged = new ArrayList<>();
    for (Entry expected : others) {
      List<Entry> namesakes = found.getOrDefault(expected.path(), List.of());
      Entry actual = namesakes.isEmpty() ? null : namesakes.remove(0);
      if (actual == null) {
        missing.add(expected.path());
      } else if (actual.kind() != expected.kind() || !actual.content().equals(expected.content())) {
        changed.add(expected.path());
      } else if (actual.mode() != expected.mode()) {
        modeChanged.add(expected.path());
      }
    }
    List<String> added = found.values().stream().flatMap(List::stream).map(Entry::path).toList();
    return new Differences(missing, changed, modeChanged, added);
  }

  private static Entry entry(
      String name, Path path, BasicFileAttributes attributes, @Nullable Known known)
      throws IOException {
    int mode = Trees.mode(path);
    if (attributes.isRegularFile()) {
      boolean isKnown =
          known != null
              && known.time().equals(attributes.lastModifiedTime())
              && known.entry().size() == attributes.size();
      String digest = known != null && isKnown ? known.entry().content() : Sha256.of(path).hex();
      return new Entry(name, Kind.FILE, mode, attributes.size(), digest);
    }
    if (attributes.isSymbolicLink()) {
      return new Entry(name, Kind.LINK, mode, 0, Files.readSymbolicLink(path).toString());
    }
    return new Entry(name, attributes.isDirectory() ? Kind.FOLDER : Kind.OTHER, mode, 0, "");
  }
}
