package ladle.dsl.language;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Location;
import org.jspecify.annotations.Nullable;

/**
 * Gives up on an evaluation that is stuck where {@link Budget} cannot count: in the parser, in a
 * regular expression, or in one huge library call. Its thread is a daemon and is left behind.
 */
@Internal
public final class Watchdog {
  /** Processor time, so that a busy node refuses no recipe that an idle one accepts. */
  private static final int MOST_CPU_SECONDS = 10;

  /** Asking for processor time loads many classes, so the first second is free. */
  private static final int WAITS_BEFORE_TIMING = 10;

  private static final long MOST_HEAP_GROWTH = 512L << 20;
  private static final long STACK_BYTES = 16L << 20;

  /** An idle thread serves the next evaluation, since starting one costs more than a recipe. */
  private static final ExecutorService THREADS = Executors.newCachedThreadPool(Watched::new);

  private static final class Watched extends Thread {
    Watched(Runnable work) {
      super(null, work, "recipe", STACK_BYTES);
      setDaemon(true);
    }
  }

  private static final class Task<T> extends FutureTask<T> {
    private volatile long threadId;

    Task(Callable<T> evaluation) {
      super(evaluation);
    }

    @Override
    public void run() {
      threadId = Thread.currentThread().getId();
      super.run();
    }
  }

  private Watchdog() {}

  /** An evaluation inside another shares its thread and its limits. */
  public static <T> T run(Path file, Callable<T> evaluation) {
    if (!(Thread.currentThread() instanceof Watched)) {
      return watch(file, new Task<>(evaluation));
    }
    try {
      return evaluation.call();
    } catch (Exception | StackOverflowError thrown) {
      throw explain(file, thrown);
    }
  }

  private static <T> T watch(Path file, Task<T> task) {
    long heapBefore = heapInUse();
    long cpuBefore = -1;
    THREADS.execute(task);
    for (int waits = 1; ; waits++) {
      try {
        return task.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException stillRunning) {
        if (holdsMoreThan(heapBefore + MOST_HEAP_GROWTH)) {
          throw tooMuchMemory(file);
        } else if (waits < WAITS_BEFORE_TIMING || task.threadId == 0) {
          continue;
        }
        long cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(task.threadId);
        cpuBefore = cpuBefore < 0 ? cpu : cpuBefore;
        if (TimeUnit.NANOSECONDS.toSeconds(cpu - cpuBefore) >= MOST_CPU_SECONDS) {
          throw Failure.request(
                  "evaluating the recipe takes longer than the limit of " + MOST_CPU_SECONDS + " s")
              .at(Location.of(file))
              .withFix("simplify its regular expressions and deeply nested expressions");
        }
      } catch (ExecutionException e) {
        throw explain(file, e.getCause());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Failure.work("interrupted while reading " + file);
      }
    }
  }

  private static RuntimeException explain(Path file, @Nullable Throwable cause) {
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
}
