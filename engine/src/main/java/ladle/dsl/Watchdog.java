package ladle.dsl;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ladle.model.Failure;
import ladle.model.Location;
import ladle.model.Recipe;

/**
 * Gives up on an evaluation that is stuck where {@link Budget} cannot count: in the parser, in a
 * regular expression, or in one huge library call. Its thread is a daemon and is left behind.
 */
final class Watchdog {
  private static final int MOST_CPU_SECONDS = 10;
  private static final long MOST_HEAP_GROWTH = 512L << 20;
  private static final long STACK_BYTES = 16L << 20;

  private Watchdog() {}

  static Recipe run(Path file, Callable<Recipe> evaluation) {
    FutureTask<Recipe> task = new FutureTask<>(evaluation);
    Thread thread = new Thread(null, task, "recipe", STACK_BYTES);
    thread.setDaemon(true);
    long heapBefore = heapInUse();
    thread.start();
    for (int waits = 1; ; waits++) {
      try {
        return task.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        if (holdsMoreThan(heapBefore + MOST_HEAP_GROWTH)) {
          throw tooMuchMemory(file);
        } else if (waits > MOST_CPU_SECONDS * 10 && cpuSeconds(thread) >= MOST_CPU_SECONDS) {
          throw Failure.request(
                  "evaluating the recipe takes longer than the limit of " + MOST_CPU_SECONDS + " s")
              .at(Location.of(file))
              .withFix("simplify its regular expressions and deeply nested expressions");
        }
      } catch (ExecutionException e) {
        throw explain(file, e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.work("interrupted while reading " + file);
      }
    }
  }

  private static RuntimeException explain(Path file, ExecutionException e) {
    Throwable cause = e.getCause();
    if (cause instanceof Failure failure) {
      return failure;
    } else if (cause instanceof StackOverflowError) {
      return Budget.tooDeep().at(Location.of(file));
    } else if (cause instanceof OutOfMemoryError) {
      return tooMuchMemory(file);
    }
    return new IllegalStateException("cannot evaluate " + file, cause);
  }

  private static Failure tooMuchMemory(Path file) {
    return Failure.request("evaluating the recipe takes more memory than the limit of 512 MiB")
        .at(Location.of(file))
        .withFix("keep large data in a source or in a file beside the recipe");
  }

  /** Garbage does not count. */
  private static boolean holdsMoreThan(long bytes) {
    if (heapInUse() > bytes) {
      System.gc();
    }
    return heapInUse() > bytes;
  }

  private static long heapInUse() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  /** Processor time, so that a busy node refuses no recipe that an idle one accepts. */
  private static long cpuSeconds(Thread thread) {
    return TimeUnit.NANOSECONDS.toSeconds(
        ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()));
  }
}
