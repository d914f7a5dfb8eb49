package ladle.app;

import java.io.IOException;
import java.nio.file.Path;
import ladle.fs.Space;
import ladle.model.Internal;

/** Something that takes up space and that nothing needs. */
@Internal
public record Litter(Sort sort, String name, Path path, Space space, Removal removal) {
  /** What goes of one sort may set free some of a later one. */
  @Internal
  public enum Sort {
    KEPT("earlier builds, kept for rollback", false),
    MODULES("build tools and dependencies that nothing needs", true),
    BUILDS("folders of failed and kept builds", false),
    SOURCES("sources that nothing installed was built from", true),
    JOBS("finished batches of jobs", false),
    PULLS("files of pull requests", true);

    public final String title;

    /** Whether an install may count on it long before it takes a lock on it. */
    final boolean mayBePlannedFor;

    Sort(String title, boolean mayBePlannedFor) {
      this.title = title;
      this.mayBePlannedFor = mayBePlannedFor;
    }
  }

  /** Returns false if another command is using it. */
  @Internal
  public interface Removal {
    boolean run() throws IOException;
  }
}
