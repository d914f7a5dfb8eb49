package ladle.binary;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Receipt;
import ladle.store.Layers;
import ladle.store.Manifest;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/**
 * Writes an installation as a tar file whose bytes depend on no owner, umask or order of a listing.
 */
@Internal
public final class Packer {
  private static final int MOST_NAMED = 5;

  private final Path prefix;
  private final Manifest manifest;

  /** Throws a {@link Failure} unless the files are those of the manifest. */
  public Packer(Receipt receipt, Layers layers) throws IOException {
    ModuleName module = receipt.module();
    this.prefix = Path.of(receipt.prefix());
    Manifest stored =
        layers
            .treeOf(module)
            .manifest(module)
            .orElseThrow(() -> unfit(module, List.of("it has no manifest")));
    List<Manifest.Entry> entries = new ArrayList<>(stored.entries());
    entries.sort(Comparator.comparing(Manifest.Entry::path));
    this.manifest = new Manifest(stored.format(), entries);
    Manifest.Differences found = stored.compareWith(prefix);
    List<String> faults = new ArrayList<>();
    found.missing().forEach(path -> faults.add(path + " is missing"));
    found.changed().forEach(path -> faults.add(path + " has changed"));
    found.added().stream()
        .filter(path -> !path.contains("__pycache__"))
        .forEach(path -> faults.add(path + " was added"));
    if (!faults.isEmpty()) {
      throw unfit(module, faults);
    }
    for (Manifest.Entry entry : entries) {
      if (entry.kind() == Manifest.Kind.OTHER
          || (entry.path() + entry.content()).indexOf('\uFFFD') >= 0) {
        throw Failure.work(
            module
                + " cannot be packed: "
                + entry.path()
                + " is a pipe or a device, or its name is not UTF-8");
      }
    }
  }

  Manifest manifest() {
    return manifest;
  }

  /** Python, for one, knows its compiled files by their sources' times. */
  List<Long> times() throws IOException {
    List<Long> times = new ArrayList<>();
    for (Manifest.Entry entry : manifest.entries()) {
      times.add(secondsOf(attributesOf(entry)));
    }
    return times;
  }

  /** With the paths as they are in the prefix, and no times. */
  void writeArchive(OutputStream out) throws IOException {
    write(out, "", false);
  }

  /** With whole paths and the files' times. */
  public void writeLayer(OutputStream out) throws IOException {
    write(out, prefix.toString().substring(1) + "/", true);
  }

  private void write(OutputStream out, String top, boolean dated) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new BufferedOutputStream(out, 1 << 16), "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      Map<Object, String> firstNames = new HashMap<>();
      for (Manifest.Entry entry : manifest.entries()) {
        if (Thread.currentThread().isInterrupted()) {
          throw Failure.work("interrupted");
        }
        BasicFileAttributes attributes = attributesOf(entry);
        String name = top + entry.path();
        String first =
            entry.kind() == Manifest.Kind.FILE
                ? firstNames.putIfAbsent(attributes.fileKey(), name)
                : null;
        TarArchiveEntry header = headerOf(entry, name, first);
        header.setModTime(
            dated && entry.kind() == Manifest.Kind.FILE
                ? TimeUnit.SECONDS.toMillis(secondsOf(attributes))
                : 0);
        tar.putArchiveEntry(header);
        if (header.getSize() > 0) {
          Files.copy(prefix.resolve(entry.path()), tar);
        }
        tar.closeArchiveEntry();
      }
    }
  }

  private static TarArchiveEntry headerOf(
      Manifest.Entry entry, String name, @Nullable String sameAs) {
    TarArchiveEntry header;
    if (entry.kind() == Manifest.Kind.FOLDER) {
      header = new TarArchiveEntry(name + "/");
    } else if (entry.kind() == Manifest.Kind.LINK || sameAs != null) {
      header =
          new TarArchiveEntry(
              name, sameAs == null ? TarConstants.LF_SYMLINK : TarConstants.LF_LINK);
      header.setLinkName(sameAs == null ? entry.content() : sameAs);
    } else {
      header = new TarArchiveEntry(name);
      header.setSize(entry.size());
    }
    header.setMode((entry.mode() & 0100) == 0 ? 0644 : 0755);
    return header;
  }

  private BasicFileAttributes attributesOf(Manifest.Entry entry) throws IOException {
    return Files.readAttributes(
        prefix.resolve(entry.path()), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
  }

  private static long secondsOf(BasicFileAttributes attributes) {
    return attributes.lastModifiedTime().to(TimeUnit.SECONDS);
  }

  private static Failure unfit(ModuleName module, List<String> faults) {
    return Failure.work(module + " is not as it was installed")
        .withDetails(faults.stream().limit(MOST_NAMED).toList())
        .withFix("ladle verify " + module + " shows all; rebuild it");
  }
}
