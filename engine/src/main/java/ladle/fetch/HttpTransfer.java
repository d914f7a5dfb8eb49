package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import ladle.model.Failure;
import ladle.model.Release;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** One attempt at an http or https URL, going on where the file ends. */
final class HttpTransfer {
  private static final int MOST_REDIRECTS = 20;
  private static final Set<Integer> PASSING_FAULTS = Set.of(408, 429, 500, 502, 503, 504);

  private final Proxies proxies;
  private final OkHttpClient client;

  /** Behind a firewall that drops packets, each host or name is waited for only once. */
  private final Map<String, String> silentHosts = new ConcurrentHashMap<>();

  HttpTransfer(Map<String, String> environment, Duration timeout) {
    this.proxies = new Proxies(environment);
    this.client =
        HttpClients.of(environment)
            .newBuilder()
            .connectTimeout(timeout.dividedBy(6))
            .readTimeout(timeout)
            .followRedirects(false)
            .protocols(List.of(Protocol.HTTP_1_1))
            .build();
  }

  static String resolve(String base, String link) throws Unavailable {
    return resolve(parse(base), link).toString();
  }

  void get(String typedUrl, Partial file) throws Unavailable {
    HttpUrl url = parse(typedUrl);
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      try (Response response = send(url, file.size())) {
        String location = response.header("Location");
        if (!response.isRedirect() || location == null) {
          receive(response, file);
          return;
        }
        url = resolve(url, location);
      }
    }
    throw new Unavailable("more than " + MOST_REDIRECTS + " redirects");
  }

  private static HttpUrl parse(String typed) throws Unavailable {
    return Optional.ofNullable(HttpUrl.parse(typed))
        .orElseThrow(() -> new Unavailable("not a valid http or https URL"));
  }

  /** The login follows a link only within the same server. */
  private static HttpUrl resolve(HttpUrl from, String link) throws Unavailable {
    HttpUrl to = from.resolve(link);
    if (to == null) {
      throw new Unavailable("it redirects to " + link + " which is no http or https URL");
    }
    return to.username().isEmpty() && server(to).equals(server(from))
        ? to.newBuilder().username(from.username()).password(from.password()).build()
        : to;
  }

  private static String server(HttpUrl url) {
    return url.scheme() + "://" + url.host() + ":" + url.port();
  }

  private Response send(HttpUrl url, long from) throws Unavailable {
    String earlier = silentHosts.get(server(url));
    if (earlier != null) {
      throw new Unavailable(earlier);
    }
    Request.Builder request =
        new Request.Builder()
            .url(url.newBuilder().username("").password("").build())
            .header("User-Agent", "Ladle/" + Release.version())
            .header("Accept", "*/*")
            // Naming an encoding stops OkHttp from decompressing a published .tar.gz.
            .header("Accept-Encoding", "identity");
    if (from > 0) {
      request.header("Range", "bytes=" + from + "-");
    }
    if (!url.username().isEmpty()) {
      request.header("Authorization", Credentials.basic(url.username(), url.password(), UTF_8));
    }
    Optional<Proxies.Route> route = proxies.route(url.scheme(), url.host(), url.port());
    try {
      return client.newCall(request.build()).execute();
    } catch (SocketTimeoutException | UnknownHostException e) {
      String reason = Proxies.cannotConnect(e, route);
      silentHosts.put(server(url), reason);
      throw new Unavailable(reason);
    } catch (SSLHandshakeException | SSLPeerUnverifiedException e) {
      throw new Unavailable(
          "no secure connection (SSL_CERT_FILE names the authorities to trust): "
              + Failure.reason(e).lines().findFirst().orElse(""));
    } catch (ConnectException | NoRouteToHostException e) {
      throw new Unavailable(Proxies.cannotConnect(e, route));
    } catch (IOException e) {
      String reason = Proxies.cannotConnect(e, route);
      // A proxy that refuses a tunnel, or a missing route, will be the same in a second.
      throw reason.matches(".*(CONNECT|authenticate|unreachable).*")
          ? new Unavailable(reason)
          : Unavailable.forNow(reason, Duration.ZERO);
    }
  }

  private static void receive(Response response, Partial file) throws Unavailable {
    int code = response.code();
    String status = ("HTTP " + code + " " + response.message()).strip();
    boolean continues =
        code == 206
            && Objects.toString(response.header("Content-Range"), "")
                .startsWith("bytes " + file.size() + "-");
    if ((code == 416 || code == 206) && !continues) {
      file.discard();
      throw Unavailable.forNow("it cannot resume the download", Duration.ZERO);
    }
    if (PASSING_FAULTS.contains(code) || (code == 403 && response.header("Retry-After") != null)) {
      throw Unavailable.forNow(status, retryAfter(response));
    }
    if (code != 200 && !continues) {
      throw new Unavailable(status);
    }
    if (!continues) {
      file.discard();
    }
    long length = response.body().contentLength();
    if (length < 0 && response.header("Transfer-Encoding") == null) {
      file.noteUnmarkedEnd();
    }
    file.append(response.body().byteStream(), length < 0 ? -1 : file.size() + length);
  }

  private static Duration retryAfter(Response response) {
    String seconds = Objects.toString(response.header("Retry-After"), "");
    if (seconds.matches("[0-9]{1,12}")) {
      return Duration.ofSeconds(Long.parseLong(seconds));
    }
    Instant when = response.headers().getInstant("Retry-After");
    return when == null ? Duration.ZERO : Duration.between(Instant.now(), when);
  }
}
