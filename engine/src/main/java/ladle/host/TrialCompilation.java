package ladle.host;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.fs.Deletion;
import ladle.model.Failure;
import ladle.model.Requirement;

/** Asks a compiler whether it can build a small program. */
final class TrialCompilation {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private TrialCompilation() {}

  /**
   * The compiler's first error, if it fails. The program is linked only if a flag names a library.
   */
  static Optional<String> complaint(
      String compiler, Requirement.Compiles trial, Map<String, String> environment) {
    String source =
        switch (trial.language()) {
          case C -> "trial.c";
          case CXX -> "trial.cpp";
          case FORTRAN -> "trial.F90";
        };
    List<String> argv = new ArrayList<>(List.of(compiler, source));
    argv.addAll(trial.flags());
    if (trial.flags().stream().noneMatch(flag -> flag.startsWith("-l"))) {
      argv.add("-c");
    }
    Path folder = null;
    try {
      folder = Files.createTempDirectory("ladle-trial");
      Files.writeString(folder.resolve(source), trial.program() + "\n");
      // Before a build, its own TMPDIR does not exist yet.
      Map<String, String> variables = new HashMap<>(environment);
      variables.put("TMPDIR", folder.toString());
      Processes.Output output =
          Processes.capture(new Invocation(argv, folder, variables), PATIENCE);
      return output.succeeded() ? Optional.empty() : Optional.of(firstError(output));
    } catch (IOException e) {
      throw Failure.io("write a trial program for " + compiler, e);
    } finally {
      Deletion.quietly(folder);
    }
  }

  private static String firstError(Processes.Output output) {
    List<String> lines = output.stderr().lines().filter(line -> !line.isBlank()).toList();
    return lines.stream()
        .filter(line -> line.contains("rror:") || line.contains("cannot find"))
        .findFirst()
        .orElse(lines.isEmpty() ? "exit code " + output.exitCode() : lines.get(0));
  }
}
