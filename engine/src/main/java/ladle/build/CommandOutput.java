package ladle.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * What one command prints. It writes straight to the log, unless there are secrets: then it writes
 * to a private file, which is masked on its way to the log.
 */
final class CommandOutput implements AutoCloseable {
  private static final int BLOCK = 1 << 16;
  private static final int LARGEST_CAPTURE = 1 << 20;
  private static final FileAttribute<?> PRIVATE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
  private static final int FEW_LINES = 3;
  private static final int FEW_BYTES = 1000;

  private final BuildLog log;
  private final long start;
  private final @Nullable Relay relay;
  private final @Nullable Path captureFile;
  private String captured = "";

  private record Relay(Path file, RandomAccessFile in, OutputStream out, Secrets.Filter filter) {}

  CommandOutput(BuildLog log, Path folder, boolean captures) throws IOException {
    this.log = log;
    this.start = log.size();
    this.captureFile = captures ? Files.createTempFile(folder, "captured", "", PRIVATE) : null;
    if (log.secrets().isEmpty()) {
      relay = null;
    } else {
      Path file = Files.createTempFile(folder, "output", "", PRIVATE);
      OutputStream out = new FileOutputStream(log.file().toFile(), true);
      relay =
          new Relay(
              file, new RandomAccessFile(file.toFile(), "r"), out, log.secrets().new Filter(out));
    }
  }

  /** Where the command is to write. */
  Path file() {
    return relay == null ? log.file() : relay.file();
  }

  /** Where it is to write its standard output, if that is captured. */
  @Nullable Path captureFile() {
    return captureFile;
  }

  boolean capturedTooMuch() throws IOException {
    return captureFile != null && Files.size(captureFile) > LARGEST_CAPTURE;
  }

  String captured() {
    return captured;
  }

  /** Brings the log up to date. */
  void catchUp() {
    if (relay == null) {
      return;
    }
    try {
      long end = relay.in().length();
      byte[] block = new byte[BLOCK];
      for (int count; relay.in().getFilePointer() < end && (count = relay.in().read(block)) > 0; ) {
        relay.filter().write(block, count);
      }
    } catch (IOException e) {
      throw Failure.io("write the log " + log.file(), e);
    }
  }

  /** Comes when the command has ended. */
  void finish() throws IOException {
    drain();
    if (captureFile != null && !capturedTooMuch()) {
      captured = new String(Files.readAllBytes(captureFile), UTF_8).replaceFirst("[\r\n]+\\z", "");
      log.line(captured);
    }
  }

  private void drain() throws IOException {
    catchUp();
    if (relay != null) {
      relay.filter().finish();
    }
  }

  /** Whether it printed {@code text}, before any masking. */
  boolean holds(String text) throws IOException {
    String wanted = new String(text.getBytes(UTF_8), ISO_8859_1);
    try (InputStream in = relay == null ? logged() : Files.newInputStream(relay.file())) {
      String window = new String(captured.getBytes(UTF_8), ISO_8859_1);
      while (!window.contains(wanted)) {
        byte[] chunk = in.readNBytes(BLOCK);
        if (chunk.length == 0) {
          return false;
        }
        window =
            window.substring(Math.max(0, window.length() - wanted.length()))
                + new String(chunk, ISO_8859_1);
      }
      return true;
    }
  }

  /** Its start, as the log has it. */
  String excerpt(int bytes) throws IOException {
    try (InputStream in = logged()) {
      return new String(in.readNBytes(bytes), UTF_8).strip();
    }
  }

  /** All its lines that are not blank, fit for a terminal, if they are few; else none. */
  List<String> linesIfFew() throws IOException {
    if (log.size() - start > FEW_BYTES) {
      return List.of();
    }
    List<String> lines =
        excerpt(FEW_BYTES)
            .lines()
            .map(line -> line.replaceAll("\\e\\[[0-9;?]*[@-~]|[\\p{Cc}&&[^\t]]", "").strip())
            .filter(line -> !line.isEmpty())
            .toList();
    return lines.size() <= FEW_LINES ? lines : List.of();
  }

  private InputStream logged() throws IOException {
    InputStream in = Files.newInputStream(log.file());
    in.skipNBytes(start);
    return in;
  }

  @Override
  public void close() throws IOException {
    if (captureFile != null) {
      Files.deleteIfExists(captureFile);
    }
    if (relay != null) {
      try (OutputStream out = relay.out();
          RandomAccessFile in = relay.in()) {
        Files.deleteIfExists(relay.file());
        drain();
      }
    }
  }
}
