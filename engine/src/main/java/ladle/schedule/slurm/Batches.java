package ladle.schedule.slurm;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.host.Locks;
import ladle.host.Sharing;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Recipe;

/** The batches of one install tree: a numbered folder for each, with one for each job inside. */
public final class Batches {
  private final Path root;
  private final Sharing sharing;

  public Batches(Layout layout, Sharing sharing) {
    this.root = layout.state().resolve("jobs");
    this.sharing = sharing;
  }

  /** Oldest first. */
  public List<Batch> all() {
    return numbers().mapToObj(this::find).flatMap(Optional::stream).toList();
  }

  public Optional<Batch> find(int number) {
    return folderOf(number).find(Batch.class);
  }

  /** The batch's own folder, which is also its last job's. */
  public JobFolder folderOf(int number) {
    return new JobFolder(root.resolve(String.valueOf(number)), sharing);
  }

  private JobFolder folderOf(int owner, ModuleName module) {
    return new JobFolder(folderOf(owner).path().resolve("builds/" + module), sharing);
  }

  /** A restricted package's folder is closed, with its order and all that Slurm writes there. */
  JobFolder newFolderFor(int owner, Recipe recipe) {
    return new JobFolder(folderOf(owner, recipe.module()).path(), sharing.of(recipe));
  }

  JobFolder folderOf(Batch.Job job) {
    return folderOf(job.owner(), job.module());
  }

  JobFolder newProbeFolder() {
    return new JobFolder(root.resolve("probe-" + UUID.randomUUID()), sharing);
  }

  int nextNumber() {
    return numbers().max().orElse(0) + 1;
  }

  /** Held while submitting, so that two commands at once queue nothing twice either. */
  Locks.Held lock(Events events) {
    try {
      return new Locks(root.resolve("lock"), sharing)
          .take("submit", List.of(), name -> events.notice("waiting for another submission"));
    } catch (IOException e) {
      throw Failure.io("write " + root, e);
    }
  }

  void remove(JobFolder folder) {
    Deletion.quietly(folder.path());
  }

  private IntStream numbers() {
    return Stream.of(Objects.requireNonNullElse(root.toFile().list(), new String[0]))
        .filter(name -> name.matches("[1-9]\\d{0,8}"))
        .mapToInt(Integer::parseInt)
        .sorted();
  }
}
