package ladle.fetch;

import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import ladle.model.Failure;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Makes HTTP clients that obey the proxy variables, SSL_CERT_FILE and SSL_CERT_DIR. */
public final class HttpClients {
  static final String PROXY_LOGIN = "Proxy-Authorization";

  private HttpClients() {}

  /** A wrong variable is a {@link Failure}, thrown here or by a call. */
  public static OkHttpClient of(Map<String, String> environment) {
    Proxies proxies = new Proxies(environment);
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .proxySelector(new Selector(proxies))
            .proxyAuthenticator((route, challenge) -> withLogin(challenge.request(), proxies));
    Authorities.trust(environment, builder);
    return builder.build();
  }

  private static @Nullable Request withLogin(Request request, Proxies proxies) {
    HttpUrl url = request.url();
    return proxies
        .route(url.scheme(), url.host(), url.port())
        .filter(route -> request.header(PROXY_LOGIN) == null)
        .flatMap(Proxies.Route::login)
        .map(login -> request.newBuilder().header(PROXY_LOGIN, login).build())
        .orElse(null);
  }

  private static final class Selector extends ProxySelector {
    private final Proxies proxies;

    Selector(Proxies proxies) {
      this.proxies = proxies;
    }

    @Override
    public List<Proxy> select(URI uri) {
      HttpUrl url = HttpUrl.get(uri.toString());
      return List.of(
          proxies
              .route(url.scheme(), url.host(), url.port())
              .map(Proxies.Route::proxy)
              .orElse(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI uri, SocketAddress proxy, IOException cause) {}
  }
}
