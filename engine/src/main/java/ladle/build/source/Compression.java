package ladle.build.source;

import com.github.luben.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.z.ZCompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** The compressions that are recognised, each by a file's first bytes. */
enum Compression {
  GZIP("\u001f\u008b"),
  BZIP2("BZh"),
  XZ("\u00fd7zXZ\0"),
  LZIP("LZIP\1"),
  ZSTD("(\u00b5/\u00fd"),
  COMPRESS("\u001f\u009d"),
  NONE("");

  private static final int BUFFER = 1 << 16;

  /** Below this, starting a thread or a program costs more than it saves. */
  private static final long LARGE = 256 << 10;

  private final String magic;

  Compression(String magic) {
    this.magic = magic;
  }

  static Compression of(String firstBytes) {
    return Stream.of(values())
        .filter(each -> firstBytes.startsWith(each.magic))
        .findFirst()
        .orElse(NONE);
  }

  /** The file's plain bytes. A large one is decompressed ahead, while the reader writes files. */
  InputStream open(Path file) throws IOException {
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
      return new ReadAhead(new ProgramOutput(argv, file));
    }
    return new ReadAhead(decode(Files.newInputStream(file)));
  }

  /** Concatenated streams are read to the last, as the command-line tools do. */
  InputStream decode(InputStream raw) throws IOException {
    InputStream in = new BufferedInputStream(raw, BUFFER);
    try {
      return switch (this) {
        case GZIP -> new GZIPInputStream(in, BUFFER);
        case BZIP2 -> new BZip2CompressorInputStream(in, true);
        case XZ -> new XZInputStream(in);
        case LZIP -> new LzipInputStream(in);
        case ZSTD -> new ZstdInputStream(in).setLongMax(31);
        case COMPRESS -> new ZCompressorInputStream(in);
        case NONE -> in;
      };
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }
}
