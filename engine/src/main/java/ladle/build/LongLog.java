package ladle.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import ladle.fs.Compression;
import ladle.host.Sharing;
import ladle.model.Internal;

/** A log too long to keep as it is: all of it lies in LOG.gz, and LOG has its head and tail. */
@Internal
public final class LongLog {
  private static final long LONGEST_PLAIN = 20_000_000;
  private static final int KEPT_AT_EACH_END = 256 << 10;
  private static final int BLOCK = 1 << 16;
  private static final String GAP =
      "\n[Ladle left out the middle of this log. All of it is in the .gz file beside it.]\n";

  private LongLog() {}

  /** Reads all of a log, whether or not it was shortened. */
  public static InputStream open(Path log) throws IOException {
    Optional<Path> whole = wholeOf(log);
    return whole.isPresent()
        ? Compression.GZIP.decode(new FileInputStream(whole.get().toFile()))
        : new FileInputStream(log.toFile());
  }

  /** The compressed file counts only if the log says so, since it may be an earlier build's. */
  public static Optional<Path> wholeOf(Path log) throws IOException {
    if (!Files.isRegularFile(compressed(log))) {
      return Optional.empty();
    }
    try (InputStream in = new FileInputStream(log.toFile())) {
      // A byte that was not UTF-8 has become three.
      String head = new String(in.readNBytes(3 * KEPT_AT_EACH_END + GAP.length()), UTF_8);
      return head.contains(GAP) ? Optional.of(compressed(log)) : Optional.empty();
    }
  }

  /** The log stays whole until the compressed file is on the disk. */
  static void shorten(Path log, Sharing sharing) throws IOException {
    long size = Files.size(log);
    if (size <= LONGEST_PLAIN) {
      return;
    }
    Path whole = compressed(log);
    try (InputStream in = new FileInputStream(log.toFile())) {
      Files.deleteIfExists(whole);
      sharing.makeFile(whole);
      compress(log, whole);
      String head = new String(in.readNBytes(KEPT_AT_EACH_END), UTF_8);
      in.skipNBytes(size - 2 * KEPT_AT_EACH_END);
      String tail = new String(in.readNBytes(KEPT_AT_EACH_END), UTF_8);
      sharing.write(
          log,
          head.substring(0, Math.max(0, head.lastIndexOf('\n')))
              + GAP
              + tail.substring(tail.indexOf('\n') + 1));
    } catch (IOException e) {
      Files.deleteIfExists(whole);
      throw e;
    }
  }

  private static void compress(Path log, Path whole) throws IOException {
    try (InputStream in = new FileInputStream(log.toFile());
        FileOutputStream file = new FileOutputStream(whole.toFile());
        GZIPOutputStream out =
            new GZIPOutputStream(file, BLOCK) {
              {
                def.setLevel(Deflater.BEST_SPEED);
              }
            }) {
      in.transferTo(out);
      out.finish();
      file.getFD().sync();
    }
  }

  private static Path compressed(Path log) {
    return Path.of(log + ".gz");
  }
}
