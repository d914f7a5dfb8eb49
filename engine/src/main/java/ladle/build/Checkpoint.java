package ladle.build;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Download;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Layout;
import ladle.model.ModuleName;
import ladle.model.Source;
import ladle.model.StepTime;
import ladle.model.UsedSource;
import org.jspecify.annotations.Nullable;

/**
 * How far a build got. It lies in the build folder, for {@code --resume} and {@code shell}.
 *
 * @param patches a digest for each patch that was applied, in order
 * @param done a digest for each action that ended well, in order, with the answer to a condition or
 *     a loop
 * @param step the step that ran last, with its {@code directory} and {@code environment}
 */
public record Checkpoint(
    int format,
    Map<String, String> options,
    Map<String, Unpacked> sources,
    List<String> patches,
    List<String> done,
    Map<String, String> captured,
    List<StepTime> times,
    boolean prefixOpened,
    String step,
    String directory,
    Map<String, String> environment,
    @Internal @Nullable Map<String, List<String>> doneByExtension) {
  static final int FORMAT = 1;

  public Checkpoint(
      int format,
      Map<String, String> options,
      Map<String, Unpacked> sources,
      List<String> patches,
      List<String> done,
      Map<String, String> captured,
      List<StepTime> times,
      boolean prefixOpened,
      String step,
      String directory,
      Map<String, String> environment) {
    this(
        format,
        options,
        sources,
        patches,
        done,
        captured,
        times,
        prefixOpened,
        step,
        directory,
        environment,
        null);
  }

  /** A source in the build folder. */
  public record Unpacked(UsedSource used, String into, String root, String file) {
    /** Which of the source's forms this is. */
    Optional<Download> formOf(Source source) {
      return source.downloads().stream()
          .filter(
              form ->
                  form.checksums().isEmpty()
                      ? form.fileName().equals(used.fileName())
                      : form.checksums().contains(used.sha256()))
          .findFirst();
    }
  }

  /** Makes the module's next build start from its beginning. */
  @Internal
  public static void discard(Layout layout, ModuleName module) throws IOException {
    Files.deleteIfExists(new Folders(layout.buildFolderOf(module)).checkpoint());
  }

  /** The unfinished build of a module, if there is one that this Ladle can read. */
  public static Optional<Checkpoint> of(Layout layout, ModuleName module) {
    try {
      Checkpoint checkpoint =
          Json.read(
              Files.readString(new Folders(layout.buildFolderOf(module)).checkpoint()),
              Checkpoint.class);
      return checkpoint.format() == FORMAT ? Optional.of(checkpoint) : Optional.empty();
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }
}
