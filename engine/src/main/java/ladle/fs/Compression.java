package ladle.fs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import ladle.model.Internal;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The compressions that are recognised, each by a file's first bytes. */
@Internal
public enum Compression {
  GZIP("\u001f\u008b"),
  BZIP2("BZh[1-9]"),
  XZ("\u00fd7zXZ\0"),
  LZIP("LZIP\1"),
  /** What pzstd writes begins with a frame that is to be skipped. */
  ZSTD("\\(\u00b5/\u00fd|P\\*M\u0018"),
  COMPRESS("\u001f\u009d"),
  NONE(""),
  /** Has no mark of its own, so it is never recognised. */
  ZLIB("");

  private static final int LONGEST_MAGIC = 6;
  private static final int BUFFER = 1 << 16;

  /** Below this, starting a thread or a program costs more than it saves. */
  private static final long LARGE = 256 << 10;

  private final String magic;

  Compression(String magic) {
    this.magic = magic;
  }

  public static Compression of(String firstBytes) {
    return Stream.of(values())
        .filter(each -> Pattern.compile(each.magic).matcher(firstBytes).lookingAt())
        .findFirst()
        .orElse(NONE);
  }

  /** The plain bytes of a stream that may be compressed in any of these ways. */
  public static InputStream decodeAny(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw, LONGEST_MAGIC);
    byte[] start = in.readNBytes(LONGEST_MAGIC);
    in.unread(start);
    return of(new String(start, ISO_8859_1)).decode(in);
  }

  /** The file's plain bytes. A large one is decompressed ahead, while the reader writes files. */
  public InputStream open(Path file) throws IOException {
    if (Files.size(file) < LARGE || this == NONE) {
      return decode(Files.newInputStream(file));
    }
    // Java's decoders of these two take twice the time, more so without the optimising compiler.
    Path program = Path.of("/usr/bin", name().toLowerCase(Locale.ROOT));
    if ((this == XZ || this == BZIP2) && Files.isExecutable(program)) {
      List<String> argv =
          this == XZ
              ? List.of(program.toString(), "-dc", "-T0")
              : List.of(program.toString(), "-dc");
      // Their output comes in bursts, a block at a time.
      return new ReadAhead(new ProgramOutput(argv, file), 16);
    }
    return new ReadAhead(decode(Files.newInputStream(file)), 2);
  }

  /** Concatenated streams are read to the last, as the command-line tools do. */
  public InputStream decode(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, BUFFER);
    try {
      return switch (this) {
        case GZIP -> new GZIPInputStream(in, BUFFER);
        case BZIP2 -> new BZip2CompressorInputStream(in, true);
        case XZ -> new XZInputStream(in);
        case LZIP -> new LzipInputStream(in);
        case ZSTD -> zstd(in);
        case COMPRESS -> new ZCompressorInputStream(in);
        case ZLIB -> new InflaterInputStream(in);
        case NONE -> in;
      };
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static InputStream zstd(InputStream in) throws IOException {
    try {
      return new ZstdInputStream(in).setLongMax(31);
    } catch (LinkageError e) {
      throw new IOException(
          "zstd's decoder cannot be loaded; keep Ladle's folder where programs may run", e);
    }
  }
}
