package ladle.fs;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tukaani.xz.LZMAInputStream;

/** Decodes lzip: members that each hold a header, a raw LZMA stream and a trailer. */
final class LzipInputStream extends InputStream {
  private static final byte[] MAGIC = {'L', 'Z', 'I', 'P', 1};
  private static final int TRAILER_BYTES = 20;

  private final InputStream in;
  private @Nullable CheckedInputStream member;

  LzipInputStream(InputStream in) throws IOException {
    this.in = in;
    member = nextMember();
  }

  /** Like lzip, ignores what follows the last member, unless that begins as a member does. */
  private @Nullable CheckedInputStream nextMember() throws IOException {
    byte[] start = in.readNBytes(MAGIC.length);
    if (start.length == 0 || !Arrays.equals(start, Arrays.copyOf(MAGIC, start.length))) {
      return null;
    }
    int coded = in.read();
    if (coded < 0) {
      throw new EOFException();
    }
    // Five bits give a power of two, and three the sixteenths to take off it.
    int exponent = coded & 31;
    if (exponent < 12 || exponent > 29) {
      throw new IOException("it is damaged: its dictionary has no valid size");
    }
    int dictionary = (16 - (coded >> 5)) << (exponent - 4);
    return new CheckedInputStream(
        new LZMAInputStream(in, -1, 3, 0, 2, dictionary, null), new CRC32());
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (member != null) {
      int count = member.read(into, offset, length);
      if (count >= 0) {
        return count;
      }
      ByteBuffer trailer =
          ByteBuffer.wrap(IOUtils.readFully(in, TRAILER_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
      if (trailer.getInt() != (int) member.getChecksum().getValue()) {
        throw new IOException("it is damaged: its content has the wrong CRC");
      }
      member = nextMember();
    }
    return -1;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
