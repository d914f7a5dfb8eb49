package ladle.schedule.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import ladle.fs.Deletion;
import ladle.host.HostDescription;
import ladle.host.Sharing;
import ladle.model.Binary;
import ladle.model.Failure;
import ladle.model.GpuVendor;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.ModuleName;
import ladle.model.Outcome;
import ladle.model.PlannedBuild;
import org.jspecify.annotations.Nullable;

/** The files of one job, on the file system that login and compute nodes share. */
public final class JobFolder {
  private static final int FORMAT = 1;

  private record Stored(int format, JsonElement value) {}

  /**
   * What a job is to build.
   *
   * @param gpusRead the vendors whose GPUs on the target made the recipe what it is
   * @param rebuiltToo what the batch rebuilds, and this build may therefore break
   */
  public record Order(
      PlannedBuild build,
      boolean rebuild,
      boolean resume,
      List<GpuVendor> gpusRead,
      @Internal @Nullable List<ModuleName> rebuiltToo,
      @Internal @Nullable Binary binary) {
    public Order(PlannedBuild build, boolean rebuild, boolean resume, List<GpuVendor> gpusRead) {
      this(build, rebuild, resume, gpusRead, null, null);
    }
  }

  /** How a build ended, and on which node. */
  record Result(Outcome outcome, HostDescription host) {}

  /** A build that began. Without a {@link Result} after it, the job was killed. */
  record Start(HostDescription host, String log) {}

  /** {@code text} is where the report went, or else why it did not get there. */
  public record Delivery(boolean done, String text, boolean allInstalled) {}

  private final Path folder;
  private final Sharing sharing;

  public JobFolder(Path folder, Sharing sharing) {
    this.folder = folder;
    this.sharing = sharing;
  }

  public Path path() {
    return folder;
  }

  /** Whether it is the job of a package that is restricted to others. */
  boolean isClosed() {
    return Files.isDirectory(folder) && !Files.isExecutable(folder);
  }

  /** What the job, and Slurm about it, printed. */
  public Path output() {
    return folder.resolve("slurm.out");
  }

  /** Slurm may run a job again after a node's failure, so an earlier result is dropped. */
  public void started(HostDescription host, Path log) {
    Deletion.quietly(folder.resolve(nameOf(Result.class)));
    write(new Start(host, log.toString()));
  }

  public void finished(Outcome outcome, HostDescription host) {
    write(new Result(outcome, host));
  }

  /** The state that Slurm's last words in the output tell of, once the queue has forgotten it. */
  String stateInOutput() {
    String text;
    try {
      text = new String(Files.readAllBytes(output()), UTF_8);
    } catch (IOException neverStarted) {
      return "";
    }
    if (text.contains(" DUE TO TIME LIMIT ***")) {
      return "TIMEOUT";
    }
    if (text.contains(" oom-kill event") || text.contains(" oom_kill event")) {
      return "OUT_OF_MEMORY";
    }
    return text.contains(" CANCELLED AT ") ? "CANCELLED" : "";
  }

  /** Keeps one value of each type. */
  public void write(Record value) {
    writeFile(
        nameOf(value.getClass()),
        "{\"format\":" + FORMAT + ",\"value\":" + Json.write(value) + "}\n");
  }

  public <T extends Record> Optional<T> find(Class<T> type) {
    Path file = folder.resolve(nameOf(type));
    try {
      Stored stored = Json.read(new String(Files.readAllBytes(file), UTF_8), Stored.class);
      if (stored.format() > FORMAT) {
        throw Failure.request(file + " was written by a newer Ladle")
            .withFix("use that Ladle for these jobs");
      }
      return Optional.of(Json.read(stored.value().toString(), type));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  public <T extends Record> T read(Class<T> type) {
    return find(type)
        .orElseThrow(
            () ->
                Failure.work(folder.resolve(nameOf(type)) + " does not exist")
                    .withFix(
                        "the prefix must be on a file system that login and compute nodes share"));
  }

  Path writeScript(String text) {
    return writeFile("job.sh", text);
  }

  private Path writeFile(String name, String text) {
    Path file = folder.resolve(name);
    try {
      sharing.makeFolders(folder);
      sharing.write(file, text);
      return file;
    } catch (IOException e) {
      throw Failure.io("write " + file, e);
    }
  }

  private static String nameOf(Class<?> type) {
    return type.getSimpleName().toLowerCase(Locale.ROOT) + ".json";
  }
}
