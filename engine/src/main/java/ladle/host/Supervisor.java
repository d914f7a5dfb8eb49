package ladle.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/**
 * Runs one build's commands, from one thread. Each gets a session of its own and no terminal, and
 * nothing that they start outlives the supervisor, or Ladle.
 */
public final class Supervisor implements AutoCloseable {
  static final String SYSTEM_PATH = "/usr/bin:/bin:/run/current-system/sw/bin";

  private static final int NOT_FOUND = 127;
  private static final long SHORTEST_POLL_NANOS = 200_000_000;

  private final String token;
  private final List<Supervisor> siblings = new CopyOnWriteArrayList<>();
  private @Nullable ProcessFamily family;
  private @Nullable Watchdog watchdog;
  private @Nullable OutputPipe logPipe;

  /**
   * Runs between commands, beside the build's own work, and is awaited before any field is used.
   */
  private volatile CompletableFuture<?> chore = CompletableFuture.completedFuture(null);

  private long peakMemoryBytes;

  /** {@code token} marks the processes, so that {@link #endOrphans} can find them. */
  public Supervisor(String token) {
    this.token = token;
  }

  /** One for another thread of the same build. It ends with this one. */
  @Internal
  public Supervisor sibling() {
    Supervisor sibling = new Supervisor(token);
    siblings.add(sibling);
    return sibling;
  }

  public static Supervisor standalone() {
    return new Supervisor(newToken());
  }

  public static String newToken() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
  }

  /** Ends what a dead Ladle's supervisor left running on this host. */
  public static void endOrphans(String token) {
    new ProcessFamily(token, Set.of()).end();
  }

  /** Gets ready for the first command on another thread. */
  @Internal
  public void prepare() {
    chore =
        CompletableFuture.runAsync(
            () -> {
              try {
                startHelpers();
              } catch (IOException | Failure e) {
                // The first command tries again, and reports it.
              }
            },
            Aside::start);
  }

  private OutputPipe startHelpers() throws IOException {
    if (logPipe == null || !logPipe.isOpen()) {
      logPipe = new OutputPipe(setsid());
    }
    if (family == null || watchdog == null) {
      family = new ProcessFamily(token, ProcessTable.pids());
      watchdog = new Watchdog(setsid(), family.marker());
    }
    return logPipe;
  }

  /**
   * Returns the command's exit code. Its output is appended to {@code log}, but for standard output
   * if {@code stdoutFile} is given. Throws a {@link Failure} after ending all processes if the
   * thread is interrupted, or if nothing is printed for {@code silenceLimit} (zero: no limit).
   */
  public int run(
      Invocation invocation,
      byte[] stdin,
      Path log,
      @Nullable Path stdoutFile,
      Duration silenceLimit) {
    return run(invocation, stdin, log, stdoutFile, silenceLimit, () -> {});
  }

  /** Also calls {@code meanwhile} a few times a second, while the command runs. */
  @Internal
  public int run(
      Invocation invocation,
      byte[] stdin,
      Path log,
      @Nullable Path stdoutFile,
      Duration silenceLimit,
      Runnable meanwhile) {
    String program = invocation.argv().get(0);
    try {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      Invocation found = invocation.located().orElse(null);
      if (found == null) {
        try (OutputStream out = new FileOutputStream(log.toFile(), true)) {
          out.write((program + ": command not found\n").getBytes(UTF_8));
        }
        return NOT_FOUND;
      }
      chore.join();
      OutputPipe errors = startHelpers();
      // Only now, since it waits for the sandbox, which is set up meanwhile.
      ProcessBuilder builder = found.toBuilder();
      builder.redirectInput(
          stdin.length > 0 ? Redirect.PIPE : Redirect.from(new File("/dev/null")));
      builder.redirectError(errors.into(log, true)).redirectOutput(builder.redirectError());
      try (OutputPipe output = stdoutFile == null ? null : new OutputPipe(setsid())) {
        if (output != null && stdoutFile != null) {
          builder.redirectOutput(output.into(stdoutFile, false));
        }
        LongSupplier printed =
            () -> {
              errors.check();
              return log.toFile().length()
                  + (stdoutFile == null ? 0 : stdoutFile.toFile().length());
            };
        int status = supervise(program, builder, stdin, silenceLimit, printed, meanwhile);
        if (output != null) {
          output.drain();
        }
        errors.drain();
        return status;
      }
    } catch (IOException e) {
      throw Failure.io("run " + program + " in " + invocation.directory(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      endOwn();
      throw Failure.work("interrupted");
    }
  }

  /** The most memory that the build's processes held together, sampled a few times a second. */
  public long peakMemoryBytes() {
    chore.join();
    return siblings.stream()
        .mapToLong(Supervisor::peakMemoryBytes)
        .reduce(peakMemoryBytes, Math::max);
  }

  /** Ends what the commands left running. Further commands may follow. */
  public void endProcesses() {
    siblings.forEach(Supervisor::endProcesses);
    endOwn();
  }

  private void endOwn() {
    chore.exceptionally(noReasonToLeaveProcesses -> null).join();
    if (family != null && watchdog != null) {
      family.end();
      watchdog.dismiss();
      family = null;
      watchdog = null;
    }
    if (logPipe != null) {
      logPipe.close();
      logPipe = null;
    }
  }

  @Override
  public void close() {
    endProcesses();
  }

  private int supervise(
      String program,
      ProcessBuilder builder,
      byte[] stdin,
      Duration silenceLimit,
      LongSupplier outputSize,
      Runnable meanwhile)
      throws IOException, InterruptedException {
    ProcessFamily running = requireNonNull(family);
    Watchdog guard = requireNonNull(watchdog);
    builder.command().add(0, setsid());
    builder.environment().put(ProcessFamily.VARIABLE, token);
    Process process = builder.start();
    running.addSession(process.pid());
    guard.watch(running.sessions());
    if (stdin.length > 0) {
      feed(process, stdin);
    }
    try {
      long printed = -1;
      long printedAt = 0;
      boolean polite = false;
      for (long poll = SHORTEST_POLL_NANOS; !process.waitFor(poll, TimeUnit.NANOSECONDS); ) {
        meanwhile.run();
        long now = System.nanoTime();
        long size = outputSize.getAsLong();
        if (size != printed) {
          printed = size;
          printedAt = now;
        } else if (!silenceLimit.isZero() && now - printedAt > silenceLimit.toNanos()) {
          endOwn();
          throw Failure.work(
                  program
                      + " printed nothing for "
                      + Units.duration(silenceLimit.toMillis())
                      + " and was ended")
              .withFix("if it needs longer, raise --silence-limit");
        }
        polite = polite || ProcessTable.passOnNiceness(process.pid());
        takeStock(running, guard);
        // On a node with thousands of processes, looking at them must not become the load.
        poll = Math.max(SHORTEST_POLL_NANOS, 100 * (System.nanoTime() - now));
      }
    } catch (InterruptedException e) {
      // It may be too young to have its own session.
      takeStock(running, guard);
      process.toHandle().destroy();
      throw e;
    }
    chore = CompletableFuture.runAsync(() -> takeStock(running, guard), Aside::start);
    return process.exitValue();
  }

  private void takeStock(ProcessFamily running, Watchdog guard) {
    long memory = 0;
    for (ProcessTable.Entry member : running.members()) {
      memory += ProcessTable.residentBytes(member.pid());
    }
    peakMemoryBytes = Math.max(peakMemoryBytes, memory);
    guard.watch(running.sessions());
  }

  private static String setsid() {
    return Processes.which("setsid", Map.of("PATH", SYSTEM_PATH))
        .orElseThrow(() -> Failure.work("setsid is missing").withFix("install util-linux"))
        .toString();
  }

  private static void feed(Process process, byte[] input) {
    Aside.start(
        () -> {
          try (OutputStream stdin = process.getOutputStream()) {
            stdin.write(input);
          } catch (IOException unread) {
            // A command may end without reading all its input.
          }
        });
  }
}
