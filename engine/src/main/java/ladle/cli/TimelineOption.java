package ladle.cli;

import java.nio.file.Path;
import java.util.function.IntSupplier;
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

  /** Does the work, and writes the page however that ends. */
  int around(Wiring wiring, boolean buildsHere, IntSupplier work) {
    if (file == null) {
      return work.getAsInt();
    } else if (!buildsHere) {
      throw Failure.request("--timeline draws builds that run on this host, and this runs none")
          .withFix("leave it out");
    }
    try (Timeline timeline = new Timeline(wiring.launch().workingFolder().resolve(file))) {
      wiring.alsoTell(timeline);
      return work.getAsInt();
    }
  }
}
