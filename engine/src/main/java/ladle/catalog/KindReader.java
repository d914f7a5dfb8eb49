package ladle.catalog;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import ladle.model.Internal;
import ladle.model.Platform;
import ladle.model.Toolchain;
import org.jspecify.annotations.Nullable;

/** A reader of recipes that also runs kinds and toolchains. */
@Internal
public interface KindReader extends RecipeReader {
  /** Runs work that evaluates scripts within the limits of time and memory. */
  <T> T guarded(Path file, Callable<T> work);

  /** What {@link #build} is told of the whole file. {@code folders} are the names given out. */
  record Whole(Reading reading, Description description, Set<String> folders) {}

  /** Runs the kinds in turn, which must all exist. */
  Work build(Whole whole, Subject subject, List<String> kinds);

  KindSummary summary(Definitions.Text kind);

  /** Empty for a toolchain that has no file in toolchains/. */
  Optional<ToolchainFacts> toolchain(
      RecipeIndex index,
      Platform platform,
      Toolchain toolchain,
      Map<String, @Nullable Object> options);
}
