package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Events;
import ladle.model.Failure;
import ladle.model.Json;
import ladle.model.Release;
import ladle.model.Units;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Requests to one forge. A refusal of the token or the address is a {@link Failure} of the request;
 * a forge that is down or busy is one of the work.
 */
final class ForgeApi {
  private static final int MOST_ATTEMPTS = 4;
  private static final int MOST_PAGES = 1000;
  private static final long MOST_REPLY_BYTES = 64 << 20;
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
  private static final Duration UNSTATED_WAIT = Duration.ofMinutes(1);
  private static final Pattern NEXT_PAGE = Pattern.compile("<[^>?]*+\\?([^>]*+)>; *rel=\"next\"");

  /** Reads a successful response. */
  interface Receiver<T> {
    T receive(Response response) throws IOException;
  }

  private final OkHttpClient http;
  private final HttpUrl base;
  private final @Nullable String token;
  private final Events events;

  ForgeApi(OkHttpClient http, HttpUrl base, @Nullable String token, Events events) {
    this.http = http;
    this.base = base;
    this.token = token;
    this.events = events;
  }

  Reply get(String path) {
    return call("GET", path, null, ForgeApi::reply);
  }

  boolean exists(String path) {
    return find(path).isPresent();
  }

  Optional<Reply> find(String path) {
    return call(
        "GET",
        path,
        null,
        response -> response.isSuccessful() ? Optional.of(reply(response)) : Optional.empty(),
        404);
  }

  /** A branch's name as one segment of a path. */
  static String segment(String name) {
    return URLEncoder.encode(name, UTF_8);
  }

  Reply send(String method, String path, Map<String, ?> members) {
    return send(method, path, json(members));
  }

  Reply send(String method, String path, @Nullable RequestBody body) {
    return call(method, path, body, ForgeApi::reply);
  }

  /** The items of every page. Only a link's query is followed, so it cannot lead elsewhere. */
  List<Reply> list(String path, int perPage) {
    List<Reply> items = new ArrayList<>();
    String query = "per_page=" + perPage;
    for (int page = 0; page < MOST_PAGES; page++) {
      Reply reply = get(path + "?" + query);
      items.addAll(reply.items());
      Matcher next = NEXT_PAGE.matcher(String.join(",", reply.headers().values("Link")));
      if (!next.find()) {
        return items;
      }
      query = next.group(1);
    }
    throw Failure.work(base.host() + " lists more than " + MOST_PAGES + " pages of " + path);
  }

  static RequestBody json(Map<String, ?> members) {
    return RequestBody.create(
        Json.write(new TreeMap<>(members)), MediaType.get("application/json"));
  }

  /** OkHttp drops the token when a redirect leaves the host, as those to archives do. */
  <T> T call(
      String method,
      String path,
      @Nullable RequestBody body,
      Receiver<T> receiver,
      Integer... alsoFine) {
    Request.Builder request =
        new Request.Builder()
            .url(base + path)
            .method(method, body)
            .header("User-Agent", "ladle/" + Release.version());
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    for (int attempt = 1; ; attempt++) {
      Duration pause;
      try (Response response = http.newCall(request.build()).execute()) {
        if (!response.request().method().equals(method)) {
          throw Failure.request("the address has moved to " + response.request().url().host())
              .withFix("use the address that a browser ends up at");
        }
        if (response.isSuccessful() || List.of(alsoFine).contains(response.code())) {
          return receiver.receive(response);
        }
        pause = pauseAfter(response, attempt);
      } catch (IOException e) {
        throw Failure.work("no answer from " + base.host() + ": " + Failure.reason(e));
      }
      sleep(pause);
    }
  }

  /** How long to wait before trying again; throws if that is of no use. */
  private Duration pauseAfter(Response response, int attempt) throws IOException {
    Reply reply = reply(response);
    String message = reply.find("message").or(() -> reply.find("error")).orElse(response.message());
    Request request = response.request();
    String what =
        base.host()
            + " answered "
            + response.code()
            + " to "
            + request.method()
            + " "
            + request.url().encodedPath()
            + ": "
            + Markdown.printable(
                new Masker(Map.of(), Stream.ofNullable(token).toList()).mask(message));
    Optional<Duration> told = rateLimit(response, message, attempt);
    if (told.isPresent() && attempt < MOST_ATTEMPTS && told.get().compareTo(LONGEST_WAIT) <= 0) {
      events.notice(
          base.host() + " limits the rate; waiting " + Units.duration(told.get().toMillis()));
      return told.get();
    }
    if (told.isPresent()) {
      throw Failure.work(what).withFix("try again in " + Units.duration(told.get().toMillis()));
    }
    // A POST that ended in a server's error may have been carried out all the same.
    if (response.code() >= 500 && attempt == 1 && !request.method().equals("POST")) {
      return Duration.ofSeconds(1);
    }
    throw switch (response.code()) {
      case 401 -> Failure.request(what).withFix("the token is missing, wrong or expired");
      case 403 ->
          Failure.request(what).withFix("give the token, and its user, the right to do this");
      case 404 -> Failure.request(what).withFix("check the address, and that the token may see it");
      default -> Failure.work(what);
    };
  }

  private static Optional<Duration> rateLimit(Response response, String message, int attempt) {
    int code = response.code();
    if (code != 403 && code != 429 && code != 503) {
      return Optional.empty();
    }
    Instant date = response.headers().getInstant("Date");
    // The forge's own clock, since a node's may be off.
    Instant now = date != null ? date : Instant.now();
    Optional<Duration> stated =
        seconds(response, "Retry-After")
            .map(Duration::ofSeconds)
            .or(
                () ->
                    Optional.ofNullable(response.headers().getInstant("Retry-After"))
                        .map(then -> Duration.between(now, then)))
            .or(
                () ->
                    seconds(response, "X-RateLimit-Reset")
                        .filter(reset -> "0".equals(response.header("X-RateLimit-Remaining")))
                        .map(reset -> Duration.ofSeconds(reset - now.getEpochSecond() + 1)));
    boolean limited = code == 429 || message.toLowerCase(Locale.ROOT).contains("rate limit");
    return stated
        .map(wait -> wait.isNegative() ? Duration.ZERO : wait)
        .or(
            () ->
                limited
                    ? Optional.of(UNSTATED_WAIT.multipliedBy(1L << (attempt - 1)))
                    : Optional.empty());
  }

  private static Optional<Long> seconds(Response response, String header) {
    return Optional.ofNullable(response.header(header))
        .filter(text -> text.matches("\\d{1,12}"))
        .map(Long::parseLong);
  }

  private static Reply reply(Response response) throws IOException {
    JsonElement json;
    try {
      json = JsonParser.parseString(response.peekBody(MOST_REPLY_BYTES).string());
    } catch (JsonParseException webPage) {
      json = JsonNull.INSTANCE;
    }
    return new Reply(json, response.headers());
  }

  private void sleep(Duration pause) {
    try {
      Thread.sleep(pause.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.work("interrupted while waiting for " + base.host());
    }
  }
}
