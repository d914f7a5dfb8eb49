package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Packs a checkout to the very bytes whose checksum a .eb file records: those of Python's tarfile
 * in GNU's format. Java's tar libraries spell a header's numbers differently.
 */
final class EasyBuildArchive {
  private static final int BLOCK = 512;
  private static final int RECORD = 20 * BLOCK;
  private static final int LONGEST_NAME = 100;
  private static final byte[] NONE = {};

  private final OutputStream out;
  private long written;

  private EasyBuildArchive(OutputStream out) {
    this.out = out;
  }

  static void write(Path checkout, String top, Path tar) throws IOException {
    try (Stream<Path> all = Files.walk(checkout);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(tar))) {
      EasyBuildArchive archive = new EasyBuildArchive(out);
      List<Path> inOrder =
          all.map(checkout::relativize)
              .filter(path -> !isGitsOwn(path))
              .sorted((one, other) -> Arrays.compareUnsigned(bytes(one), bytes(other)))
              .toList();
      for (Path path : inOrder) {
        archive.add(checkout.resolve(path), path.toString().isEmpty() ? top : top + "/" + path);
      }
      archive.put(new byte[2 * BLOCK]);
      archive.fillUpTo(RECORD);
    }
  }

  private static boolean isGitsOwn(Path path) {
    return StreamSupport.stream(path.spliterator(), false).anyMatch(name -> name.endsWith(".git"));
  }

  private static byte[] bytes(Object text) {
    return text.toString().getBytes(UTF_8);
  }

  private void add(Path path, String name) throws IOException {
    if (Files.isSymbolicLink(path)) {
      entry(bytes(name), '2', 0755, 0, bytes(Files.readSymbolicLink(path)));
    } else if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      entry(bytes(name + "/"), '5', 0755, 0, NONE);
    } else {
      boolean executable =
          Files.getPosixFilePermissions(path).contains(PosixFilePermission.OWNER_EXECUTE);
      entry(bytes(name), '0', executable ? 0755 : 0644, Files.size(path), NONE);
      written += Files.copy(path, out);
      fillUpTo(BLOCK);
    }
  }

  private void entry(byte[] name, char type, int mode, long size, byte[] target)
      throws IOException {
    announceIfLong(target, 'K');
    announceIfLong(name, 'L');
    header(name, type, mode, size, target);
  }

  private void announceIfLong(byte[] name, char type) throws IOException {
    if (name.length > LONGEST_NAME) {
      header(bytes("././@LongLink"), type, 0, name.length + 1, NONE);
      put(Arrays.copyOf(name, name.length + 1));
      fillUpTo(BLOCK);
    }
  }

  private void header(byte[] name, char type, int mode, long size, byte[] target)
      throws IOException {
    // The mode, owner, group, size and time, then blanks where the checksum will be.
    String fields =
        "%07o\0%07o\0%07o\0%011o\0%011o\0%8s%c".formatted(mode, 0, 0, size, 0, "", type);
    ByteBuffer header =
        ByteBuffer.allocate(BLOCK)
            .put(Arrays.copyOf(name, LONGEST_NAME))
            .put(bytes(fields))
            .put(Arrays.copyOf(target, LONGEST_NAME))
            .put(bytes("ustar  "));
    int sum = 0;
    for (byte each : header.array()) {
      sum += Byte.toUnsignedInt(each);
    }
    put(header.put(148, bytes("%06o\0".formatted(sum))).array());
  }

  private void fillUpTo(int multiple) throws IOException {
    put(new byte[Math.floorMod(-written, multiple)]);
  }

  private void put(byte[] bytes) throws IOException {
    out.write(bytes);
    written += bytes.length;
  }
}
