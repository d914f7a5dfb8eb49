package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Units;

/** Runs short helper programs whose output is small. Builds run under a supervisor instead. */
public final class Processes {
  /** What a program printed, and how it ended. */
  public record Output(int exitCode, String stdout, String stderr) {
    public boolean succeeded() {
      return exitCode == 0;
    }
  }

  private Processes() {}

  public static Optional<Path> which(String command, Map<String, String> environment) {
    return which(command, environment, Path.of("/"));
  }

  /** Looks among the files that {@code from} belongs to, which may be a sandbox's. */
  @Internal
  public static Optional<Path> which(String command, Map<String, String> environment, Path from) {
    for (String folder : environment.getOrDefault("PATH", "").split(":")) {
      Path candidate = from.getFileSystem().getPath(folder, command);
      if (candidate.isAbsolute()
          && candidate.toFile().canExecute()
          && !Files.isDirectory(candidate)) {
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  public static Output capture(Invocation invocation, Duration limit) {
    return capture(invocation, new byte[0], limit);
  }

  /** Throws a {@link Failure} if the program cannot start or outlasts {@code limit}. */
  public static Output capture(Invocation invocation, byte[] input, Duration limit) {
    String program = invocation.argv().get(0);
    Process process;
    try {
      process = invocation.toBuilder().start();
    } catch (IOException e) {
      throw Failure.io("run " + program, e);
    }
    long deadline = System.nanoTime() + limit.toNanos();
    Future<String> stdout =
        inBackground(() -> new String(process.getInputStream().readAllBytes(), UTF_8));
    Future<String> stderr =
        inBackground(() -> new String(process.getErrorStream().readAllBytes(), UTF_8));
    // A program may end without reading its input, so the result of writing it does not matter.
    Aside.start(new FutureTask<>(() -> feed(process, input)));
    try {
      if (!process.waitFor(limit.toNanos(), TimeUnit.NANOSECONDS)) {
        throw new TimeoutException();
      }
      return new Output(
          process.exitValue(),
          stdout.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS),
          stderr.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException | ExecutionException e) {
      end(process);
      throw Failure.work(program + " did not finish within " + Units.duration(limit.toMillis()));
    } catch (InterruptedException e) {
      end(process);
      Thread.currentThread().interrupt();
      throw Failure.work(program + " was interrupted");
    }
  }

  private static String feed(Process process, byte[] input) throws IOException {
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input);
    }
    return "";
  }

  private static void end(Process process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private static Future<String> inBackground(Callable<String> work) {
    FutureTask<String> task = new FutureTask<>(work);
    Aside.start(task);
    return task;
  }
}
