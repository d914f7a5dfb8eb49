package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;

/** A file on its way into the cache. A fault in writing it is the disk's, and ends the fetch. */
final class Partial {
  private static final long REPORT_EVERY_NANOS = 100_000_000;

  private final Path path;
  private final String fileName;
  private final Events events;
  private boolean mayBeCutShort;
  private String realName;

  Partial(Path path, String fileName, Events events) {
    this.path = path;
    this.fileName = fileName;
    this.events = events;
    this.realName = fileName.substring(fileName.lastIndexOf('/') + 1);
  }

  Path path() {
    return path;
  }

  long size() {
    return path.toFile().length();
  }

  /** Adds what {@code in} has until the file holds {@code total} bytes; -1 if that is not known. */
  void append(InputStream in, long total) throws Unavailable {
    long size = size();
    long reported = System.nanoTime() - REPORT_EVERY_NANOS;
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
      for (int count; (count = read(in, buffer, size, total)) >= 0; size += count) {
        if (System.nanoTime() - reported >= REPORT_EVERY_NANOS) {
          reported = System.nanoTime();
          events.emit(new Event.DownloadProgress(fileName, size, total));
        }
        out.write(buffer, 0, count);
      }
    } catch (IOException e) {
      throw cannotWrite(e);
    }
    if (size < total) {
      throw Unavailable.incomplete(size, total);
    }
  }

  private static int read(InputStream in, byte[] buffer, long size, long total) throws Unavailable {
    try {
      int count = in.read(buffer);
      requireUninterrupted();
      return count;
    } catch (IOException e) {
      throw Unavailable.incomplete(size, total);
    }
  }

  static void requireUninterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw interruption();
    }
  }

  static Failure interruption() {
    return Failure.work("the download was interrupted");
  }

  static void pause(Duration time) {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    requireUninterrupted();
  }

  /** An empty folder on the cache's file system, for a program that downloads by itself. */
  Path scratchFolder() throws IOException {
    return Files.createTempDirectory(path.resolveSibling(""), SourceCache.SCRATCH);
  }

  /** The place that serves the file calls it so. */
  void noteName(String path) {
    realName = path.substring(path.lastIndexOf('/') + 1).replaceAll("[^ -~]", "?");
  }

  /** The same for the end of an address, which may also be a script's name or a key. */
  void noteAddress(String url) {
    String last = Urls.lastSegment(url);
    if (last.matches("(?i).+\\.(tar(\\.\\w+)?|t[gbx]z2?|zip|whl|conda|jar|run)")) {
      noteName(last);
    }
  }

  String realName() {
    return realName;
  }

  /** The server marked the end only by closing the connection, as a fault would. */
  void noteUnmarkedEnd() {
    mayBeCutShort = true;
  }

  boolean mayBeCutShort() {
    return mayBeCutShort;
  }

  void discard() {
    path.toFile().delete();
  }

  /** Gives the space back, since a full disk is the usual reason. */
  Failure cannotWrite(IOException cause) {
    discard();
    return Failure.io("write " + fileName + " to " + path.getParent(), cause)
        .withFix("make room there, or name another cache with --sources-dir");
  }

  boolean isWebPage() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      String start = new String(in.readNBytes(1024), UTF_8).toLowerCase(Locale.ROOT);
      return start.matches("(?s)[\\s\\uFEFF]*(<.*)?<(!doctype html|html|head|body).*");
    }
  }
}
