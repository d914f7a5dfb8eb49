package ladle.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** Gets a URL of any scheme, and tries again while the fault is one that may pass. */
final class Transfers {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(60);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final FetchPolicy policy;
  private final Map<String, String> environment;
  private final Events events;
  private @Nullable HttpTransfer http;

  Transfers(FetchPolicy policy, Map<String, String> environment, Events events) {
    this.policy = policy;
    this.environment = environment;
    this.events = events;
  }

  /** Returns the address that redirects led to. */
  String get(String url, Partial file) throws Unavailable {
    file.noteAddress(url);
    long furthest = file.size();
    int retries = 0;
    while (true) {
      try {
        return getOnce(url, file);
      } catch (Unavailable fault) {
        Duration asked = fault.retryAfter().orElseThrow(() -> fault);
        if (asked.compareTo(LONGEST_PAUSE) > 0) {
          throw new Unavailable(
              fault.reason() + ", and it asks for a wait of " + Units.duration(asked.toMillis()));
        }
        // A long download over a bad line may drop many times, as long as it advances.
        retries = file.size() > furthest ? 0 : retries;
        furthest = Math.max(furthest, file.size());
        if (retries == policy.retries()) {
          throw fault;
        }
        Duration backOff = FIRST_PAUSE.multipliedBy(1L << Math.min(retries++, 7));
        String next =
            fault.kind() == Unavailable.Kind.FIRST_SILENCE ? "asking once more" : "trying again";
        events.notice(Urls.mask(url) + ": " + Urls.mask(fault.reason()) + "; " + next);
        Partial.pause(asked.compareTo(backOff) > 0 ? asked : backOff);
      }
    }
  }

  private String getOnce(String url, Partial file) throws Unavailable {
    return switch (Urls.scheme(url)) {
      case "file" -> {
        copy(Urls.localPath(url), file);
        yield url;
      }
      case "http", "https" -> interruptibly(() -> http().get(url, file));
      case "ftp" -> interruptibly(() -> byFtp(url, file));
      default -> throw new Unavailable("Ladle reads only http, https, ftp and file URLs");
    };
  }

  /** Squid speaks FTP itself and refuses a tunnel to it; simpler proxies only make tunnels. */
  private String byFtp(String url, Partial file) throws Unavailable {
    FtpTransfer ftp = new FtpTransfer(new Proxies(environment), policy.timeout());
    try {
      if (ftp.hasHttpProxy(url)) {
        return http().get(url, file);
      }
    } catch (Unavailable fault) {
      if (!fault.reason().matches("HTTP (400|405|501).*")) {
        throw fault;
      }
    }
    ftp.get(url, file);
    return url;
  }

  /** A thread that waits on a socket ignores an interrupt, so another one does the waiting. */
  private static String interruptibly(Callable<String> transfer) throws Unavailable {
    FutureTask<String> task = new FutureTask<>(transfer);
    Thread thread = new Thread(task, "download");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      task.cancel(true);
      Thread.currentThread().interrupt();
      throw Partial.interruption();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Unavailable unavailable) {
        throw unavailable;
      }
      // A wrong proxy variable bars this place, but perhaps not the next.
      if (e.getCause() instanceof Failure wrong && wrong.kind() == Failure.Kind.REQUEST) {
        throw new Unavailable(wrong.what());
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  /** A local file's name, through links and the notes of the cache that it lies in. */
  static String realName(Path file) {
    try {
      Path real = file.toRealPath();
      return CacheNotes.of(real).realName().orElse(String.valueOf(real.getFileName()));
    } catch (IOException gone) {
      return String.valueOf(file.getFileName());
    }
  }

  private static void copy(Path from, Partial file) throws Unavailable {
    if (!Files.isRegularFile(from)) {
      throw Unavailable.absent("no such file");
    }
    file.noteName(realName(from));
    try (InputStream in = Files.newInputStream(from)) {
      file.discard();
      file.append(in, Files.size(from));
    } catch (IOException e) {
      throw new Unavailable(Failure.reason(e));
    }
  }

  private synchronized HttpTransfer http() {
    if (http == null) {
      http = new HttpTransfer(environment, policy.timeout());
    }
    return http;
  }
}
