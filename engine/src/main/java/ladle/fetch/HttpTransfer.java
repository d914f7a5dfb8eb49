package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.InvalidAlgorithmParameterException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
import org.apache.commons.lang3.exception.ExceptionUtils;

/** One attempt at an http or https URL, going on where the file ends. */
final class HttpTransfer {
  private static final int MOST_REDIRECTS = 20;
  private static final Set<Integer> PASSING_FAULTS = Set.of(408, 429, 500, 502, 503, 504);
  private static final Pattern OFFERED_NAME =
      Pattern.compile("(?i)filename(?:\\*=[\\w-]+'[\\w-]*'|=\"?)([^\";]+)");

  private final Proxies proxies;
  private final OkHttpClient client;

  /** Behind a firewall that drops packets, a server that never answered is not waited for again. */
  private final Map<String, String> barred = new ConcurrentHashMap<>();

  private final Set<String> answered = ConcurrentHashMap.newKeySet();
  private final Set<HttpUrl> waitedFor = ConcurrentHashMap.newKeySet();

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

  /** Returns the address that the redirects led to. An ftp URL is asked of its HTTP proxy. */
  String get(String typedUrl, Partial file) throws Unavailable {
    boolean ftp = Urls.scheme(typedUrl).equals("ftp");
    HttpUrl url = parse(ftp ? asHttp(typedUrl) : typedUrl);
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      try (Response response = send(url, ftp && redirects == 0, file.size())) {
        // The last address is often an object store's key, and only an earlier one a name.
        file.noteAddress(url.toString());
        String location = response.header("Location");
        if (!response.isRedirect() || location == null) {
          receive(response, file);
          Matcher offered =
              OFFERED_NAME.matcher(Objects.toString(response.header("Content-Disposition"), ""));
          if (offered.find()) {
            file.noteName(Urls.decode(offered.group(1)));
          }
          return url.toString();
        }
        url = resolve(url, location);
      }
    }
    throw new Unavailable("more than " + MOST_REDIRECTS + " redirects");
  }

  /** OkHttp parses no other schemes. */
  private static String asHttp(String ftpUrl) {
    return "http"
        + ftpUrl.substring("ftp".length()).replaceFirst("^(://[^/]*)(?<!:\\d{1,5})/", "$1:21/");
  }

  private static HttpUrl parse(String typed) throws Unavailable {
    String hint = typed.contains("@") ? "; in a login, write / as %2F, ? as %3F and # as %23" : "";
    return Optional.ofNullable(HttpUrl.parse(typed))
        .orElseThrow(() -> new Unavailable("not a valid http or https URL" + hint));
  }

  /** The login follows a link only within the same server, or from its http to its https. */
  private static HttpUrl resolve(HttpUrl from, String link) throws Unavailable {
    HttpUrl to = from.resolve(link);
    if (to == null) {
      throw new Unavailable("it redirects to " + link + " which is no http or https URL");
    }
    boolean sameServer =
        server(to).equals(server(from))
            || (from.port() == 80 && server(to).equals("https://" + from.host() + ":443"));
    return to.username().isEmpty() && sameServer
        ? to.newBuilder().username(from.username()).password(from.password()).build()
        : to;
  }

  private static String server(HttpUrl url) {
    return url.scheme() + "://" + url.host() + ":" + url.port();
  }

  private Response send(HttpUrl url, boolean ftp, long from) throws Unavailable {
    String earlier = barred.get(server(url));
    if (earlier != null && !answered.contains(server(url))) {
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
    Optional<Proxies.Route> route =
        proxies.route(ftp ? "ftp" : url.scheme(), url.host(), url.port());
    try {
      Response response = call(request.build(), ftp, route);
      answered.add(server(url));
      return response;
    } catch (SocketTimeoutException | UnknownHostException e) {
      throw silence(url, e, Proxies.cannotConnect(e, route));
    } catch (SSLHandshakeException | SSLPeerUnverifiedException e) {
      if (e.getCause() instanceof EOFException || e.getCause() instanceof SocketException) {
        throw Unavailable.forNow(Proxies.cannotConnect(e, route), Duration.ZERO);
      }
      throw untrusted(Failure.reason(e).lines().findFirst().orElse(""));
    } catch (ConnectException | NoRouteToHostException e) {
      throw new Unavailable(Proxies.cannotConnect(e, route));
    } catch (IOException e) {
      if (ExceptionUtils.indexOfType(e, InvalidAlgorithmParameterException.class) >= 0) {
        throw untrusted("this Java trusts none");
      }
      String reason = Proxies.cannotConnect(e, route);
      // A proxy that refuses a tunnel, or a missing route, will be the same in a second.
      throw reason.matches(".*(CONNECT|authenticate|unreachable).*")
          ? new Unavailable(reason)
          : Unavailable.forNow(reason, Duration.ZERO);
    }
  }

  private static Unavailable untrusted(String reason) {
    return new Unavailable(
        "no secure connection (SSL_CERT_FILE or SSL_CERT_DIR names the authorities to trust): "
            + reason);
  }

  /** As in Python's urllib, a tunnel is asked for in plain text, also of an https:// proxy. */
  private Response call(Request request, boolean ftp, Optional<Proxies.Route> route)
      throws IOException {
    Proxies.Route proxy = route.orElse(null);
    if (proxy == null || request.isHttps() || !(ftp || proxy.secure())) {
      return client.newCall(request).execute();
    }
    String target = request.url().newBuilder().fragment(null).toString();
    return ProxyRequest.send(
        proxy, ftp ? target.replaceFirst("^http", "ftp") : target, request, client);
  }

  private Unavailable silence(HttpUrl url, IOException fault, String reason) {
    if (answered.contains(server(url))) {
      return Unavailable.forNow(reason, Duration.ZERO);
    }
    // One that took the connection may only be slow, as a mirror is that first fetches the file.
    boolean connected =
        fault instanceof SocketTimeoutException
            && !"connect timed out".equalsIgnoreCase(fault.getMessage());
    if (connected && waitedFor.add(url)) {
      return new Unavailable(reason, Unavailable.Kind.FIRST_SILENCE);
    }
    barred.put(server(url), reason);
    return new Unavailable(reason);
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
      // Object stores answer 403 for a file that they lack.
      throw Set.of(403, 404, 410).contains(code)
          ? Unavailable.absent(status)
          : new Unavailable(status);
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
