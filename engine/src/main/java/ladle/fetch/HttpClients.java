package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import ladle.model.Failure;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import org.jspecify.annotations.Nullable;

/** Makes HTTP clients that obey the proxy variables and SSL_CERT_FILE. */
public final class HttpClients {
  private static final String PROXY_LOGIN = "Proxy-Authorization";

  private HttpClients() {}

  /** A wrong variable is a {@link Failure}, thrown here or by a call. */
  public static OkHttpClient of(Map<String, String> environment) {
    Proxies proxies = new Proxies(environment);
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder()
            .proxySelector(new Selector(proxies))
            .proxyAuthenticator((route, challenge) -> withLogin(challenge.request(), proxies));
    String certificates = environment.getOrDefault("SSL_CERT_FILE", "");
    if (!certificates.isEmpty()) {
      trust(Path.of(certificates), builder);
    }
    return builder.build();
  }

  private static @Nullable Request withLogin(Request request, Proxies proxies) {
    HttpUrl url = request.url();
    return proxies
        .route(url.scheme(), url.host(), url.port())
        .filter(route -> !route.user().isEmpty() && request.header(PROXY_LOGIN) == null)
        .map(route -> Credentials.basic(route.user(), route.password(), UTF_8))
        .map(login -> request.newBuilder().header(PROXY_LOGIN, login).build())
        .orElse(null);
  }

  private static void trust(Path pemFile, OkHttpClient.Builder builder) {
    try (InputStream in = Files.newInputStream(pemFile)) {
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
        store.setCertificateEntry(Integer.toString(store.size()), each);
      }
      TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
      factory.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, factory.getTrustManagers(), null);
      builder.sslSocketFactory(
          context.getSocketFactory(), (X509TrustManager) factory.getTrustManagers()[0]);
    } catch (IOException | GeneralSecurityException e) {
      throw Failure.request("SSL_CERT_FILE names no readable certificates: " + e.getMessage());
    }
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
