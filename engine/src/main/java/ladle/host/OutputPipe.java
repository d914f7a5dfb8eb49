package ladle.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Leads commands' output into a file. Given the file itself, a script's {@code > /dev/stderr} would
 * empty it. Java closes its own pipes when a command ends, which kills what that left in the
 * background; so this one belongs to an idle cat, and is read while anything can write to it.
 */
final class OutputPipe implements AutoCloseable {
  /** No less than a pipe holds, so that a read never ends inside the mark. */
  private static final int BLOCK = 1 << 20;

  private final String mark = "\0" + Supervisor.newToken();
  private final Semaphore marksSeen = new Semaphore(0);
  private final Process cat;
  private volatile boolean marked;
  private volatile @Nullable Failure fault;
  private @Nullable Path file;
  private OutputStream out = OutputStream.nullOutputStream();

  OutputPipe(String setsid) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(setsid, "cat").directory(new File("/")).redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("PATH", Supervisor.SYSTEM_PATH);
    cat = builder.start();
    InputStream in = new FileInputStream(pipe());
    Thread reader = new Thread(null, () -> copy(in), "output", 1 << 18);
    reader.setDaemon(true);
    reader.start();
  }

  boolean isOpen() {
    return cat.isAlive();
  }

  /** Where a command is to write so that {@code target} gets it. */
  synchronized Redirect into(Path target, boolean appends) throws IOException {
    out.close();
    out = new FileOutputStream(target.toFile(), appends);
    file = target;
    fault = null;
    return Redirect.to(pipe());
  }

  /** Throws if output was lost. */
  void check() {
    Failure failure = fault;
    if (failure != null) {
      throw failure;
    }
  }

  /** Waits for the file to have all that was written so far. */
  void drain() throws IOException, InterruptedException {
    marked = true;
    try (OutputStream end = new FileOutputStream(pipe())) {
      end.write(mark.getBytes(ISO_8859_1));
    }
    marksSeen.acquire();
    check();
  }

  private File pipe() {
    return new File("/proc/" + cat.pid() + "/fd/1");
  }

  private void copy(InputStream pipe) {
    byte[] block = new byte[BLOCK];
    try (pipe) {
      for (int count; (count = pipe.read(block)) > 0; ) {
        int at = marked ? new String(block, 0, count, ISO_8859_1).indexOf(mark) : -1;
        write(block, 0, at < 0 ? count : at);
        if (at >= 0) {
          write(block, at + mark.length(), count);
          marked = false;
          marksSeen.release();
        }
      }
      synchronized (this) {
        out.close();
      }
    } catch (IOException e) {
      fault = Failure.io("write " + file, e);
    } finally {
      marksSeen.release();
    }
  }

  private synchronized void write(byte[] block, int from, int to) {
    try {
      out.write(block, from, to - from);
    } catch (IOException e) {
      fault = Failure.io("write " + file, e);
    }
  }

  @Override
  public void close() {
    cat.destroy();
  }
}
