package ladle.fetch;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A web server on loopback that records its requests. */
final class Server implements AutoCloseable {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  record Request(String target, Headers headers) {}

  final List<Request> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  Server(HttpHandler handler) throws IOException {
    this(HttpServer.create(ANY_PORT, 0), handler);
  }

  Server(HttpServer server, HttpHandler handler) {
    this.server = server;
    server.createContext(
        "/",
        exchange -> {
          requests.add(
              new Request(exchange.getRequestURI().toString(), exchange.getRequestHeaders()));
          try (exchange) {
            handler.handle(exchange);
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  static HttpHandler sending(byte[] body) {
    return exchange -> {
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    };
  }

  static HttpHandler answering(int status, String... headers) {
    return exchange -> {
      for (int i = 0; i < headers.length; i += 2) {
        exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
      }
      exchange.sendResponseHeaders(status, -1);
    };
  }

  /** Says nothing until the server is closed. */
  static HttpHandler silent() {
    return exchange -> {
      while (!Thread.currentThread().isInterrupted()) {
        LockSupport.park();
      }
    };
  }

  /** Honours Range, and drops the connection after {@code most} bytes. */
  static HttpHandler dropping(byte[] body, int most) {
    return exchange -> {
      int from = rangeStart(exchange);
      if (from > 0) {
        exchange
            .getResponseHeaders()
            .add("Content-Range", "bytes %d-%d/%d".formatted(from, body.length - 1, body.length));
      }
      exchange.sendResponseHeaders(from > 0 ? 206 : 200, body.length - from);
      exchange.getResponseBody().write(body, from, Math.min(most, body.length - from));
      exchange.getResponseBody().flush();
    };
  }

  /** Each handler answers one request, and the last all that follow. */
  static HttpHandler inTurn(HttpHandler... handlers) {
    AtomicInteger turn = new AtomicInteger();
    return exchange ->
        handlers[Math.min(turn.getAndIncrement(), handlers.length - 1)].handle(exchange);
  }

  static HttpHandler serving(Path folder) {
    return exchange -> {
      Path file = Path.of(folder + exchange.getRequestURI().getPath());
      (Files.isRegularFile(file) ? sending(Files.readAllBytes(file)) : answering(404))
          .handle(exchange);
    };
  }

  private static int rangeStart(HttpExchange exchange) {
    String range = exchange.getRequestHeaders().getFirst("Range");
    return range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
  }

  String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  String url(String path) {
    return "http://" + address() + path;
  }

  List<String> header(String name) {
    return requests.stream()
        .map(request -> String.valueOf(request.headers().getFirst(name)))
        .toList();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
