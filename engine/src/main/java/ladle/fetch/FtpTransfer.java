package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import ladle.model.Failure;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPConnectionClosedException;
import org.apache.commons.net.ftp.FTPHTTPClient;
import org.apache.commons.net.ftp.FTPReply;

/** One attempt at an ftp URL, in passive mode, going on where the file ends. */
final class FtpTransfer {
  private final Proxies proxies;
  private final Duration timeout;

  FtpTransfer(Proxies proxies, Duration timeout) {
    this.proxies = proxies;
    this.timeout = timeout;
  }

  boolean hasHttpProxy(String url) throws Unavailable {
    return routeOf(parse(url)).filter(route -> route.type() == Proxy.Type.HTTP).isPresent();
  }

  private Optional<Proxies.Route> routeOf(URI uri) {
    return proxies.route("ftp", uri.getHost(), portOf(uri));
  }

  private static int portOf(URI uri) {
    return uri.getPort() < 0 ? FTP.DEFAULT_PORT : uri.getPort();
  }

  void get(String url, Partial file) throws Unavailable {
    URI uri = parse(url);
    Optional<Proxies.Route> route = routeOf(uri);
    FTPClient client = route.map(FtpTransfer::through).orElseGet(FTPClient::new);
    client.setConnectTimeout((int) timeout.dividedBy(6).toMillis());
    client.setDefaultTimeout((int) timeout.toMillis());
    client.setDataTimeout(timeout);
    client.setControlEncoding(UTF_8.name());
    try (Closeable connection = client::disconnect) {
      try {
        client.connect(uri.getHost(), portOf(uri));
      } catch (IOException e) {
        // A full server greets with 421, or hangs up.
        boolean busy =
            e instanceof FTPConnectionClosedException
                || (client.isConnected()
                    && ExceptionUtils.indexOfType(e, SocketTimeoutException.class) >= 0);
        String reason = Proxies.cannotConnect(e, route);
        throw busy ? Unavailable.forNow(reason, Duration.ZERO) : new Unavailable(reason);
      }
      String[] login = Objects.toString(uri.getUserInfo(), "anonymous:ladle@").split(":", 2);
      require(client, client.login(login[0], login.length > 1 ? login[1] : ""));
      retrieve(client, uri.getPath().replaceFirst("^/", ""), file);
    } catch (IOException e) {
      throw Unavailable.forNow(Failure.reason(e), Duration.ZERO);
    }
  }

  private static URI parse(String url) throws Unavailable {
    try {
      URI uri = new URI(url.replace(" ", "%20"));
      // A line end would start another FTP command.
      if (uri.getHost() != null && uri.getPort() < 65536 && Urls.decode(url).lines().count() == 1) {
        return uri;
      }
      throw new Unavailable("not a valid ftp URL");
    } catch (URISyntaxException e) {
      throw new Unavailable("not a valid ftp URL: " + e.getReason());
    }
  }

  private static FTPClient through(Proxies.Route route) {
    if (route.type() == Proxy.Type.SOCKS) {
      FTPClient client = new FTPClient();
      client.setProxy(route.proxy());
      return client;
    }
    return route.user().isEmpty()
        ? new FTPHTTPClient(route.host(), route.port())
        : new FTPHTTPClient(route.host(), route.port(), route.user(), route.password());
  }

  private static void retrieve(FTPClient client, String path, Partial file)
      throws IOException, Unavailable {
    client.enterLocalPassiveMode();
    require(client, client.setFileType(FTP.BINARY_FILE_TYPE));
    String size = Objects.toString(client.getSize(path), "").strip();
    long total = size.matches("[0-9]{1,18}") ? Long.parseLong(size) : -1;
    if (file.size() > 0
        && (file.size() >= total || !FTPReply.isPositiveIntermediate(client.rest("0")))) {
      file.discard();
    }
    client.setRestartOffset(file.size());
    try (InputStream in = client.retrieveFileStream(path)) {
      require(client, in != null);
      file.append(in, total);
    }
    if (!client.completePendingCommand()) {
      throw Unavailable.incomplete(file.size(), total);
    }
  }

  private static void require(FTPClient client, boolean succeeded) throws Unavailable {
    if (!succeeded) {
      String reply = "FTP " + client.getReplyString().strip();
      throw FTPReply.isNegativeTransient(client.getReplyCode())
          ? Unavailable.forNow(reply, Duration.ZERO)
          : client.getReplyCode() == FTPReply.FILE_UNAVAILABLE
              ? Unavailable.absent(reply)
              : new Unavailable(reply);
    }
  }
}
