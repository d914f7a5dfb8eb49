package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import ladle.fs.Compression;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Reads archives. The content decides the format, since servers' file names often mislead. */
final class Archives {
  private static final long UNKNOWN_SIZE = -1;

  private Archives() {}

  /** Conda packages and wheels hold an installed tree, in which no top folder is a wrapper. */
  static boolean isPackage(String fileName) {
    return fileName.endsWith(".conda") || fileName.endsWith(".whl");
  }

  static void extract(Path file, String fileName, TreeWriter tree) throws IOException {
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = new String(in.readNBytes(8), ISO_8859_1);
    }
    try {
      if (start.startsWith("PK\3\4") && !fileName.endsWith(".jar")) {
        unzip(file, fileName.endsWith(".conda"), tree);
      } else {
        extractStream(file, fileName, Compression.of(start), tree);
      }
    } catch (EOFException e) {
      throw new IOException("it is cut short", e);
    } catch (IllegalArgumentException e) {
      throw new IOException("it is damaged: " + e.getMessage(), e);
    }
    tree.finish();
  }

  static void copy(Path file, String fileName, TreeWriter tree) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      tree.file(fileName, 0644, Files.getLastModifiedTime(file), in, UNKNOWN_SIZE);
    }
  }

  private static void extractStream(
      Path file, String fileName, Compression compression, TreeWriter tree) throws IOException {
    try (InputStream in = new BufferedInputStream(compression.open(file), 1 << 16)) {
      in.mark(TarReader.BLOCK);
      byte[] header = in.readNBytes(TarReader.BLOCK);
      in.reset();
      if (TarReader.isHeader(header)) {
        new TarReader(in, tree).extract();
      } else if (fileName
          .toLowerCase(Locale.ROOT)
          .matches(".*\\.(tar(\\.(gz|bz2|xz|zst|z|lz|lzma|lz4))?|t[gbxl]z2?|zip|conda|whl)")) {
        throw new IOException(
            "it is not a zip file, nor a tar file that is plain or compressed with"
                + " gzip, bzip2, xz, lzip, zstd or compress");
      } else {
        String plainName =
            compression == Compression.NONE
                ? fileName
                : fileName.replaceFirst("(?<=.)\\.(gz|bz2|xz|lz|zst|Z)$", "");
        tree.file(plainName, 0644, Files.getLastModifiedTime(file), in, UNKNOWN_SIZE);
      }
    }
  }

  private static void unzip(Path file, boolean conda, TreeWriter tree) throws IOException {
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntriesInPhysicalOrder());
      tree.expect(entries.size(), entries.stream().mapToLong(ZipArchiveEntry::getSize).sum());
      for (ZipArchiveEntry entry : entries) {
        String name = entry.getName();
        try (InputStream in = zip.getInputStream(entry)) {
          if (!conda) {
            write(entry, in, tree);
          } else if (name.endsWith(".tar.zst")) {
            try (InputStream tar = Compression.ZSTD.decode(in)) {
              new TarReader(new BufferedInputStream(tar, 1 << 16), tree).extract();
            }
          }
        }
      }
    }
  }

  private static void write(ZipArchiveEntry entry, InputStream in, TreeWriter tree)
      throws IOException {
    int mode = entry.getUnixMode() & 0777;
    FileTime time = FileTime.fromMillis(entry.getTime());
    if (entry.isDirectory()) {
      tree.folder(nameOf(entry), mode == 0 ? 0755 : mode, time);
    } else if (entry.isUnixSymlink()) {
      tree.symbolicLink(nameOf(entry), Folders.nameOf(in.readNBytes(4096)));
    } else {
      tree.file(nameOf(entry), mode == 0 ? 0644 : mode, time, in, entry.getSize());
    }
  }

  /** The stored bytes, unless the archive gives the name in Unicode too. */
  private static String nameOf(ZipArchiveEntry entry) {
    if (entry.getNameSource() == ZipArchiveEntry.NameSource.UNICODE_EXTRA_FIELD) {
      return entry.getName();
    }
    String name = Folders.nameOf(entry.getRawName());
    return entry.getPlatform() == ZipArchiveEntry.PLATFORM_FAT && !name.contains("/")
        ? name.replace('\\', '/')
        : name;
  }
}
