package ladle.fetch;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Sha256;

/** Digests files. Without its optimising compiler, Java takes ten times as long as OpenSSL. */
final class Digests {
  /** From here on, starting a program pays. */
  static final long LARGE = 4 << 20;

  private static final List<List<String>> PROGRAMS =
      List.of(List.of("/usr/bin/openssl", "dgst", "-sha256", "-r"), List.of("/usr/bin/sha256sum"));

  private Digests() {}

  static Optional<Sha256> ifReadable(Path file) {
    try {
      return Files.isRegularFile(file) ? Optional.of(of(file)) : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  static Sha256 of(Path file) throws IOException {
    for (List<String> program : Files.size(file) < LARGE ? List.<List<String>>of() : PROGRAMS) {
      if (Files.isExecutable(Path.of(program.get(0)))) {
        List<String> argv = new ArrayList<>(program);
        argv.add(file.toAbsolutePath().toString());
        String printed =
            Processes.capture(new Invocation(argv, Path.of("/"), Map.of()), Duration.ofHours(1))
                .stdout();
        if (printed.matches("(?s)\\p{XDigit}{64} .*")) {
          return new Sha256(printed.substring(0, 64));
        }
      }
    }
    return Sha256.of(file);
  }
}
