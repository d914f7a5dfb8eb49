package ladle.schedule.slurm;

import java.util.List;
import ladle.host.HostDescription;
import ladle.model.Internal;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * Where a batch stands, from what Slurm still knows and what its jobs wrote down.
 *
 * @param finished whether all its jobs have ended, the last one too
 * @param cluster absent for a batch of 0.1
 */
public record BatchStatus(
    int batch,
    String user,
    String submittedAt,
    boolean finished,
    List<Build> builds,
    Step report,
    @Internal @Nullable String cluster) {

  public BatchStatus(
      int batch,
      String user,
      String submittedAt,
      boolean finished,
      List<Build> builds,
      Step report) {
    this(batch, user, submittedAt, finished, builds, report, null);
  }

  /**
   * A job as people read it.
   *
   * @param job its number; empty for a module that got none
   * @param state Slurm's word while it waits or runs, then the build's result
   * @param detail why it waits, where it runs, or why it was not built
   */
  public record Step(String job, String state, String detail, String log) {}

  /** {@code outcome} is absent until its job has ended, {@code host} if it never started. */
  public record Build(
      ModuleName module, Step step, @Nullable Outcome outcome, @Nullable HostDescription host) {}
}
