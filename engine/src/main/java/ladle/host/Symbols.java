package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The dynamic symbols of a program or a library, as {@code name} or {@code name@VERSION}.
 *
 * @param offered each in every form that the loader would bind to it
 * @param needed those that another file must offer, less the weak ones
 */
record Symbols(Set<String> offered, Set<String> needed) {
  private static final int SHT_DYNSYM = 11;
  private static final int DT_SYMTAB = 6;
  private static final int DT_STRSZ = 10;
  private static final int DT_VERSYM = 0x6ffffff0;
  private static final int DT_VERDEF = 0x6ffffffc;
  private static final int DT_VERNEED = 0x6ffffffe;
  private static final int SYMBOL_SIZE = 24;
  private static final int LOCAL = 0;
  private static final int GLOBAL = 1;
  private static final int OBJECT = 1;
  private static final int NOT_THE_DEFAULT = 0x8000;
  private static final int LONGEST_CHAIN = 1000;
  private static final int LARGEST_TABLE = 1 << 28;

  /** Both are empty for a file that cannot be read, or that lacks section headers. */
  static Symbols of(Path path) {
    Symbols symbols = new Symbols(new HashSet<>(), new HashSet<>());
    try (BinaryFile file = new BinaryFile(path)) {
      ElfFile elf = ElfFile.of(file).orElse(null);
      if (elf != null) {
        symbols.read(elf);
      }
    } catch (IOException unreadable) {
      // It then says nothing either way.
    }
    return symbols;
  }

  private void read(ElfFile elf) throws IOException {
    ByteBuffer table = table(elf, DT_SYMTAB, tableSize(elf));
    ByteBuffer versions = table(elf, DT_VERSYM, table.limit() / SYMBOL_SIZE * 2L);
    String names = ISO_8859_1.decode(table(elf, ElfFile.DT_STRTAB, elf.value(DT_STRSZ))).toString();
    Map<Integer, String> versionNames = versionNames(elf);
    boolean isProgram = elf.first(ElfFile.PT_INTERP) != null;
    for (int index = 1; index < table.limit() / SYMBOL_SIZE; index++) {
      int at = index * SYMBOL_SIZE;
      int start = table.getInt(at);
      int end = start < 0 ? -1 : names.indexOf('\0', start);
      int binding = (table.get(at + 4) & 0xff) >> 4;
      if (end <= start || binding == LOCAL) {
        continue;
      }
      String name = names.substring(start, end);
      int version = index * 2 + 2 <= versions.limit() ? versions.getChar(index * 2) : 0;
      String exact = name + versionNames.getOrDefault(version & ~NOT_THE_DEFAULT, "");
      boolean defined = table.getChar(at + 6) != 0;
      if (defined) {
        offered.add(exact);
        if ((version & NOT_THE_DEFAULT) == 0) {
          offered.add(name);
        }
      }
      // A program defines a copy of each library's variable that it uses, and still needs the
      // first.
      if (binding == GLOBAL && (!defined || (isProgram && (table.get(at + 4) & 0xf) == OBJECT))) {
        needed.add(exact);
      }
    }
  }

  private static long tableSize(ElfFile elf) throws IOException {
    ByteBuffer sections = elf.sectionHeaders();
    for (int at = 0; at < sections.limit(); at += ElfFile.SECTION_SIZE) {
      if (sections.getInt(at + 4) == SHT_DYNSYM) {
        return sections.getLong(at + 32);
      }
    }
    return 0;
  }

  private static ByteBuffer table(ElfFile elf, int tag, long size) throws IOException {
    long start = elf.offsetOf(tag);
    boolean fits = start >= 0 && size > 0 && size <= Math.min(LARGEST_TABLE, elf.file().size());
    return elf.file().read(start, fits ? (int) size : 0);
  }

  /** By their numbers, with the at sign. Number 1 names the file itself, and means no version. */
  private static Map<Integer, String> versionNames(ElfFile elf) throws IOException {
    Map<Integer, String> names = new HashMap<>();
    long at = elf.offsetOf(DT_VERDEF);
    for (int count = 0; at > 0 && count < LONGEST_CHAIN; count++) {
      ByteBuffer defined = elf.file().read(at, 20);
      int name = elf.file().read(at + defined.getInt(12), 4).getInt();
      names.put((int) defined.getChar(4), "@" + elf.string(name));
      at = defined.getInt(16) > 0 ? at + defined.getInt(16) : 0;
    }
    at = elf.offsetOf(DT_VERNEED);
    for (int count = 0; at > 0 && count < LONGEST_CHAIN; count++) {
      ByteBuffer library = elf.file().read(at, 16);
      long each = at + library.getInt(8);
      for (int left = Math.min(library.getChar(2), LONGEST_CHAIN); left > 0; left--) {
        ByteBuffer wanted = elf.file().read(each, 16);
        names.put((int) wanted.getChar(6), "@" + elf.string(wanted.getInt(8)));
        each += wanted.getInt(12);
      }
      at = library.getInt(12) > 0 ? at + library.getInt(12) : 0;
    }
    names.remove(1);
    return names;
  }
}
