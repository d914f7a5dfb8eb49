package ladle.model;

/** How one check ended; {@code detail} says why it did not pass. */
public record CheckResult(String name, Status status, String detail) {
  /** A check is skipped only for want of hardware. */
  public enum Status {
    PASSED,
    FAILED,
    SKIPPED,
    /** The software works, but not in every case. */
    @Internal
    WARNED
  }
}
