package ladle.model;

/** How one check ended; {@code detail} says why it failed or was skipped. */
public record CheckResult(String name, Status status, String detail) {
  /** A check is skipped only for want of hardware. */
  public enum Status {
    PASSED,
    FAILED,
    SKIPPED
  }
}
