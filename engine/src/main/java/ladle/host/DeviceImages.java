package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.GpuVendor;

/**
 * The GPU code inside a program, library, object or archive. Each compiler puts it in another
 * section, so it is found by its containers' own signatures.
 *
 * @param nvidia compute capabilities times ten, of machine code or PTX made for exactly these
 * @param portablePtx the same for bare PTX, GCC's only form, which the driver compiles for any GPU
 *     that is no older
 * @param amd targets such as gfx908 or gfx90a:xnack-
 */
record DeviceImages(Set<Integer> nvidia, Set<Integer> portablePtx, Set<String> amd) {
  private static final int BLOCK = 1 << 20;
  private static final int FAT_BINARY = 0xBA55ED50;
  private static final int ELF = signature("\177ELF");
  private static final int BUNDLE = signature(OffloadBundles.MAGIC);
  private static final int COMPRESSED_BUNDLE = signature("CCOB");
  private static final int PTX = signature(".ver");
  private static final int EM_CUDA = 190;
  private static final int EM_AMDGPU = 224;

  /** The processors of EF_AMDGPU_MACH, in order from 0x20. */
  private static final String AMD_PROCESSORS =
      "600 601 700 701 702 703 704 - 801 802 803 810 900 902 904 906 908 909 90c 1010 1011 1012"
          + " 1030 1031 1032 1033 602 705 805 1035 1034 90a 940 1100 1013 1150 1103 1036 1101 1102"
          + " 1200 1250 1151 941 942 - 1201 950 - 9-generic 10-1-generic 10-3-generic 11-generic"
          + " 1152 - - 1153 12-generic 1251 - - - - 9-4-generic";

  static DeviceImages in(BinaryFile file) throws IOException {
    DeviceImages images = new DeviceImages(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
    long position = 0;
    while (position < file.size()) {
      int length = (int) Math.min(BLOCK, file.size() - position);
      ByteBuffer block = file.read(position, length + Integer.BYTES);
      long at = 0;
      while (at < length) {
        int word = block.getInt((int) at);
        boolean signed =
            word == FAT_BINARY
                || word == ELF
                || word == BUNDLE
                || word == COMPRESSED_BUNDLE
                || word == PTX;
        at += signed ? images.read(word, file, position + at) : 1;
      }
      position += at;
    }
    return images;
  }

  boolean hasAnyFor(GpuVendor vendor) {
    return vendor == GpuVendor.AMD ? !amd.isEmpty() : !nvidia.isEmpty() || !portablePtx.isEmpty();
  }

  /** Notes what begins here, and returns how many bytes need no more searching. */
  private long read(int signature, BinaryFile file, long position) throws IOException {
    if (signature == FAT_BINARY) {
      return readFatBinary(file, position);
    } else if (signature == ELF) {
      readCodeObject(file.read(position, 64));
    } else if (signature == PTX) {
      readPtx(file.text(position, 256));
    } else {
      for (String target : OffloadBundles.targets(file, position)) {
        if (target.startsWith("gfx")) {
          amd.add(target);
        } else {
          nvidia.add(Integer.parseInt(target.replaceAll("\\D", "")));
        }
      }
    }
    return 1;
  }

  /** Each entry's header names its target, and stays plain when the code is compressed. */
  private long readFatBinary(BinaryFile file, long start) throws IOException {
    ByteBuffer header = file.read(start, 16);
    long size = header.getLong(8);
    if (header.getChar(4) != 1
        || header.getChar(6) != 16
        || size < 0
        || size > file.size() - start - 16) {
      return 1;
    }
    long at = 0;
    while (at < size) {
      ByteBuffer entry = file.read(start + 16 + at, 32);
      int headerSize = entry.getInt(4);
      long codeSize = entry.getLong(8);
      if (headerSize < 32 || codeSize < 0 || codeSize > size - at) {
        break;
      }
      nvidia.add(entry.getInt(28));
      at += headerSize + codeSize;
    }
    return 16 + size;
  }

  private void readCodeObject(ByteBuffer header) {
    int flags = header.getInt(48);
    if (header.getChar(18) == EM_CUDA) {
      // From version 8 of its ABI, a cubin has its target in the flags' second byte.
      nvidia.add((header.get(8) >= 8 ? flags >> 8 : flags) & 0xff);
    } else if (header.getChar(18) == EM_AMDGPU) {
      String[] processors = AMD_PROCESSORS.split(" ");
      int index = (flags & 0xff) - 0x20;
      String processor =
          "gfx" + (index >= 0 && index < processors.length ? processors[index] : "-");
      boolean hasFeatureBits = header.get(8) >= 2;
      amd.add(
          hasFeatureBits
              ? processor + feature("sramecc", flags >> 10) + feature("xnack", flags >> 8)
              : processor);
    }
  }

  private static String feature(String name, int bits) {
    return switch (bits & 3) {
      case 2 -> ":" + name + "-";
      case 3 -> ":" + name + "+";
      default -> "";
    };
  }

  /**
   * A whole preamble, since a compiler or a run-time library may hold its words as plain strings.
   */
  private void readPtx(String text) {
    if (text.startsWith(".version")) {
      Matcher preamble =
          Pattern.compile(
                  "\\.version\\s+\\d+\\.\\d+\\s+\\.target\\s+sm_(\\d{2,3})[^\\n\0]*\\s+\\.address_size")
              .matcher(text);
      if (preamble.lookingAt()) {
        portablePtx.add(Integer.parseInt(preamble.group(1)));
      }
    }
  }

  private static int signature(String text) {
    return Integer.reverseBytes(ByteBuffer.wrap(text.getBytes(ISO_8859_1)).getInt());
  }
}
