package ladle.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import ladle.model.Diagnosis;
import org.jspecify.annotations.Nullable;

/** Where one build works. The defaults are those of a build with no sandbox. */
interface Sandbox extends AutoCloseable {
  Sandbox NONE = new Sandbox() {};

  /** {@code source} stands for the parent of the installation's {@code folder}. */
  record Stage(Path source, Path folder) {}

  /** The root folder as the build sees it, from which all its paths are to be made. */
  default Path root() {
    return Path.of("/");
  }

  /** The same text with the stage called by the name that the build knows. */
  default String asSeen(String text) {
    return text;
  }

  /** Only the prefix is published, and what the checks found beside it would be lost. */
  default void requireNothingBesidePrefix() throws IOException {}

  /** A warning, if a command met an obstacle and the build went on. */
  default Optional<String> passedOver() throws IOException {
    return Optional.empty();
  }

  /** {@code read} is what the log's rules say, and {@code output} where the failed command's is. */
  default SandboxVerdict verdictOn(String reason, @Nullable Diagnosis read, OptionalLong output) {
    return new SandboxVerdict(read, null);
  }

  @Override
  default void close() {}
}
