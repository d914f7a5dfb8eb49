package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.util.Objects;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import okhttp3.Headers;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.BufferedSource;
import okio.Okio;

/** The two requests that OkHttp cannot make of a proxy: for an ftp URL, and over TLS. */
final class ProxyRequest {
  private static final int LONGEST_LINE = 1 << 16;

  private ProxyRequest() {}

  /** Asks for {@code target} with the request's headers, in HTTP/1.0, which has no chunks. */
  static Response send(Proxies.Route proxy, String target, Request request, OkHttpClient client)
      throws IOException {
    Headers.Builder headers = request.headers().newBuilder().add("Host", target.split("/", -1)[2]);
    proxy.login().ifPresent(login -> headers.add(HttpClients.PROXY_LOGIN, login));
    StringBuilder text = new StringBuilder("GET " + target + " HTTP/1.0\r\n");
    headers.build().forEach(it -> text.append(it.getFirst() + ": " + it.getSecond() + "\r\n"));
    Socket plain = new Socket();
    try {
      plain.connect(
          new InetSocketAddress(proxy.host(), proxy.port()), client.connectTimeoutMillis());
      plain.setSoTimeout(client.readTimeoutMillis());
      Socket socket = proxy.secure() ? secured(plain, proxy, client) : plain;
      socket.getOutputStream().write((text + "\r\n").getBytes(UTF_8));
      return read(Okio.buffer(Okio.source(socket.getInputStream())), request);
    } catch (IOException e) {
      plain.close();
      throw e;
    }
  }

  private static Socket secured(Socket plain, Proxies.Route proxy, OkHttpClient client)
      throws IOException {
    SSLSocket socket =
        (SSLSocket) client.sslSocketFactory().createSocket(plain, proxy.host(), proxy.port(), true);
    SSLParameters parameters = socket.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    socket.setSSLParameters(parameters);
    return socket;
  }

  private static Response read(BufferedSource in, Request request) throws IOException {
    String status = in.readUtf8LineStrict(LONGEST_LINE);
    if (!status.matches("HTTP/1\\.\\d \\d{3}( .*)?")) {
      throw new ProtocolException("its answer is not HTTP");
    }
    Headers.Builder headers = new Headers.Builder();
    while (true) {
      String line = in.readUtf8LineStrict(LONGEST_LINE);
      if (line.isEmpty()) {
        break;
      }
      if (line.matches("[\\w-]+:.*")) {
        headers.addUnsafeNonAscii(line.split(":", 2)[0], line.split(":", 2)[1]);
      }
    }
    String length = Objects.toString(headers.get("Content-Length"), "");
    return new Response.Builder()
        .request(request)
        .protocol(Protocol.HTTP_1_0)
        .code(Integer.parseInt(status.split(" ", -1)[1]))
        .message(status.replaceFirst("\\S+ \\d+ ?", ""))
        .headers(headers.build())
        .body(
            ResponseBody.create(
                in, null, length.matches("\\d{1,18}") ? Long.parseLong(length) : -1))
        .build();
  }
}
