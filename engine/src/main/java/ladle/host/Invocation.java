package ladle.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.host.sandbox.View;
import ladle.model.Failure;

/**
 * A program to run, with its whole environment: nothing is inherited. If its folder is a path of a
 * {@link View}, it runs in that sandbox.
 */
public record Invocation(List<String> argv, Path directory, Map<String, String> environment) {
  public Invocation {
    argv = List.copyOf(argv);
    environment = Map.copyOf(environment);
  }

  /** The same with the program's path, if that is on this invocation's PATH. */
  Optional<Invocation> located() {
    String program = argv.get(0);
    return (program.contains("/")
            ? Optional.of(directory.resolve(program))
            : Processes.which(program, environment, directory))
        .map(
            executable -> {
              List<String> command = new ArrayList<>(argv);
              command.set(0, executable.toString());
              return new Invocation(command, directory, environment);
            });
  }

  /** A builder whose program is found on this invocation's PATH, where Java would use its own. */
  public ProcessBuilder toBuilder() {
    List<String> command =
        new ArrayList<>(
            located().orElseThrow(() -> Failure.work(argv.get(0) + ": command not found")).argv);
    if (directory.getFileSystem() instanceof View sandbox) {
      try {
        command.addAll(0, sandbox.entrance(directory));
      } catch (IOException e) {
        throw Failure.work(Failure.reason(e));
      }
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }
}
