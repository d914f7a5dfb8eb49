package ladle.fs;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads a stream on a thread of its own, some megabytes ahead of the reader. */
final class ReadAhead extends InputStream {
  private static final int CHUNK = 256 << 10;

  private final BlockingQueue<ByteBuffer> filled;
  private final BlockingQueue<ByteBuffer> spare = new LinkedBlockingQueue<>();
  private final Thread thread;
  private volatile @Nullable IOException fault;
  private ByteBuffer current = ByteBuffer.allocate(CHUNK).flip();
  private boolean ended;

  ReadAhead(InputStream source, int megabytes) {
    filled = new ArrayBlockingQueue<>((megabytes << 20) / CHUNK);
    thread = new Thread(() -> fill(source), "decompress");
    thread.setDaemon(true);
    thread.start();
  }

  /** An empty chunk marks the end. */
  private void fill(InputStream source) {
    try {
      try (source) {
        for (ByteBuffer chunk = next(source); chunk.hasRemaining(); chunk = next(source)) {
          filled.put(chunk);
        }
      } catch (IOException e) {
        fault = e;
      } catch (RuntimeException | OutOfMemoryError e) {
        fault = new IOException("it is damaged: " + e, e);
      }
      filled.put(ByteBuffer.allocate(0));
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("ByteBufferBackingArray")
  private ByteBuffer next(InputStream source) throws IOException {
    ByteBuffer chunk =
        Objects.requireNonNullElseGet(spare.poll(), () -> ByteBuffer.allocate(CHUNK));
    return chunk.clear().limit(source.readNBytes(chunk.array(), 0, CHUNK));
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? Byte.toUnsignedInt(current.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, current.remaining());
    current.get(into, offset, count);
    return count;
  }

  private boolean hasMore() throws IOException {
    if (!ended && !current.hasRemaining()) {
      spare.add(current);
      try {
        current = filled.take();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("interrupted");
      }
      ended = !current.hasRemaining();
    }
    if (ended && fault != null) {
      throw fault;
    }
    return !ended;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
