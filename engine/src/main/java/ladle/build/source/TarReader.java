package ladle.build.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import ladle.build.source.TreeWriter.Extent;
import org.apache.commons.compress.archivers.tar.TarUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Reads the v7, ustar, GNU and pax formats. Commons Compress loses the bytes of a pax name that is
 * not UTF-8, and refuses large sparse files. Text is held here as one character for each byte.
 */
final class TarReader {
  static final int BLOCK = 512;

  private static final int LARGEST_METADATA = 1 << 24;
  private static final int EXTENT_BYTES = 24;
  private static final String SPARSE_MAP = "GNU.sparse.map";

  private final InputStream in;
  private final TreeWriter tree;
  private final byte[] header = new byte[BLOCK];
  private final Map<String, String> global = new HashMap<>();

  /** What earlier headers said of the coming entry, by pax's keywords. */
  private final Map<String, String> extended = new HashMap<>();

  TarReader(InputStream in, TreeWriter tree) {
    this.in = in;
    this.tree = tree;
  }

  /** The oldest format has no magic, so the header's own checksum is the test. */
  static boolean isHeader(byte[] block) {
    try {
      return block.length == BLOCK && TarUtils.verifyCheckSum(block);
    } catch (IllegalArgumentException notOctal) {
      return false;
    }
  }

  /** Throws IllegalArgumentException if the archive is damaged. */
  void extract() throws IOException {
    while (readHeader()) {
      char type = (char) header[156];
      switch (type) {
        case 'L' -> extended.put("path", beforeNul(readMetadata()));
        case 'K' -> extended.put("linkpath", beforeNul(readMetadata()));
        case 'x', 'X' -> parsePax(readMetadata(), extended);
        case 'g' -> parsePax(readMetadata(), global);
        case 'V' -> readMetadata(); // A volume's label.
        default -> {
          extractEntry(type);
          extended.clear();
        }
      }
    }
    // A compressed stream's own checksum comes last, after tar's padding.
    IOUtils.skip(in, 1 << 20);
  }

  private boolean readHeader() throws IOException {
    int count = in.readNBytes(header, 0, BLOCK);
    if (Arrays.equals(header, 0, count, new byte[count], 0, count)) {
      return false;
    }
    IOUtils.readFully(in, header, count, BLOCK - count);
    require(isHeader(header), "a header has the wrong checksum");
    return true;
  }

  private void extractEntry(char type) throws IOException {
    String name = name(said("GNU.sparse.name", said("path", pathInHeader())));
    String target = name(said("linkpath", text(157, 100)));
    int mode = (int) number(100, 8);
    FileTime time = time();
    long stored = type == '1' || type == '5' ? 0 : saidNumber("size", number(124, 12));
    require(stored >= 0, "'" + name + "' has a negative size");
    List<Long> oldMap = type == 'S' ? readOldSparseMap() : List.of();
    BoundedInputStream data =
        BoundedInputStream.builder().setInputStream(in).setMaxCount(stored).get();
    if (type == '5' || name.endsWith("/")) {
      tree.folder(name, mode, time);
    } else if (type == '2') {
      tree.symbolicLink(name, target);
    } else if (type == '1') {
      tree.hardLink(name, target);
    } else if (type == '3' || type == '4' || type == '6') {
      throw new IOException("the entry '" + name + "' is a device or a pipe");
    } else if (type == 'S') {
      tree.sparseFile(name, mode, time, data, extents(oldMap), number(483, 12));
    } else if (extended.containsKey(SPARSE_MAP) || extended.containsKey("GNU.sparse.major")) {
      long size = saidNumber("GNU.sparse.realsize", saidNumber("GNU.sparse.size", -1));
      tree.sparseFile(name, mode, time, data, extents(readPaxSparseMap(data)), size);
    } else {
      tree.expect(1, stored);
      tree.file(name, mode, time, data, stored);
    }
    IOUtils.skipFully(in, data.getRemaining() + padding(stored));
  }

  private String pathInHeader() {
    String prefix = text(257, 6).equals("ustar") ? text(345, 155) : "";
    return prefix.isEmpty() ? text(0, 100) : prefix + "/" + text(0, 100);
  }

  private FileTime time() {
    String seconds = said("mtime", "");
    return !seconds.isEmpty() && seconds.matches("-?\\d{1,10}(\\.\\d{1,30})?")
        ? FileTime.from(
            new BigDecimal(seconds).movePointRight(6).longValue(), TimeUnit.MICROSECONDS)
        : FileTime.from(number(136, 12), TimeUnit.SECONDS);
  }

  /** Four extents are in the header, and 21 in each further block that a flag announces. */
  private List<Long> readOldSparseMap() throws IOException {
    List<Long> map = new ArrayList<>();
    byte[] slots = Arrays.copyOfRange(header, 386, 483);
    while (true) {
      int flag = slots.length - slots.length % EXTENT_BYTES;
      for (int at = 0; at < flag && slots[at] != 0; at += EXTENT_BYTES) {
        map.add(TarUtils.parseOctalOrBinary(slots, at, 12));
        map.add(TarUtils.parseOctalOrBinary(slots, at + 12, 12));
      }
      if (slots[flag] == 0) {
        return map;
      }
      slots = IOUtils.readFully(in, BLOCK);
    }
  }

  /** From version 1.0 on, the map precedes the data: a count, then a number on each line. */
  private List<Long> readPaxSparseMap(BoundedInputStream data) throws IOException {
    List<Long> map = new ArrayList<>();
    String listed = extended.get(SPARSE_MAP);
    if (listed != null) {
      Arrays.stream(listed.split(",")).map(Long::valueOf).forEach(map::add);
      return map;
    }
    for (long left = 2 * readLine(data); left > 0; left--) {
      map.add(readLine(data));
    }
    IOUtils.skipFully(data, padding(data.getCount()));
    return map;
  }

  private static long readLine(InputStream data) throws IOException {
    StringBuilder digits = new StringBuilder();
    for (int next = data.read(); next != '\n'; next = data.read()) {
      require(next >= 0 && digits.length() < 20, "a sparse file's map is not a list of numbers");
      digits.append((char) next);
    }
    return Long.parseLong(digits.toString());
  }

  private static List<Extent> extents(List<Long> map) {
    require(map.size() % 2 == 0, "a sparse file's map lacks a length");
    List<Extent> extents = new ArrayList<>();
    for (int at = 0; at < map.size(); at += 2) {
      extents.add(new Extent(map.get(at), map.get(at + 1)));
    }
    return extents;
  }

  private String readMetadata() throws IOException {
    long size = number(124, 12);
    require(size >= 0 && size <= LARGEST_METADATA, "a header claims " + size + " bytes");
    String text = new String(IOUtils.readFully(in, (int) size), ISO_8859_1);
    IOUtils.skipFully(in, padding(size));
    return text;
  }

  /** A record is "LENGTH KEYWORD=VALUE\n", where the length counts all of it. */
  private static void parsePax(String records, Map<String, String> into) {
    List<String> sparseMap = new ArrayList<>();
    for (int start = 0; start < records.length() && records.charAt(start) > ' '; ) {
      int space = records.indexOf(' ', start);
      int equals = records.indexOf('=', start);
      require(start < space && space < equals, "a pax record has no keyword");
      int end = start + Integer.parseInt(records.substring(start, space));
      require(equals + 1 < end && end <= records.length(), "a pax record has the wrong length");
      String keyword = records.substring(space + 1, equals);
      String value = records.substring(equals + 1, end - 1);
      if (keyword.equals("GNU.sparse.offset") || keyword.equals("GNU.sparse.numbytes")) {
        sparseMap.add(value);
      } else {
        into.put(keyword, value);
      }
      start = end;
    }
    if (!sparseMap.isEmpty()) {
      into.put(SPARSE_MAP, String.join(",", sparseMap));
    }
  }

  private String said(String keyword, String otherwise) {
    String value = extended.getOrDefault(keyword, global.getOrDefault(keyword, ""));
    return value.isEmpty() ? otherwise : value;
  }

  private long saidNumber(String keyword, long otherwise) {
    return Long.parseLong(said(keyword, Long.toString(otherwise)));
  }

  private long number(int offset, int length) {
    return TarUtils.parseOctalOrBinary(header, offset, length);
  }

  private String text(int offset, int length) {
    return beforeNul(new String(header, offset, length, ISO_8859_1));
  }

  private static String beforeNul(String text) {
    int nul = text.indexOf('\0');
    return nul < 0 ? text : text.substring(0, nul);
  }

  private static String name(String text) {
    return Folders.nameOf(text.getBytes(ISO_8859_1));
  }

  private static long padding(long size) {
    return -size & (BLOCK - 1);
  }

  private static void require(boolean sound, String fault) {
    if (!sound) {
      throw new IllegalArgumentException(fault);
    }
  }
}
