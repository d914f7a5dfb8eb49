package ladle.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;

/** What a program prints for a file. Its failure is thrown at the stream's end. */
final class ProgramOutput extends ProxyInputStream {
  private final Process process;

  ProgramOutput(List<String> argv, Path input) throws IOException {
    this(start(argv, input));
  }

  private static Process start(List<String> argv, Path input) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(argv).directory(new File("/")).redirectInput(input.toFile());
    builder.environment().clear();
    return builder.start();
  }

  private ProgramOutput(Process process) {
    super(process.getInputStream());
    this.process = process;
  }

  @Override
  protected void afterRead(int count) throws IOException {
    if (count < 0 && process.onExit().join().exitValue() != 0) {
      throw new IOException(
          "it is damaged: "
              + new String(process.getErrorStream().readAllBytes(), UTF_8)
                  .strip()
                  .lines()
                  .findFirst()
                  .orElse(""));
    }
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
