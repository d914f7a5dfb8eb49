package ladle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import ladle.host.Invocation;
import ladle.host.Processes;
import org.apache.commons.io.FileUtils;

/** Programs that a test runs in the background, in a temporary folder of their own. */
final class Servers implements AutoCloseable {
  private final Path folder;
  private final Map<String, String> environment =
      new HashMap<>(Map.of("PATH", "/usr/bin:/bin:/usr/sbin:/sbin"));
  private final Deque<Process> running = new ArrayDeque<>();

  Servers(String name) throws IOException {
    folder =
        Files.createTempDirectory(
            name,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-xr-x")));
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    environment.put("HOME", folder.toString());
  }

  static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  Path folder() {
    return folder;
  }

  Map<String, String> environment() {
    return environment;
  }

  Result run(List<String> argv) {
    Processes.Output output =
        Processes.capture(new Invocation(argv, folder, environment), Duration.ofMinutes(5));
    return new Result(output.exitCode(), output.stdout(), output.stderr());
  }

  /** Starts a server and waits until it is ready; fails with its log if one has ended. */
  void start(List<String> argv, BooleanSupplier ready) throws IOException {
    File log = folder.resolve("servers.log").toFile();
    running.push(
        new Invocation(argv, folder, environment)
            .toBuilder()
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log))
                .start());
    Site.await(
        argv + " is ready",
        () -> {
          assertThat(running).as(() -> Site.read(log.toPath())).allMatch(Process::isAlive);
          return ready.getAsBoolean();
        });
  }

  @Override
  public void close() {
    for (Process server : running) {
      List<ProcessHandle> children = server.descendants().toList();
      server.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
    FileUtils.deleteQuietly(folder.toFile());
  }
}
