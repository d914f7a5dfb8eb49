package ladle.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one module of a plan ended.
 *
 * @param reason why it failed or was skipped; the first line can stand alone
 * @param peakMemoryBytes the most that its processes held together; 0 if not measured
 * @param log the path of its log, if it has one
 */
public record Outcome(
    ModuleName module,
    Status status,
    String reason,
    long millis,
    long peakMemoryBytes,
    List<StepTime> steps,
    List<UsedSource> sources,
    List<CheckResult> checks,
    @Nullable String failedStep,
    @Nullable Diagnosis diagnosis,
    @Nullable String log) {
  /** SKIPPED is for builds that were never started. */
  public enum Status {
    SUCCESS,
    ALREADY_INSTALLED,
    FAIL,
    SKIPPED
  }

  /** An outcome for which no step ran. */
  public static Outcome of(ModuleName module, Status status, String reason) {
    return new Outcome(
        module, status, reason, 0, 0, List.of(), List.of(), List.of(), null, null, null);
  }

  public boolean isInstalled() {
    return status == Status.SUCCESS || status == Status.ALREADY_INSTALLED;
  }

  public Outcome withDiagnosis(@Nullable Diagnosis found) {
    return new Outcome(
        module,
        status,
        reason,
        millis,
        peakMemoryBytes,
        steps,
        sources,
        checks,
        failedStep,
        found,
        log);
  }
}
