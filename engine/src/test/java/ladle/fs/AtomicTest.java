package ladle.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicTest {
  @Test
  void aWriteThatFailsHalfWayLeavesTheOldFileAndNothingElse(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Atomic.Draft failing =
        draft -> {
          Files.writeString(draft, "half of the n");
          throw new IOException("No space left on device");
        };
    assertThatIOException().isThrownBy(() -> Atomic.replace(file, failing));
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("file");
  }
}
