package ladle.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import ladle.model.Failure;
import ladle.testing.Running;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SupervisedCommandsTest {
  @TempDir Path folder;
  private final Supervisor supervisor = Supervisor.standalone();

  @AfterEach
  void close() {
    supervisor.close();
  }

  @Test
  void outputIsLoggedByteForByteAndTheExitCodeComesBack() throws IOException {
    assertThat(run("printf 'a\\377'; printf b >&2; exit 3")).isEqualTo(3);
    assertThat(run("printf c")).isZero();
    assertThat(Files.readAllBytes(log())).containsExactly('a', 0xff, 'b', 'c');
  }

  @Test
  void aCommandThatReadsInputGetsNoneAndHasNoTerminal() {
    assertThat(
            run(
                "cat; read -r _ _ _ _ _ session tty _ < /proc/$$/stat; echo $((session - $$)) $tty"))
        .isZero();
    assertThat(log()).hasContent("0 0");
  }

  @Test
  void inputLargerThanAPipeIsFedAndOutputCanBeCaptured() {
    Path captured = folder.resolve("captured");
    supervisor.run(
        shell("wc -c; echo aside >&2"), new byte[1 << 20], log(), captured, Duration.ZERO);
    assertThat(captured).hasContent("1048576");
    assertThat(log()).hasContent("aside");
    assertThat(supervisor.run(shell("true"), new byte[1 << 20], log(), null, Duration.ZERO))
        .isZero();
  }

  @Test
  void aMissingProgramIsNamedInTheLog() {
    Invocation missing = new Invocation(List.of("no-such-tool"), folder, Map.of("PATH", "/bin"));
    assertThat(supervisor.run(missing, new byte[0], log(), null, Duration.ZERO)).isEqualTo(127);
    assertThat(log()).hasContent("no-such-tool: command not found");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "setsid", "env -i", "nohup"})
  void aDaemonServesLaterCommandsAndEndsWithTheBuild(String escape) {
    assertThat(run(escape + " /bin/sh -c 'echo $$ > pid; exec /bin/sleep 600' &")).isZero();
    long daemon = Running.pidIn(folder.resolve("pid"));
    assertThat(run("kill -0 " + daemon)).isZero();
    supervisor.close();
    assertThat(Running.isAlive(daemon)).isFalse();
  }

  @Test
  void anotherBuildsProcessesAreLeftAlone() {
    run("sleep 600 & echo $! > pid");
    try (Supervisor other = Supervisor.standalone()) {
      other.run(shell("sleep 600 &"), new byte[0], log(), null, Duration.ZERO);
    }
    assertThat(Running.isAlive(Running.pidIn(folder.resolve("pid")))).isTrue();
  }

  @Test
  void anInterruptEndsEvenProcessesThatIgnoreSigtermOrLeftTheSession() throws Exception {
    CompletableFuture<String> failure = new CompletableFuture<>();
    Thread worker =
        new Thread(
            () -> {
              try {
                failure.complete(
                    "exit "
                        + run(
                            "trap '' TERM; env -i setsid sh -c 'echo $$ > pid; exec sleep 600' & wait"));
              } catch (Failure e) {
                failure.complete(e.what());
              }
            });
    worker.start();
    long child = Running.pidIn(folder.resolve("pid"));
    worker.interrupt();
    assertThat(failure.get()).isEqualTo("interrupted");
    assertThat(Running.isAlive(child)).isFalse();
  }

  @Test
  void aSilentCommandIsEndedAndItsMemoryWasSeen() {
    Invocation hog =
        shell(
            "python3 -c 'import time; held = b\"x\" * 50_000_000; open(\"full\", \"w\"); time.sleep(600)' & echo $! > pid; until [ -e full ]; do echo; sleep 0.05; done; wait");
    assertThatThrownBy(() -> supervisor.run(hog, new byte[0], log(), null, Duration.ofSeconds(2)))
        .hasMessageContainingAll("printed nothing for 2.0 s", "--silence-limit");
    assertThat(Running.isAlive(Running.pidIn(folder.resolve("pid")))).isFalse();
    assertThat(supervisor.peakMemoryBytes()).isBetween(50_000_000L, 200_000_000L);
  }

  private int run(String script) {
    return supervisor.run(shell(script), new byte[0], log(), null, Duration.ZERO);
  }

  private Invocation shell(String script) {
    return new Invocation(List.of("sh", "-c", script), folder, Map.of("PATH", "/usr/bin:/bin"));
  }

  private Path log() {
    return folder.resolve("log");
  }
}
