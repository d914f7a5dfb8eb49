package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.host.ElfFile.DT_RPATH;
import static ladle.host.ElfFile.DT_RUNPATH;
import static ladle.host.ElfFile.DT_STRTAB;
import static ladle.host.ElfFile.ENTRY_SIZE;
import static ladle.host.ElfFile.PT_DYNAMIC;
import static ladle.host.ElfFile.PT_LOAD;
import static ladle.host.ElfFile.SECTION_SIZE;
import static ladle.host.ElfFile.SEGMENT_SIZE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import ladle.host.ElfFile.Entry;
import ladle.host.ElfFile.Segment;

/**
 * Changes the run path of a linked file. Code and data stay where they are: the tables that must
 * grow are copied into a new segment at the file's end.
 */
final class RunPathWriter {
  private static final int PT_NOTE = 4;
  private static final int PT_PHDR = 6;
  private static final int READ_AND_WRITE = 6;
  private static final int SHT_STRTAB = 3;
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_NOBITS = 8;
  private static final int DT_STRSZ = 10;
  private static final int SMALLEST_PAGE = 4096;
  private static final int LARGEST_PAGE = 65536;
  private static final long LARGEST_GROWTH = 1 << 28;

  private final ElfFile elf;
  private final FileChannel out;
  private final int tag;
  private final List<Entry> entries;
  private final List<Segment> segments;
  private Segment dynamic;

  private RunPathWriter(ElfFile elf, Segment dynamic, FileChannel out, boolean firm) {
    this.elf = elf;
    this.out = out;
    this.dynamic = dynamic;
    this.tag = firm ? DT_RPATH : DT_RUNPATH;
    this.entries = new ArrayList<>(elf.dynamic());
    this.segments = new ArrayList<>(elf.segments());
  }

  /** Throws {@link IOException}, having changed nothing, for a file that would not survive it. */
  static void write(Elf binary, List<String> runPath, boolean firm) throws IOException {
    Path path = binary.file();
    try (BinaryFile file = new BinaryFile(path);
        FileChannel out = FileChannel.open(path, StandardOpenOption.WRITE)) {
      ElfFile elf = ElfFile.of(file).orElse(null);
      Segment dynamic = elf == null ? null : elf.first(PT_DYNAMIC);
      if (elf == null || dynamic == null) {
        throw new IOException("it is not linked dynamically");
      }
      RunPathWriter writer = new RunPathWriter(elf, dynamic, out, firm);
      if (runPath.isEmpty()) {
        writer.dropRunPath();
        writer.writeEntries();
      } else if (runPath.equals(binary.runPath())) {
        writer.pointAt(elf.value(binary.isFirm() ? DT_RPATH : DT_RUNPATH));
        writer.writeEntries();
      } else {
        writer.append((String.join(":", runPath) + "\0").getBytes(UTF_8));
      }
    }
  }

  private void append(byte[] runPath) throws IOException {
    ByteBuffer sections = elf.sectionHeaders();
    // A packed program finds its payload by counting from the file's end.
    if (elf.file().size() > endOfContent(sections)) {
      throw new IOException("it has data attached to its end");
    }
    long oldLength = elf.value(DT_STRSZ);
    if (oldLength < 0 || oldLength > Math.min(elf.file().size(), LARGEST_GROWTH)) {
      throw new IOException("its table of names is damaged");
    }
    pointAt(oldLength);
    // The loader needs no note, so the new segment takes one's place in the table if it can.
    Segment note = elf.first(PT_NOTE);
    long headersSize = note == null ? (segments.size() + 1L) * SEGMENT_SIZE : 0;
    long entriesSize = (entries.size() + 1L) * ENTRY_SIZE;
    long stringsStart = headersSize + (entriesSize > dynamic.size() ? entriesSize : 0);
    long stringsSize = oldLength + runPath.length;
    Segment added = place(stringsStart + stringsSize, note == null);

    Segment strings = part(added, 0, stringsStart, stringsSize);
    put(strings.offset(), elf.file().read(elf.offsetOf(DT_STRTAB), (int) oldLength));
    put(strings.offset() + oldLength, ByteBuffer.wrap(runPath));
    moveSection(sections, SHT_STRTAB, elf.value(DT_STRTAB), strings);
    entries.replaceAll(
        entry ->
            entry.tag() == DT_STRTAB
                ? new Entry(DT_STRTAB, strings.address())
                : entry.tag() == DT_STRSZ ? new Entry(DT_STRSZ, stringsSize) : entry);
    if (entriesSize > dynamic.size()) {
      Segment moved = part(added, PT_DYNAMIC, headersSize, entriesSize);
      moveSection(sections, SHT_DYNAMIC, dynamic.address(), moved);
      segments.set(segments.indexOf(dynamic), moved);
      dynamic = moved;
    }
    writeEntries();
    put(elf.header().getLong(40), sections);

    segments.add(segments.indexOf(lastLoaded()) + 1, added);
    if (note == null) {
      segments.replaceAll(
          old -> old.type() == PT_PHDR ? part(added, PT_PHDR, 0, headersSize) : old);
      put(0, elf.header().putLong(32, added.offset()).putChar(56, (char) segments.size()));
    } else {
      segments.remove(note);
    }
    writeSegments();
  }

  private void pointAt(long string) {
    dropRunPath();
    entries.add(new Entry(tag, string));
  }

  private void dropRunPath() {
    entries.removeIf(entry -> entry.tag() == DT_RPATH || entry.tag() == DT_RUNPATH);
  }

  /** A segment behind all others, in the file and in memory. */
  private Segment place(long size, boolean holdsHeaders) throws IOException {
    Segment last = lastLoaded();
    long page = Math.max(SMALLEST_PAGE, last.alignment());
    // glibc reads a library's headers from the first page that maps them, which it may have zeroed.
    long offset =
        roundUp(elf.file().size(), holdsHeaders ? Math.min(page, LARGEST_PAGE) : ENTRY_SIZE);
    long address = roundUp(last.address() + last.memorySize(), page) + offset % page;
    Segment first = elf.first(PT_LOAD);
    if (holdsHeaders && first != null && elf.first(ElfFile.PT_INTERP) != null) {
      // Linux before 5.18 looks for a program's headers as far into memory as into the file.
      long base = first.address() - first.offset();
      offset = Math.max(offset, address - base);
      address = base + offset;
    }
    if (offset - elf.file().size() > LARGEST_GROWTH) {
      throw new IOException("it has no room for another segment");
    }
    return new Segment(PT_LOAD, READ_AND_WRITE, offset, address, size, size, page);
  }

  private Segment lastLoaded() throws IOException {
    return segments.stream()
        .filter(segment -> segment.type() == PT_LOAD)
        .max(Comparator.comparingLong(Segment::address))
        .orElseThrow(() -> new IOException("it loads nothing"));
  }

  private long endOfContent(ByteBuffer sections) {
    long end = elf.header().getLong(40) + sections.limit();
    for (int at = 0; at < sections.limit(); at += SECTION_SIZE) {
      if (sections.getInt(at + 4) != SHT_NOBITS) {
        end = Math.max(end, sections.getLong(at + 24) + sections.getLong(at + 32));
      }
    }
    for (Segment segment : segments) {
      end = Math.max(end, segment.offset() + segment.size());
    }
    return end;
  }

  /** Linkers and debuggers go by sections. */
  private static void moveSection(ByteBuffer sections, int type, long from, Segment to) {
    for (int at = 0; at < sections.limit(); at += SECTION_SIZE) {
      if (sections.getInt(at + 4) == type && sections.getLong(at + 16) == from) {
        sections
            .putLong(at + 16, to.address())
            .putLong(at + 24, to.offset())
            .putLong(at + 32, to.size());
      }
    }
  }

  private void writeEntries() throws IOException {
    ByteBuffer table = buffer((entries.size() + 1) * ENTRY_SIZE);
    entries.forEach(entry -> table.putLong(entry.tag()).putLong(entry.value()));
    put(dynamic.offset(), table);
  }

  private void writeSegments() throws IOException {
    ByteBuffer table = buffer(segments.size() * SEGMENT_SIZE);
    for (Segment each : segments) {
      table.putInt(each.type()).putInt(each.flags()).putLong(each.offset());
      table.putLong(each.address()).putLong(each.address());
      table.putLong(each.size()).putLong(each.memorySize()).putLong(each.alignment());
    }
    put(elf.header().getLong(32), table);
  }

  private void put(long position, ByteBuffer bytes) throws IOException {
    bytes.clear();
    while (bytes.hasRemaining()) {
      out.write(bytes, position + bytes.position());
    }
  }

  private static Segment part(Segment whole, int type, long start, long size) {
    return new Segment(
        type,
        whole.flags(),
        whole.offset() + start,
        whole.address() + start,
        size,
        size,
        Long.BYTES);
  }

  private static ByteBuffer buffer(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static long roundUp(long value, long unit) {
    return (value + unit - 1) / unit * unit;
  }
}
