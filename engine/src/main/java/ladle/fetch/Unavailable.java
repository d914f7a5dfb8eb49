package ladle.fetch;

import java.time.Duration;
import java.util.Optional;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** One place cannot give a file. The next may. */
final class Unavailable extends Exception {
  private final @Nullable Duration retryAfter;

  Unavailable(String reason) {
    this(reason, null);
  }

  private Unavailable(String reason, @Nullable Duration retryAfter) {
    super(reason, null, false, false);
    this.retryAfter = retryAfter;
  }

  /** A fault that may pass; the server asked for {@code pause} before the next attempt. */
  static Unavailable forNow(String reason, Duration pause) {
    return new Unavailable(reason, pause);
  }

  static Unavailable incomplete(long received, long total) {
    String of = total < 0 ? "" : " of " + Units.size(total);
    return forNow(
        "incomplete: the transfer stopped after " + Units.size(received) + of, Duration.ZERO);
  }

  Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
