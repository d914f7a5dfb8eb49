package ladle.build.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.host.Invocation;
import org.apache.commons.io.input.ProxyInputStream;

/** What a decompressing program prints for a file. Its failure is thrown at the stream's end. */
final class ProgramOutput extends ProxyInputStream {
  private final Process process;

  ProgramOutput(List<String> argv, Path input) throws IOException {
    this(
        new Invocation(argv, Path.of("/"), Map.of())
            .toBuilder().redirectInput(input.toFile()).start());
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
