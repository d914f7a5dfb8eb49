package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.fs.Compression;

/** Reads the table of contents of Clang's offload bundles, in which HIP keeps its device code. */
final class OffloadBundles {
  static final String MAGIC = "__CLANG_OFFLOAD_BUNDLE__";

  private static final int LARGEST_TABLE = 1 << 14;
  private static final int ENTRY_SIZE = 24;
  private static final List<Integer> COMPRESSED_HEADER_SIZES = List.of(20, 24, 32);
  private static final Pattern TARGET =
      Pattern.compile("[a-z0-9]+-(?:amdgcn|nvptx64)-[\\w-]*?(gfx[\\w:+-]+|sm_\\d{2,3})");

  private OffloadBundles() {}

  /** The targets of the bundle that begins here; none if the signature was there by chance. */
  static List<String> targets(BinaryFile file, long position) throws IOException {
    byte[] start =
        file.text(position, 4).equals("CCOB")
            ? decompressStart(file, position)
            : file.read(position, LARGEST_TABLE).array();
    String text = new String(start, ISO_8859_1);
    List<String> targets = new ArrayList<>();
    if (!text.startsWith(MAGIC) || start.length < MAGIC.length() + Long.BYTES) {
      return targets;
    }
    // An object file has no table, but a section for each target, named with the signature.
    addTarget(text.substring(MAGIC.length()), targets);
    ByteBuffer table = ByteBuffer.wrap(start).order(ByteOrder.LITTLE_ENDIAN);
    int at = MAGIC.length() + Long.BYTES;
    for (long left = table.getLong(MAGIC.length());
        left > 0 && at + ENTRY_SIZE <= start.length;
        left--) {
      long codeSize = table.getLong(at + 8);
      long nameLength = table.getLong(at + 16);
      at += ENTRY_SIZE;
      if (nameLength <= 0 || nameLength > start.length - at) {
        break;
      }
      if (codeSize > 0) {
        addTarget(text.substring(at, at + (int) nameLength), targets);
      }
      at += (int) nameLength;
    }
    return targets;
  }

  private static void addTarget(String entryName, List<String> targets) {
    Matcher target = TARGET.matcher(entryName);
    if (target.lookingAt()) {
      targets.add(target.group(1));
    }
  }

  private static byte[] decompressStart(BinaryFile file, long position) throws IOException {
    ByteBuffer header = file.read(position, 8);
    int version = header.getChar(4);
    int method = header.getChar(6);
    if (version < 1 || version > COMPRESSED_HEADER_SIZES.size() || method > 1) {
      return new byte[0];
    }
    InputStream packed = file.streamFrom(position + COMPRESSED_HEADER_SIZES.get(version - 1));
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    try (InputStream in = (method == 0 ? Compression.ZLIB : Compression.ZSTD).decode(packed)) {
      start.writeBytes(in.readNBytes(MAGIC.length() + Long.BYTES));
      // In small steps, since what follows a short bundle is not compressed data and ends the
      // stream.
      for (byte[] part = in.readNBytes(64);
          part.length > 0 && start.size() < LARGEST_TABLE;
          part = in.readNBytes(64)) {
        start.writeBytes(part);
      }
    } catch (IOException endOfBundle) {
      return start.toByteArray();
    }
    return start.toByteArray();
  }
}
