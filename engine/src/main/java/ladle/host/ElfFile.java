package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a 64-bit program or shared library. They are found by segments, as the loader does,
 * so that a file without section headers reads too.
 */
record ElfFile(BinaryFile file, ByteBuffer header, List<Segment> segments, List<Entry> dynamic) {
  static final int HEADER_SIZE = 64;
  static final int SEGMENT_SIZE = 56;
  static final int SECTION_SIZE = 64;
  static final int ENTRY_SIZE = 16;
  static final int PT_LOAD = 1;
  static final int PT_DYNAMIC = 2;
  static final int PT_INTERP = 3;
  static final int DT_STRTAB = 5;
  static final int DT_RPATH = 15;
  static final int DT_RUNPATH = 29;

  private static final String MAGIC_64_BIT_LITTLE_ENDIAN = "\177ELF\2\1";
  private static final int ET_EXEC = 2;
  private static final int ET_DYN = 3;
  private static final int LARGEST_TABLE = 1 << 20;
  private static final int LONGEST_STRING = 1 << 18;

  record Segment(
      int type, int flags, long offset, long address, long size, long memorySize, long alignment) {}

  /** One line of the dynamic table. */
  record Entry(long tag, long value) {}

  /** Empty for any other kind of file. */
  static Optional<ElfFile> of(BinaryFile file) throws IOException {
    ByteBuffer header = file.read(0, HEADER_SIZE);
    int type = header.getChar(16);
    if (!ISO_8859_1.decode(header.duplicate()).toString().startsWith(MAGIC_64_BIT_LITTLE_ENDIAN)
        || (type != ET_EXEC && type != ET_DYN)) {
      return Optional.empty();
    }
    ElfFile elf = new ElfFile(file, header, new ArrayList<>(), new ArrayList<>());
    ByteBuffer table = file.read(header.getLong(32), header.getChar(56) * SEGMENT_SIZE);
    for (int at = 0; at < table.limit(); at += SEGMENT_SIZE) {
      elf.segments.add(
          new Segment(
              table.getInt(at),
              table.getInt(at + 4),
              table.getLong(at + 8),
              table.getLong(at + 16),
              table.getLong(at + 32),
              table.getLong(at + 40),
              table.getLong(at + 48)));
    }
    Segment dynamic = elf.first(PT_DYNAMIC);
    if (dynamic != null) {
      table = file.read(dynamic.offset(), bounded(dynamic.size()) / ENTRY_SIZE * ENTRY_SIZE);
      for (int at = 0; at < table.limit() && table.getLong(at) != 0; at += ENTRY_SIZE) {
        elf.dynamic.add(new Entry(table.getLong(at), table.getLong(at + 8)));
      }
    }
    return Optional.of(elf);
  }

  /** A file of split-off debugging information keeps the segments, but with no content. */
  @Nullable Segment first(int type) {
    for (Segment segment : segments) {
      if (segment.type() == type && segment.size() > 0) {
        return segment;
      }
    }
    return null;
  }

  /** Negative if the dynamic table lacks the tag. */
  long value(long tag) {
    for (Entry entry : dynamic) {
      if (entry.tag() == tag) {
        return entry.value();
      }
    }
    return -1;
  }

  /** Where in the file lies what the tag points to; negative if nowhere. */
  long offsetOf(long tag) {
    long address = value(tag);
    for (Segment segment : segments) {
      long inside = address - segment.address();
      if (segment.type() == PT_LOAD && inside >= 0 && inside < segment.size()) {
        return segment.offset() + inside;
      }
    }
    return -1;
  }

  /** The texts that the entries with this tag name. */
  List<String> strings(long tag) throws IOException {
    List<String> strings = new ArrayList<>();
    for (Entry entry : dynamic) {
      if (entry.tag() == tag && offsetOf(DT_STRTAB) >= 0) {
        strings.add(string(entry.value()));
      }
    }
    return strings;
  }

  String string(long index) throws IOException {
    long position = offsetOf(DT_STRTAB) + index;
    for (int length = 256; length <= LONGEST_STRING; length *= 4) {
      String bytes = file.text(position, length);
      int end = bytes.indexOf('\0');
      if (end >= 0) {
        return new String(bytes.substring(0, end).getBytes(ISO_8859_1), UTF_8);
      }
    }
    return "";
  }

  ByteBuffer sectionHeaders() throws IOException {
    return file.read(header.getLong(40), header.getChar(60) * SECTION_SIZE);
  }

  /** The start of a section's content; nothing if there is no such section. */
  String section(String name) throws IOException {
    ByteBuffer table = sectionHeaders();
    int namesAt = header.getChar(62) * SECTION_SIZE;
    if (namesAt < table.limit()) {
      String names = ISO_8859_1.decode(content(table, namesAt)).toString();
      for (int at = 0; at < table.limit(); at += SECTION_SIZE) {
        if (names.startsWith(name + "\0", table.getInt(at))) {
          return UTF_8.decode(content(table, at)).toString();
        }
      }
    }
    return "";
  }

  private ByteBuffer content(ByteBuffer sections, int at) throws IOException {
    return file.read(sections.getLong(at + 24), bounded(sections.getLong(at + 32)));
  }

  private static int bounded(long size) {
    return (int) Math.max(0, Math.min(size, LARGEST_TABLE));
  }
}
