package ladle.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import ladle.build.Slots;
import ladle.fs.Deletion;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Failure;

/** A GNU make jobserver: a pipe that holds one byte for each job that may still start. */
final class Jobserver implements Slots, AutoCloseable {
  /** How long a tool that cannot share slots waits for its part of them. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(5);

  private final int total;
  private final Path pipe;
  private final RandomAccessFile writer;
  private final FileInputStream reader;
  private final AtomicInteger builds = new AtomicInteger();

  Jobserver(int total, Map<String, String> environment) throws IOException {
    this.total = total;
    this.pipe = Files.createTempDirectory("ladle-jobs-").resolve("pipe");
    Processes.Output made =
        Processes.capture(
            new Invocation(List.of("mkfifo", pipe.toString()), Path.of("/"), environment),
            Duration.ofMinutes(1));
    if (!made.succeeded()) {
      throw new IOException(made.stderr().strip());
    }
    this.writer = new RandomAccessFile(pipe.toFile(), "rw");
    this.reader = new FileInputStream(pipe.toFile());
  }

  @Override
  public int total() {
    return total;
  }

  @Override
  public Optional<Path> jobserver() {
    return Optional.of(pipe);
  }

  /** Waits for the slot that a new build holds until {@link #leave}. */
  void enter() throws IOException {
    if (builds.get() == 0) {
      // A make that was killed took its slots with it.
      giveBack(total - reader.available());
    }
    take();
    builds.incrementAndGet();
  }

  void leave() {
    giveBack(1);
    builds.decrementAndGet();
  }

  @Override
  public Loan borrow(int most) {
    int extra = most > 1 ? gather(most - 1) : 0;
    return loan(extra + 1, () -> giveBack(extra));
  }

  @Override
  public Optional<Loan> spare() {
    try {
      if (reader.available() == 0) {
        return Optional.empty();
      }
      take();
    } catch (IOException interrupted) {
      return Optional.empty();
    }
    builds.incrementAndGet();
    return Optional.of(loan(1, this::leave));
  }

  private static Loan loan(int count, Runnable giveBack) {
    return new Loan() {
      @Override
      public int count() {
        return count;
      }

      @Override
      public void close() {
        giveBack.run();
      }
    };
  }

  /** Takes what is free, and waits a little for a fair share of what is not. */
  private synchronized int gather(int most) {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    int taken = 0;
    try {
      while (taken < most && !Thread.currentThread().isInterrupted()) {
        if (reader.available() > 0) {
          take();
          taken++;
        } else if (taken + 1 >= total / Math.max(1, builds.get()) || System.nanoTime() > deadline) {
          break;
        } else {
          LockSupport.parkNanos(200_000);
        }
      }
    } catch (IOException interrupted) {
      return taken;
    }
    return taken;
  }

  /** Reads through a channel of its own, since only that can be interrupted. */
  private void take() throws IOException {
    try (FileChannel channel = FileChannel.open(pipe, StandardOpenOption.READ)) {
      channel.read(ByteBuffer.allocate(1));
    }
  }

  private void giveBack(int count) {
    try {
      writer.write("+".repeat(Math.max(0, count)).getBytes(UTF_8));
    } catch (IOException e) {
      throw Failure.io("write to " + pipe, e);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
    writer.close();
    Deletion.tree(pipe.resolve("..").normalize());
  }
}
