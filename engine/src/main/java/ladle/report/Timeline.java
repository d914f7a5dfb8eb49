package ladle.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import ladle.fs.Atomic;
import ladle.host.CpuTicks;
import ladle.model.Event;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import org.jspecify.annotations.Nullable;

/** Notes when each build ran which step, and writes that as a page when it is closed. */
@Internal
public final class Timeline implements Events, AutoCloseable {
  /** Times are milliseconds since the timeline began. */
  record Mark(String step, long at) {}

  record Load(long at, CpuTicks ticks) {}

  static final class Row {
    final ModuleName module;
    final List<ModuleName> needs;
    final List<Mark> steps = new ArrayList<>();
    long end;
    @Nullable Outcome outcome;

    Row(ModuleName module, List<ModuleName> needs) {
      this.module = module;
      this.needs = needs;
    }

    long start() {
      return steps.isEmpty() ? Long.MAX_VALUE : steps.get(0).at();
    }
  }

  private final Path file;
  private final long began = System.nanoTime();
  private final Map<ModuleName, Row> rows = new LinkedHashMap<>();
  private final List<Load> loads = new ArrayList<>();
  private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();

  private final Future<?> sampling;

  /** Refuses a file that could not be written, before hours of work. */
  public Timeline(Path file) {
    Path folder = file.toAbsolutePath().resolveSibling(".").normalize();
    if (Files.isDirectory(file) || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw Failure.request("cannot write the timeline " + file)
          .withFix("name a file in a folder that you may write");
    }
    this.file = file;
    sampling = sampler.scheduleAtFixedRate(this::sample, 0, 1, TimeUnit.SECONDS);
  }

  @Override
  public synchronized void emit(Event event) {
    if (event instanceof Event.RunStarted run) {
      run.builds().forEach(each -> rows.put(each.module(), new Row(each.module(), each.needs())));
    } else if (event instanceof Event.BuildStarted build) {
      mark(build.module(), "start");
    } else if (event instanceof Event.StepStarted step) {
      mark(step.module(), step.step());
    } else if (event instanceof Event.BuildFinished finished) {
      Row row = rows.get(finished.outcome().module());
      if (row != null) {
        row.end = now();
        row.outcome = finished.outcome();
      }
    }
  }

  private void mark(ModuleName module, String step) {
    Optional.ofNullable(rows.get(module)).ifPresent(row -> row.steps.add(new Mark(step, now())));
  }

  private synchronized void sample() {
    loads.add(new Load(now(), CpuTicks.now()));
  }

  private long now() {
    return (System.nanoTime() - began) / 1_000_000;
  }

  /** From the build that ended last, back through the dependency that each waited for longest. */
  private List<Row> criticalPath() {
    List<Row> path = new ArrayList<>();
    Optional<Row> next = lastToEnd(rows.values().stream());
    while (next.isPresent()) {
      path.add(0, next.get());
      next = lastToEnd(next.get().needs.stream().map(rows::get).filter(Objects::nonNull));
    }
    return path;
  }

  private static Optional<Row> lastToEnd(Stream<Row> rows) {
    return rows.filter(row -> !row.steps.isEmpty()).max(Comparator.comparingLong(row -> row.end));
  }

  @Override
  public synchronized void close() {
    sampling.cancel(false);
    sampler.shutdown();
    if (rows.isEmpty() && Files.exists(file)) {
      return;
    }
    // The page of an interrupted run is wanted too.
    boolean interrupted = Thread.interrupted();
    try {
      sample();
      String page = new TimelinePage(List.copyOf(rows.values()), criticalPath(), loads).html();
      Atomic.replace(file, draft -> Files.writeString(draft, page));
    } catch (IOException e) {
      throw Failure.io("write the timeline " + file, e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
