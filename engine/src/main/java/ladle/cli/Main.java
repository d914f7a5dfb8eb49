package ladle.cli;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Receipt;
import ladle.model.Release;
import ladle.model.Sha256;

/** The program's entry: runs one command, and turns whatever goes wrong into a message. */
public final class Main {
  /** Dependency chains are walked recursively, and may be thousands long. */
  private static final long STACK_BYTES = 256L << 20;

  private static final Duration TIME_TO_WIND_UP = Duration.ofMinutes(5);

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    AtomicInteger exitCode = new AtomicInteger(1);
    Thread work =
        new Thread(
            null,
            () -> exitCode.set(run(List.of(args), Caller.ofThisProcess())),
            "ladle",
            STACK_BYTES);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> windUp(work)));
    work.start();
    new Thread(() -> prepareAhead(List.of(args))).start();
    work.join();
    System.exit(exitCode.get());
  }

  /** Does on a second core what most commands will need: a JVM is slow at first reflection. */
  private static void prepareAhead(List<String> arguments) {
    for (Field field : PlanCommand.class.getDeclaredFields()) {
      field.getAnnotations();
    }
    // A search reads no records, and has its own use for the core.
    if (arguments.indexOf("search") != 0) {
      Json.prepare(Receipt.class);
      Release.fingerprint();
      Sha256.newDigest();
    }
  }

  /** On SIGINT, SIGTERM or SIGHUP, lets the command end its builds, roll back and report. */
  private static void windUp(Thread work) {
    work.interrupt();
    try {
      work.join(TIME_TO_WIND_UP.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Runs a command line and returns its exit code. */
  public static int run(List<String> arguments, Caller caller) {
    try (Console console = new Console(caller, arguments.contains("--json"))) {
      try {
        return new Dispatcher(caller, console).run(arguments);
      } catch (Failure failure) {
        return console.fail(failure);
      } catch (UncheckedIOException e) {
        return console.fail(Failure.work(Failure.reason(requireNonNull(e.getCause()))));
      } catch (InvalidPathException e) {
        return console.fail(Failure.request("not a usable path: " + e.getMessage()));
      } catch (RuntimeException | StackOverflowError | OutOfMemoryError bug) {
        if (caller.environment().containsKey("LADLE_TRACE")) {
          bug.printStackTrace(caller.err());
        }
        return console.fail(
            Failure.work("Ladle itself failed: " + bug)
                .withFix(
                    "please report this, with what the same command prints under LADLE_TRACE=1"));
      }
    }
  }
}
