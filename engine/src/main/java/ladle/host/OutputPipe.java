package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import ladle.model.Failure;

/**
 * Leads a command's output into a file. Given the file itself, a script's {@code > /dev/stderr}
 * would empty it. Java closes its own pipes when the command ends, which kills what that left in
 * the background; so cat reads this one, for as long as anything can write to it.
 */
final class OutputPipe implements AutoCloseable {
  private final Path file;
  private final Process cat;

  OutputPipe(String setsid, Path file, boolean appends) throws IOException {
    this.file = file;
    ProcessBuilder builder =
        new ProcessBuilder(setsid, "cat")
            .directory(new File("/"))
            .redirectOutput(
                appends ? Redirect.appendTo(file.toFile()) : Redirect.to(file.toFile()));
    builder.environment().clear();
    builder.environment().put("PATH", Supervisor.SYSTEM_PATH);
    cat = builder.start();
  }

  Redirect entrance() {
    return Redirect.to(new File("/proc/" + cat.pid() + "/fd/0"));
  }

  long length() {
    return file.toFile().length();
  }

  /** Waits for the file to have all that was written, unless something still holds the pipe. */
  void drain(Duration patience) throws IOException, InterruptedException {
    close();
    if (cat.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS) && cat.exitValue() != 0) {
      String complaint = new String(cat.getErrorStream().readAllBytes(), UTF_8).strip();
      throw Failure.work("cannot write " + file + ": " + complaint);
    }
  }

  @Override
  public void close() throws IOException {
    cat.getOutputStream().close();
  }
}
