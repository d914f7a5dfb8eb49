package ladle.schedule.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * The jobs of one {@code install --job}.
 *
 * @param jobs each after those it needs; one that was queued already belongs to an earlier batch
 * @param unsubmitted the modules that got no job, because they or what they need cannot be built
 * @param destinations the files and the address that its report goes to
 * @param reporter the last job; absent until it is submitted
 */
public record Batch(
    int number,
    String user,
    String submittedAt,
    List<Job> jobs,
    List<Outcome> unsubmitted,
    List<String> destinations,
    Slurm.@Nullable Id reporter) {

  /** One module's job, submitted by the batch {@code owner}. */
  public record Job(ModuleName module, Slurm.Id id, int owner, List<ModuleName> needs) {}

  Batch with(List<Job> submitted, Slurm.@Nullable Id last) {
    return new Batch(
        number, user, submittedAt, List.copyOf(submitted), unsubmitted, destinations, last);
  }

  /** The builds that this batch submitted itself, dependents first so that none of them starts. */
  public List<Slurm.Id> ownBuilds() {
    List<Slurm.Id> own = new ArrayList<>();
    jobs.stream().filter(job -> job.owner() == number).forEach(job -> own.add(0, job.id()));
    return own;
  }

  List<Slurm.Id> ids() {
    return Stream.concat(jobs.stream().map(Job::id), Stream.ofNullable(reporter)).toList();
  }
}
