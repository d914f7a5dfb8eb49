package ladle.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Units;
import org.jspecify.annotations.Nullable;

/** Gets a URL of any scheme, and tries again while the fault is one that may pass. */
final class Transfers {
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(60);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

  private final FetchPolicy policy;
  private final Proxies proxies;
  private final Events events;
  private @Nullable HttpTransfer http;

  Transfers(FetchPolicy policy, Proxies proxies, Events events) {
    this.policy = policy;
    this.proxies = proxies;
    this.events = events;
  }

  void get(String url, Partial file) throws Unavailable {
    long furthest = file.size();
    int retries = 0;
    while (true) {
      try {
        getOnce(url, file);
        return;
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
        events.notice(Urls.mask(url) + ": " + Urls.mask(fault.reason()) + "; trying again");
        Partial.pause(asked.compareTo(backOff) > 0 ? asked : backOff);
      }
    }
  }

  private void getOnce(String url, Partial file) throws Unavailable {
    switch (Urls.scheme(url)) {
      case "file" -> copy(Urls.localPath(url), file);
      case "http", "https" -> http().get(url, file);
      case "ftp" -> new FtpTransfer(proxies, policy.timeout()).get(url, file);
      default -> throw new Unavailable("Ladle reads only http, https, ftp and file URLs");
    }
  }

  private static void copy(Path from, Partial file) throws Unavailable {
    if (!Files.isRegularFile(from)) {
      throw new Unavailable("no such file");
    }
    try (InputStream in = Files.newInputStream(from)) {
      file.discard();
      file.append(in, Files.size(from));
    } catch (IOException e) {
      throw new Unavailable(Failure.reason(e));
    }
  }

  private synchronized HttpTransfer http() {
    if (http == null) {
      http = new HttpTransfer(proxies, policy.timeout());
    }
    return http;
  }
}
