package ladle.build;

import java.nio.file.Path;
import java.util.Optional;
import ladle.model.Internal;

/** The jobs that builds on this host may run at once. A running build holds one already. */
public interface Slots {
  int total();

  /** A pipe that GNU make takes its further jobs from, when other builds share them. */
  Optional<Path> jobserver();

  /** Takes up to {@code most} slots, the build's own included, for a tool that cannot share. */
  Loan borrow(int most);

  /** A slot for further work of a running build, if one is free now. */
  @Internal
  default Optional<Loan> spare() {
    return Optional.empty();
  }

  /** Slots that go back when it is closed. */
  interface Loan extends AutoCloseable {
    int count();

    @Override
    default void close() {}
  }

  /** For builds that run one at a time. */
  record Unshared(int total) implements Slots {
    @Override
    public Optional<Path> jobserver() {
      return Optional.empty();
    }

    @Override
    public Loan borrow(int most) {
      return () -> most;
    }
  }
}
