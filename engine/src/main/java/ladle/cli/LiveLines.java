package ladle.cli;

import java.io.IOError;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;

/** The lines at the bottom of a terminal that are drawn again several times a second. */
final class LiveLines implements AutoCloseable {
  private static final Duration FRAME = Duration.ofMillis(200);
  private static final int FRAMES_BETWEEN_SIZINGS = 10;
  private static final String UP_AND_ERASE = "\033[A\033[2K";

  private final PrintStream err;
  private final Thread ticker;
  private volatile int columns = 80;
  private volatile int rows = 24;
  private int shown;

  LiveLines(PrintStream err, Runnable redraw) {
    this.err = err;
    this.ticker = new Thread(() -> tick(redraw), "progress");
    ticker.setDaemon(true);
    ticker.start();
  }

  void show(List<String> lines) {
    StringBuilder frame = new StringBuilder(UP_AND_ERASE.repeat(shown));
    shown = Math.min(lines.size(), rows - 1);
    for (String line : lines.subList(0, shown)) {
      // A line that wrapped would not be erased whole.
      frame.append(new AttributedString(line).columnSubSequence(0, columns - 1)).append('\n');
    }
    err.print(frame);
    err.flush();
  }

  private void tick(Runnable redraw) {
    // Ladle's own handling of signals must stay in place.
    TerminalBuilder builder =
        TerminalBuilder.builder()
            .provider("exec")
            .systemOutput(TerminalBuilder.SystemOutput.SysErr)
            .nativeSignals(false)
            .graphemeCluster(false)
            .dumb(true);
    try (Terminal terminal = builder.build()) {
      for (int frame = 0; ; frame++) {
        if (frame % FRAMES_BETWEEN_SIZINGS == 0) {
          measure(terminal.getSize());
        }
        redraw.run();
        Thread.sleep(FRAME.toMillis());
      }
    } catch (IOException | IOError | InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }

  private void measure(Size size) {
    if (size.getColumns() > 1 && size.getRows() > 1) {
      columns = size.getColumns();
      rows = size.getRows();
    }
  }

  @Override
  public void close() {
    ticker.interrupt();
    show(List.of());
  }
}
