package ladle.build.source;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import ladle.build.source.FileMaker.NewFile;
import org.jspecify.annotations.Nullable;

/**
 * Makes small files on several threads, since creating files is the slowest part of unpacking. All
 * files of one folder go to one thread, so of two with the same name the later one stays.
 */
final class FileQueue implements AutoCloseable {
  private static final int WRITERS = 4;
  private static final int BATCH_FILES = 128;
  private static final int BATCH_BYTES = 1 << 20;
  private static final int WAITING_BATCHES = 32;
  private static final int PLACE_BYTES = 256 << 10;

  private record Queued(NewFile file, ByteBuffer content) {}

  private final FileMaker maker;
  private final List<ExecutorService> writers =
      Stream.generate(Executors::newSingleThreadExecutor).limit(WRITERS).toList();
  private final Semaphore room = new Semaphore(WAITING_BATCHES);
  private final AtomicReference<@Nullable Throwable> fault = new AtomicReference<>();
  private List<Queued> batch = new ArrayList<>();
  private @Nullable Path batchFolder;
  private int batchBytes;

  FileQueue(FileMaker maker) {
    this.maker = maker;
  }

  void add(NewFile file, byte[] content) throws IOException {
    Path folder = file.path().getParent();
    if (batch.size() >= BATCH_FILES
        || batchBytes >= BATCH_BYTES
        || (batchFolder != null && !batchFolder.equals(folder))) {
      handOver();
    }
    batchFolder = folder;
    batchBytes += content.length;
    batch.add(new Queued(file, ByteBuffer.wrap(content)));
  }

  /** Returns once every file that was added is made. */
  void drain() throws IOException {
    acquire(WAITING_BATCHES);
    room.release(WAITING_BATCHES - 1);
    write(takeBatch(), 1);
    rethrowFault();
  }

  private void handOver() throws IOException {
    rethrowFault();
    if (batchFolder != null) {
      int writer = Math.floorMod(batchFolder.hashCode(), WRITERS);
      // A heavy batch takes the room of several.
      int places = 1 + batchBytes / PLACE_BYTES;
      acquire(places);
      List<Queued> files = takeBatch();
      writers.get(writer).execute(() -> write(files, places));
    }
  }

  private List<Queued> takeBatch() {
    List<Queued> files = batch;
    batch = new ArrayList<>();
    batchFolder = null;
    batchBytes = 0;
    return files;
  }

  private void write(List<Queued> files, int places) {
    try {
      for (Queued each : files) {
        if (fault.get() == null) {
          maker.make(each.file(), out -> FileMaker.write(each.content(), out));
        }
      }
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      fault.compareAndSet(null, e);
    } finally {
      room.release(places);
    }
  }

  private void acquire(int batches) throws IOException {
    try {
      room.acquire(batches);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }

  private void rethrowFault() throws IOException {
    Throwable first = fault.get();
    if (first != null) {
      throw first instanceof IOException io ? io : new IOException(first);
    }
  }

  /** Drops what still waits. Nothing is written afterwards, so the tree may be deleted. */
  @Override
  public void close() {
    fault.compareAndSet(null, new IOException("closed"));
    room.acquireUninterruptibly(WAITING_BATCHES);
    writers.forEach(ExecutorService::shutdown);
  }
}
