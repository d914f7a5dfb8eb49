package ladle.schedule.slurm;

import java.util.function.BooleanSupplier;
import ladle.model.Events;
import ladle.model.Failure;

/** Asks Slurm again and again, more seldom the longer it takes. */
final class Polling {
  private static final long SHORTEST_PAUSE_MILLIS = 300;
  private static final long LONGEST_PAUSE_MILLIS = 20_000;
  private static final int MOST_FAILURES_IN_A_ROW = 10;

  private Polling() {}

  /** Returns false, with the thread's interrupt cleared, if it was interrupted first. */
  static boolean until(BooleanSupplier done, Events events) {
    int failures = 0;
    for (long waited = 0; !Thread.interrupted(); ) {
      try {
        if (done.getAsBoolean()) {
          return true;
        }
        failures = 0;
      } catch (Failure failure) {
        if (Thread.interrupted()) {
          return false;
        }
        // A busy controller often fails to answer once.
        if (++failures == MOST_FAILURES_IN_A_ROW) {
          throw failure;
        }
        events.warn(failure.what() + "; asking again");
      }
      long pause = Math.min(LONGEST_PAUSE_MILLIS, Math.max(SHORTEST_PAUSE_MILLIS, waited / 30));
      try {
        Thread.sleep(pause);
      } catch (InterruptedException e) {
        return false;
      }
      waited += pause;
    }
    return false;
  }
}
