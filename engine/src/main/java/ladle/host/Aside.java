package ladle.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import ladle.model.Internal;

/** Short work that another core does while this thread goes on. */
@Internal
public final class Aside<T> {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work, "aside");
            thread.setDaemon(true);
            return thread;
          });

  private final CompletableFuture<T> result;

  public Aside(Supplier<T> work) {
    result = CompletableFuture.supplyAsync(work, Aside::start);
  }

  /** Waits even when interrupted, and throws what the work threw. */
  public T get() {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }

  /** For work whose result nobody awaits. */
  public static void start(Runnable work) {
    THREADS.execute(work);
  }
}
