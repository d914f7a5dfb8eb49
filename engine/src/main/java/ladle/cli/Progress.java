package ladle.cli;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** Shows events: as plain lines, or on a terminal with a live line for each build and download. */
final class Progress implements Events, AutoCloseable {
  private record Running(long startedAt, long expectedMillis, String step) {}

  /** A log need not count builds that end within moments of each other. */
  private static final long COUNT_MILLIS = 5000;

  private final PrintStream err;
  private final boolean live;
  private final Map<ModuleName, Running> builds = new LinkedHashMap<>();
  private final Map<String, Event.DownloadProgress> downloads = new LinkedHashMap<>();
  private final Map<ModuleName, Event.Extensions> extensions = new HashMap<>();
  private final List<String> untold = new ArrayList<>();
  private @Nullable RunProgress run;
  private long countedAt = millisNow();
  private @Nullable LiveLines lines;

  Progress(PrintStream err, boolean live) {
    this.err = err;
    this.live = live;
  }

  @Override
  public synchronized void emit(Event event) {
    if (event instanceof Event.RunStarted builds) {
      run = new RunProgress(builds);
    } else if (event instanceof Event.Extensions now) {
      follow(now);
    } else if (event instanceof Event.BuildStarted started) {
      if (run != null) {
        run.started(started.module(), millisNow());
      }
      builds.put(
          started.module(), new Running(System.nanoTime(), started.expectedMillis(), "starting"));
    } else if (event instanceof Event.StepStarted step) {
      builds.computeIfPresent(
          step.module(),
          (module, was) -> new Running(was.startedAt(), was.expectedMillis(), step.step()));
      printUnlessLive(step.module() + ": " + step.step());
    } else if (event instanceof Event.BuildFinished finished) {
      builds.remove(finished.outcome().module());
      extensions.remove(finished.outcome().module());
      Outcomes.progressLine(finished.outcome()).ifPresent(this::print);
      count(finished.outcome());
      Outcomes.firstWords(finished.outcome()).ifPresent(untold::add);
    } else if (event instanceof Event.DownloadProgress download) {
      if (downloads.put(download.fileName(), download) == null) {
        printUnlessLive("downloading " + download.fileName());
      }
    } else if (event instanceof Event.DownloadFinished download) {
      downloads.remove(download.fileName());
      if (download.origin() != null) {
        print("fetched " + download.fileName() + " from " + download.origin());
      }
    } else if (event instanceof Event.Notice notice) {
      print(notice.text());
    } else if (event instanceof Event.Warning warning) {
      print("warning: " + warning.text());
    } else if (event instanceof Event.PartFailed part) {
      print("error: " + part.failure().getMessage());
    }
    tellOfFailures();
    if (live && lines == null && !(builds.isEmpty() && downloads.isEmpty())) {
      lines = new LiveLines(err, this::redraw);
    }
  }

  private void follow(Event.Extensions now) {
    Event.Extensions before = extensions.put(now.module(), now);
    for (String name : now.running()) {
      if (before == null || !before.running().contains(name)) {
        printUnlessLive(now.module() + ": extension " + name + ", with " + builtOf(now));
      }
    }
    if (now.running().isEmpty()) {
      extensions.remove(now.module());
    }
  }

  private static String builtOf(Event.Extensions extensions) {
    return extensions.built() + " of " + extensions.total() + " built";
  }

  private void count(Outcome outcome) {
    if (run != null) {
      run.ended(outcome);
      if (run.isWorthShowing() && outcome.isInstalled() && millisNow() - countedAt > COUNT_MILLIS) {
        countedAt = millisNow();
        printUnlessLive(run.line(countedAt));
      }
    }
  }

  /** A failure's full account follows only when the other builds end, which may take hours. */
  private void tellOfFailures() {
    if (!builds.isEmpty() || !downloads.isEmpty()) {
      untold.forEach(this::print);
      untold.clear();
    }
  }

  private static long millisNow() {
    return System.nanoTime() / 1_000_000;
  }

  /** Control characters from a recipe or a log must not steer the terminal. */
  private void print(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    text.chars()
        .forEach(
            c -> safe.append(Character.isISOControl(c) && c != '\n' && c != '\t' ? '?' : (char) c));
    above(() -> err.println(safe));
  }

  /** Prints something that stays, above the live lines. */
  synchronized void above(Runnable printing) {
    if (lines != null) {
      lines.show(List.of());
    }
    printing.run();
  }

  private void printUnlessLive(String text) {
    if (!live) {
      print(text);
    }
  }

  private synchronized void redraw() {
    List<String> rows = new ArrayList<>();
    if (run != null && run.isWorthShowing()) {
      rows.add(run.line(millisNow()));
    }
    builds.forEach(
        (module, running) -> {
          String elapsed = Units.duration((System.nanoTime() - running.startedAt()) / 1_000_000);
          String estimate =
              running.expectedMillis() > 0
                  ? " of about " + Units.duration(running.expectedMillis())
                  : "";
          Event.Extensions now = extensions.get(module);
          String doing =
              now == null
                  ? running.step()
                  : String.join(", ", now.running()) + " (" + builtOf(now) + ")";
          rows.add("  " + module + "  " + doing + "  " + elapsed + estimate);
        });
    downloads.forEach(
        (name, download) -> {
          String total =
              download.total() > 0
                  ? " of "
                      + Units.size(download.total())
                      + " ("
                      + download.bytes() * 100 / download.total()
                      + "%)"
                  : "";
          rows.add("  " + name + "  " + Units.size(download.bytes()) + total);
        });
    if (lines != null) {
      lines.show(rows);
    }
  }

  @Override
  public synchronized void close() {
    if (lines != null) {
      lines.close();
      lines = null;
    }
  }
}
