package ladle.catalog;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Computes on other cores what will probably be asked for. The planner walks a graph from the first
 * dependency on, so the helper takes the latest hint first and the two seldom meet.
 */
final class ReadAhead<T> {
  /** Two even on two cores, since the planner often waits for one of them. */
  private static final int MOST_HELPERS = Runtime.getRuntime().availableProcessors() > 1 ? 2 : 0;

  private final Set<String> seen = new HashSet<>();
  private final Map<String, FutureTask<T>> expected = new HashMap<>();
  private final Deque<FutureTask<T>> waiting = new ArrayDeque<>();
  private final Map<String, FutureTask<T>> shared = new ConcurrentHashMap<>();
  private int helpers;

  synchronized void expect(String key, Callable<T> work) {
    if (seen.add(key)) {
      FutureTask<T> task = new FutureTask<>(work);
      expected.put(key, task);
      waiting.push(task);
      startHelping();
    }
  }

  /** The result for a key, computed now unless the helper has begun it. */
  T get(String key, Callable<T> work) {
    return resultOf(claim(key, work));
  }

  /** The same for a result that both threads may come upon, and that is kept for the later one. */
  T share(String key, Callable<T> work) {
    return resultOf(shared.computeIfAbsent(key, first -> new FutureTask<>(work)));
  }

  private T resultOf(FutureTask<T> task) {
    task.run();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new IllegalStateException(e.getCause());
    }
  }

  private synchronized FutureTask<T> claim(String key, Callable<T> work) {
    seen.add(key);
    FutureTask<T> task = expected.remove(key);
    return task != null ? task : new FutureTask<>(work);
  }

  private void startHelping() {
    if (helpers < MOST_HELPERS) {
      helpers++;
      Thread helper = new Thread(this::help, "read-ahead");
      helper.setDaemon(true);
      helper.start();
    }
  }

  private void help() {
    for (FutureTask<T> task = next(); task != null; task = next()) {
      task.run();
    }
  }

  private synchronized @Nullable FutureTask<T> next() {
    if (waiting.isEmpty()) {
      helpers--;
    }
    return waiting.poll();
  }
}
