package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the loader and the audits need to know of a 64-bit program or shared library.
 *
 * @param isProgram whether it names a loader, as opposed to being loaded by something else
 * @param runPath its DT_RUNPATH, or else its DT_RPATH, not yet expanded
 * @param producers the marks that compilers and linkers left in its .comment section
 */
record Elf(
    Path file,
    int machine,
    boolean isProgram,
    List<String> needed,
    List<String> runPath,
    List<String> producers) {
  private static final String MAGIC_64_BIT_LITTLE_ENDIAN = "\177ELF\2\1";
  private static final int HEADER_SIZE = 64;
  private static final int SEGMENT_SIZE = 56;
  private static final int SECTION_SIZE = 64;
  private static final int LARGEST_TABLE = 1 << 20;
  private static final int LONGEST_STRING = 1 << 18;
  private static final int ET_EXEC = 2;
  private static final int ET_DYN = 3;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int PT_INTERP = 3;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int DT_RPATH = 15;
  private static final int DT_RUNPATH = 29;

  private record Segment(int type, long offset, long address, long size) {}

  /** Empty for any other kind of file, and for one that cannot be read. */
  static Optional<Elf> read(Path path) {
    try (BinaryFile file = new BinaryFile(path)) {
      ByteBuffer header = file.read(0, HEADER_SIZE);
      int type = header.getChar(16);
      if (!ISO_8859_1
              .decode(header.duplicate().clear())
              .toString()
              .startsWith(MAGIC_64_BIT_LITTLE_ENDIAN)
          || (type != ET_EXEC && type != ET_DYN)) {
        return Optional.empty();
      }
      List<Segment> segments = segments(file, header);
      Map<Long, List<String>> names = dynamicStrings(file, segments);
      List<String> runPath =
          names.getOrDefault((long) DT_RUNPATH, names.getOrDefault((long) DT_RPATH, List.of()));
      return Optional.of(
          new Elf(
              path,
              header.getChar(18),
              first(segments, PT_INTERP) != null,
              names.getOrDefault((long) DT_NEEDED, List.of()),
              runPath.isEmpty() ? List.of() : List.of(runPath.get(0).split(":")),
              producers(file, header)));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  private static List<Segment> segments(BinaryFile file, ByteBuffer header) throws IOException {
    ByteBuffer table = file.read(header.getLong(32), header.getChar(56) * SEGMENT_SIZE);
    List<Segment> segments = new ArrayList<>();
    for (int at = 0; at < table.limit(); at += SEGMENT_SIZE) {
      segments.add(
          new Segment(
              table.getInt(at),
              table.getLong(at + 8),
              table.getLong(at + 16),
              table.getLong(at + 32)));
    }
    return segments;
  }

  /** A file of split-off debugging information keeps the segments, but with no content. */
  private static @Nullable Segment first(List<Segment> segments, int type) {
    for (Segment segment : segments) {
      if (segment.type() == type && segment.size() > 0) {
        return segment;
      }
    }
    return null;
  }

  /** Goes by segments, as the loader does, so that a file without section headers reads too. */
  private static Map<Long, List<String>> dynamicStrings(BinaryFile file, List<Segment> segments)
      throws IOException {
    Map<Long, List<String>> strings = new HashMap<>();
    Segment dynamic = first(segments, PT_DYNAMIC);
    if (dynamic == null) {
      return strings;
    }
    ByteBuffer table = file.read(dynamic.offset(), bounded(dynamic.size()) / 16 * 16);
    long start = -1;
    for (int at = 0; at < table.limit() && table.getLong(at) != 0; at += 16) {
      if (table.getLong(at) == DT_STRTAB) {
        start = offsetOf(table.getLong(at + 8), segments);
      }
    }
    for (int at = 0; start >= 0 && at < table.limit() && table.getLong(at) != 0; at += 16) {
      long tag = table.getLong(at);
      if (tag == DT_NEEDED || tag == DT_RPATH || tag == DT_RUNPATH) {
        strings.putIfAbsent(tag, new ArrayList<>());
        requireNonNull(strings.get(tag)).add(string(file, start + table.getLong(at + 8)));
      }
    }
    return strings;
  }

  private static long offsetOf(long address, List<Segment> segments) {
    for (Segment segment : segments) {
      long inside = address - segment.address();
      if (segment.type() == PT_LOAD && inside >= 0 && inside < segment.size()) {
        return segment.offset() + inside;
      }
    }
    return -1;
  }

  private static String string(BinaryFile file, long position) throws IOException {
    for (int length = 256; length <= LONGEST_STRING; length *= 4) {
      String text = new String(file.read(position, length).array(), UTF_8);
      int end = text.indexOf('\0');
      if (end >= 0) {
        return text.substring(0, end);
      }
    }
    return "";
  }

  private static List<String> producers(BinaryFile file, ByteBuffer header) throws IOException {
    int count = header.getChar(60);
    int namesIndex = header.getChar(62);
    if (namesIndex >= count) {
      return List.of();
    }
    ByteBuffer table = file.read(header.getLong(40), count * SECTION_SIZE);
    String names = section(file, table, namesIndex, ISO_8859_1);
    for (int index = 0; index < count; index++) {
      if (names.startsWith(".comment\0", table.getInt(index * SECTION_SIZE))) {
        return List.of(section(file, table, index, UTF_8).split("\0"));
      }
    }
    return List.of();
  }

  private static String section(BinaryFile file, ByteBuffer table, int index, Charset charset)
      throws IOException {
    int at = index * SECTION_SIZE;
    return new String(
        file.read(table.getLong(at + 24), bounded(table.getLong(at + 32))).array(), charset);
  }

  private static int bounded(long size) {
    return (int) Math.max(0, Math.min(size, LARGEST_TABLE));
  }
}
