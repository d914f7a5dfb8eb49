package ladle.host;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ladle.model.Failure;
import ladle.model.Internal;

/** How compilers name their versions. It asks each of them once. */
@Internal
public final class CompilerVersions {
  public static final String UNKNOWN = "unknown";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Map<String, String> lines = new ConcurrentHashMap<>();

  /** The first line of its {@code --version}. */
  public String of(String compiler, Map<String, String> environment) {
    return lines.computeIfAbsent(compiler, unasked -> ask(compiler, environment));
  }

  private static String ask(String compiler, Map<String, String> environment) {
    try {
      Invocation question =
          new Invocation(List.of(compiler, "--version"), Path.of("/"), environment);
      return Processes.capture(question, PATIENCE)
          .stdout()
          .strip()
          .lines()
          .findFirst()
          .orElse(UNKNOWN);
    } catch (Failure brokenButPerhapsUnused) {
      return UNKNOWN;
    }
  }
}
