package ladle.host;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the loader and the audits need to know of a 64-bit program or shared library.
 *
 * @param isProgram whether it names a loader, as opposed to being loaded by something else
 * @param runPath its DT_RUNPATH, or else its DT_RPATH, not yet expanded
 * @param isFirm whether it has a DT_RPATH, which LD_LIBRARY_PATH cannot displace
 * @param versionsNeeded the symbol versions that it cannot do without, by library
 * @param producers the marks that compilers and linkers left in its .comment section
 */
record Elf(
    Path file,
    int machine,
    boolean isProgram,
    List<String> needed,
    List<String> runPath,
    boolean isFirm,
    Map<String, List<String>> versionsNeeded,
    List<String> versionsDefined,
    List<String> producers) {

  private static final int DT_NEEDED = 1;
  private static final int DT_VERDEF = 0x6ffffffc;
  private static final int DT_VERNEED = 0x6ffffffe;
  private static final int VER_FLG_WEAK = 2;
  private static final int LONGEST_CHAIN = 1000;

  /** Empty for any other kind of file, and for one that cannot be read. */
  static Optional<Elf> read(Path path) {
    try (BinaryFile file = new BinaryFile(path)) {
      ElfFile elf = ElfFile.of(file).orElse(null);
      if (elf == null) {
        return Optional.empty();
      }
      boolean isFirm = elf.value(ElfFile.DT_RUNPATH) < 0 && elf.value(ElfFile.DT_RPATH) >= 0;
      List<String> runPath = elf.strings(isFirm ? ElfFile.DT_RPATH : ElfFile.DT_RUNPATH);
      return Optional.of(
          new Elf(
              path,
              elf.header().getChar(18),
              elf.first(ElfFile.PT_INTERP) != null,
              elf.strings(DT_NEEDED),
              runPath.isEmpty() ? List.of() : List.of(runPath.get(0).split(":")),
              isFirm,
              versionsNeeded(elf),
              versionsDefined(elf),
              List.of(elf.section(".comment").split("\0"))));
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** A DT_RUNPATH shuts out the DT_RPATH of whatever loads this file. */
  boolean inheritsRunPaths() {
    return isFirm || runPath.isEmpty();
  }

  List<String> versionsOf(String library) {
    return versionsNeeded.getOrDefault(library, List.of());
  }

  private static Map<String, List<String>> versionsNeeded(ElfFile elf) throws IOException {
    Map<String, List<String>> versions = new HashMap<>();
    for (long at : chain(elf, elf.offsetOf(DT_VERNEED), 12)) {
      ByteBuffer library = elf.file().read(at, 12);
      List<String> names = new ArrayList<>();
      for (long each : chain(elf, at + library.getInt(8), 12)) {
        ByteBuffer version = elf.file().read(each, 12);
        if ((version.getChar(4) & VER_FLG_WEAK) == 0) {
          names.add(elf.string(version.getInt(8)));
        }
      }
      versions.put(elf.string(library.getInt(4)), names);
    }
    return versions;
  }

  private static List<String> versionsDefined(ElfFile elf) throws IOException {
    List<String> versions = new ArrayList<>();
    for (long at : chain(elf, elf.offsetOf(DT_VERDEF), 16)) {
      long name = at + elf.file().read(at + 12, 4).getInt();
      versions.add(elf.string(elf.file().read(name, 4).getInt()));
    }
    return versions;
  }

  /** Where the records lie, each of which holds the distance to the next at {@code link}. */
  private static List<Long> chain(ElfFile elf, long first, int link) throws IOException {
    List<Long> records = new ArrayList<>();
    for (long at = first; at > 0 && records.size() < LONGEST_CHAIN; ) {
      records.add(at);
      int distance = elf.file().read(at + link, 4).getInt();
      at = distance > 0 ? at + distance : 0;
    }
    return records;
  }
}
