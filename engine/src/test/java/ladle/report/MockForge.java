package ladle.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Json;

/** What the mock GitHub and GitLab share: a loopback server, paged lists and scripted errors. */
abstract class MockForge implements AutoCloseable {
  static final String TOKEN = "t0ken-of-the-tester";
  static final String COMMIT = "c0ffee".repeat(6) + "c0ff";
  static final String BASE = "ba5e".repeat(10);
  static final String TIP = "71b0".repeat(10);

  record Comment(int id, String author, String body) {}

  record Request(String method, String path, String query, String authorization, JsonObject body) {
    boolean is(String wanted, String pathPattern) {
      return method.equals(wanted) && path.matches(pathPattern);
    }

    /** The number that ends the path. */
    int id() {
      return Integer.parseInt(path.substring(path.lastIndexOf('/') + 1));
    }
  }

  record Answer(int code, Object body, Map<String, String> headers) {
    static Answer of(int code, Object body) {
      return new Answer(code, body, Map.of());
    }

    static Answer error(int code, String message) {
      return of(code, Map.of("message", message));
    }

    Answer with(String header, String value) {
      Map<String, String> all = new HashMap<>(headers);
      all.put(header, value);
      return new Answer(code, body, all);
    }
  }

  private record Scripted(String method, String pathPattern, Answer answer) {}

  final List<Comment> comments = new CopyOnWriteArrayList<>();

  /** The texts of gists or snippets, by their numbers. */
  final Map<Integer, String> uploads = new ConcurrentHashMap<>();

  final List<Request> requests = new CopyOnWriteArrayList<>();

  /** The pull request's files: whether each was deleted, by its path. */
  final Map<String, Boolean> changed = new TreeMap<>();

  /** The trees of commits. With one for TIP, the target branch has moved on from BASE. */
  final Map<String, byte[]> archives = new ConcurrentHashMap<>();

  /** How many changed files it does not list. */
  volatile int unlisted;

  volatile List<String> scopes;

  private final List<Scripted> scripted = new CopyOnWriteArrayList<>();
  private final AtomicInteger ids = new AtomicInteger(1000);
  private final HttpServer server;

  MockForge(List<String> scopes) throws IOException {
    this.scopes = scopes;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  /** The address of the pull request. */
  abstract String address();

  abstract Answer answer(Request request);

  String tip() {
    return archives.containsKey(TIP) ? TIP : BASE;
  }

  String site() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Gives this answer to the next such request, in place of the usual one. */
  void once(String method, String pathPattern, Answer answer) {
    scripted.add(new Scripted(method, pathPattern, answer));
  }

  Comment add(String author, String body) {
    Comment comment = new Comment(ids.incrementAndGet(), author, body);
    comments.add(comment);
    return comment;
  }

  Optional<Comment> edit(int id, String body) {
    comments.replaceAll(old -> old.id() == id ? new Comment(id, old.author(), body) : old);
    return comments.stream().filter(comment -> comment.id() == id).findFirst();
  }

  int upload(String text) {
    int id = ids.incrementAndGet();
    uploads.put(id, text);
    return id;
  }

  /** One page of a list, with the Link header that both forges send. */
  Answer page(Request request, List<?> items) {
    int size = Math.min(100, parameter(request, "per_page", 20));
    int page = parameter(request, "page", 1);
    Answer answer = Answer.of(200, items.stream().skip((page - 1L) * size).limit(size).toList());
    String link = "<" + site() + request.path() + "?per_page=" + size + "&page=";
    String next = page * size < items.size() ? ", " + link + (page + 1) + ">; rel=\"next\"" : "";
    return answer.with("Link", link + "1>; rel=\"first\"" + next);
  }

  private static int parameter(Request request, String name, int otherwise) {
    Matcher value = Pattern.compile("(?:^|&)" + name + "=(\\d+)").matcher(request.query());
    return value.find() ? Integer.parseInt(value.group(1)) : otherwise;
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String text = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Request request =
          new Request(
              exchange.getRequestMethod(),
              exchange.getRequestURI().getRawPath(),
              Objects.toString(exchange.getRequestURI().getRawQuery(), ""),
              Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), ""),
              text.isEmpty() ? new JsonObject() : JsonParser.parseString(text).getAsJsonObject());
      requests.add(request);
      Optional<Scripted> script =
          scripted.stream().filter(it -> request.is(it.method(), it.pathPattern())).findFirst();
      script.ifPresent(scripted::remove);
      Answer answer = script.map(Scripted::answer).orElseGet(() -> answer(request));
      byte[] body =
          answer.body() instanceof byte[] raw ? raw : Json.write(answer.body()).getBytes(UTF_8);
      answer.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(answer.code(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
