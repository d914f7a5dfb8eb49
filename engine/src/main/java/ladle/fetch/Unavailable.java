package ladle.fetch;

import java.time.Duration;
import java.util.Optional;
import ladle.model.Units;

/** One place cannot give a file. The next may. */
final class Unavailable extends Exception {
  /** What kind of fault it is. */
  enum Kind {
    /** The place cannot be used. */
    BARRED,
    /** The place answers, and has no such file at this address. */
    ABSENT,
    /** It may pass. */
    PASSING,
    /** A server that has never answered was silent for the first time. */
    FIRST_SILENCE
  }

  private final Kind kind;
  private final Duration pause;

  Unavailable(String reason) {
    this(reason, Kind.BARRED);
  }

  Unavailable(String reason, Kind kind) {
    this(reason, kind, Duration.ZERO);
  }

  private Unavailable(String reason, Kind kind, Duration pause) {
    super(reason, null, false, false);
    this.kind = kind;
    this.pause = pause;
  }

  /** A fault that may pass; the server asked for {@code pause} before the next attempt. */
  static Unavailable forNow(String reason, Duration pause) {
    return new Unavailable(reason, Kind.PASSING, pause);
  }

  static Unavailable absent(String reason) {
    return new Unavailable(reason, Kind.ABSENT);
  }

  static Unavailable incomplete(long received, long total) {
    String of = total < 0 ? "" : " of " + Units.size(total);
    return forNow(
        "incomplete: the transfer stopped after " + Units.size(received) + of, Duration.ZERO);
  }

  Kind kind() {
    return kind;
  }

  Optional<Duration> retryAfter() {
    return kind == Kind.PASSING || kind == Kind.FIRST_SILENCE
        ? Optional.of(pause)
        : Optional.empty();
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
