package ladle.cli;

import java.nio.file.Path;
import java.util.function.Consumer;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.report.Timeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that draws a run of builds. */
final class TimelineOption {
  @Option(
      names = "--timeline",
      paramLabel = "FILE",
      description = "Write an HTML page of each build's steps over time.")
  private @Nullable Path file;

  /** Closing it writes the page. Null if none is wanted. */
  @Nullable Timeline open(Path folder, Consumer<Events> listen, boolean buildsHere) {
    if (file == null) {
      return null;
    } else if (!buildsHere) {
      throw Failure.request("--timeline draws the builds of one tree on this host")
          .withFix("leave it out, or build one target with no --job or --dry-run");
    }
    Timeline timeline = new Timeline(folder.resolve(file));
    listen.accept(timeline);
    return timeline;
  }
}
