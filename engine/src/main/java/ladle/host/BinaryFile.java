package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads small parts of a file of any size. What lies outside the file reads as zeros. */
final class BinaryFile implements AutoCloseable {
  private static final int PAGE = 4096;
  private static final int MOST_PAGES = 64;

  private final FileChannel channel;
  private final long size;

  /** Tables and their strings are read in turns, a few bytes at a time. */
  private final Map<Long, byte[]> pages = new HashMap<>();

  BinaryFile(Path path) throws IOException {
    channel = FileChannel.open(path);
    size = channel.size();
  }

  long size() {
    return size;
  }

  /** Little-endian, as are all the machines and GPUs that Ladle builds for. */
  ByteBuffer read(long position, int length) throws IOException {
    int offset = (int) (position % PAGE);
    if (position < 0 || length > PAGE - offset) {
      return fromDisk(position, length);
    }
    byte[] page = pages.get(position - offset);
    if (page == null) {
      if (pages.size() == MOST_PAGES) {
        pages.clear();
      }
      page = fromDisk(position - offset, PAGE).array();
      pages.put(position - offset, page);
    }
    return ByteBuffer.wrap(Arrays.copyOfRange(page, offset, offset + length))
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private ByteBuffer fromDisk(long position, int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    boolean more = position >= 0 && position < size;
    while (more && bytes.hasRemaining()) {
      more = channel.read(bytes, position + bytes.position()) > 0;
    }
    return bytes.clear();
  }

  /** One character for each byte. */
  String text(long position, int length) throws IOException {
    return new String(read(position, length).array(), ISO_8859_1);
  }

  /** The rest of the file; closing the stream leaves the file open. */
  InputStream streamFrom(long position) throws IOException {
    return CloseShieldInputStream.wrap(Channels.newInputStream(channel.position(position)));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
