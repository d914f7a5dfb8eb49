package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.fetch.Server.answering;
import static ladle.fetch.Server.dropping;
import static ladle.fetch.Server.inTurn;
import static ladle.fetch.Server.sending;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import ladle.model.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpDownloadTest extends Fetching {
  @Test
  void aFileIsDownloadedOnceByAnHonestClient() throws IOException {
    Server upstream = server(sending(FILE));
    fetch(upstream.url("/" + NAME)).succeeds().says("from upstream");
    fetch(upstream.url("/" + NAME)).succeeds();
    assertThat(cached()).hasBinaryContent(FILE);
    assertThat(upstream.header("Accept")).containsExactly("*/*");
    assertThat(upstream.header("User-Agent").get(0)).startsWith("Ladle/");
  }

  @Test
  void aWebPageFromAMirrorIsNamedAndNeverCached() throws IOException {
    Server portal = server(sending("\n<!DOCTYPE html><html>Log in</html>".getBytes(UTF_8)));
    Server upstream = server(inTurn(answering(404), sending(FILE)));
    String url = upstream.url("/" + NAME);
    fetch(url, "--mirror", portal.url("/m"))
        .fails()
        .says(
            "mirror " + portal.url("/m/" + NAME) + ": it sent a web page",
            "upstream " + url + ": HTTP 404",
            "Debian: skipped");
    assertThat(cacheContent()).isEmpty();
    fetch(url, "--mirror", portal.url("/m")).succeeds();
    assertThat(cacheContent()).containsExactly(cached());
  }

  @Test
  void wrongBytesShowBothChecksums() throws IOException {
    fetch(server(sending(new byte[7])).url("/" + NAME))
        .fails()
        .says("wrong checksum: expected " + Sha256.of(FILE) + ", got " + Sha256.of(new byte[7]));
    assertThat(cacheContent()).isEmpty();
  }

  @Test
  void aDroppedConnectionIsResumedForAsLongAsItAdvances() throws IOException {
    Server flaky = server(dropping(FILE, 40_000));
    fetch(flaky.url("/" + NAME), "--download-retries=1").succeeds();
    assertThat(flaky.header("Range")).containsExactly("null", "bytes=40000-", "bytes=80000-");
  }

  @Test
  void aCutDownloadIsCalledIncompleteAndTheNextRunGoesOn() throws IOException {
    Server flaky = server(dropping(FILE, 60_000));
    fetch(flaky.url("/" + NAME), "--download-retries=0")
        .fails()
        .says("incomplete", "60.0 kB of 100.0 kB")
        .doesNotSay("wrong checksum");
    assertThat(cached()).doesNotExist();
    fetch(flaky.url("/" + NAME), "--download-retries=0").succeeds();
    assertThat(cacheContent()).containsExactly(cached());
  }

  @Test
  void aServerThatIgnoresRangeStartsAgain() throws IOException {
    fetch(server(inTurn(dropping(FILE, 10), sending(FILE))).url("/" + NAME)).succeeds();
    assertThat(cached()).hasBinaryContent(FILE);
  }

  @Test
  void aWrongStartFromAMirrorDoesNotSpoilUpstream() throws IOException {
    Server wrong = server(dropping(new byte[FILE.length], 500));
    Server upstream = server(dropping(FILE, FILE.length));
    fetch(upstream.url("/" + NAME), "--mirror", wrong.url(""), "--download-retries=0").succeeds();
    assertThat(upstream.header("Range")).containsExactly("bytes=500-", "null");
  }

  @ParameterizedTest
  @ValueSource(ints = {429, 503})
  void aBusyServerIsAskedAgainWhenItSays(int status) throws IOException {
    List<Long> times = new CopyOnWriteArrayList<>();
    Server busy =
        server(
            exchange -> {
              times.add(System.nanoTime());
              (times.size() == 1 ? answering(status, "Retry-After", "1") : sending(FILE))
                  .handle(exchange);
            });
    fetch(busy.url("/" + NAME)).succeeds();
    assertThat(times.get(1) - times.get(0)).isGreaterThanOrEqualTo(1_000_000_000L);
  }

  @Test
  void aWaitOfAnHourIsNotWaited() throws IOException {
    fetch(server(answering(429, "Retry-After", "3600")).url("/" + NAME))
        .fails()
        .says("HTTP 429", "a wait of 1 h");
  }

  @Test
  void aTarGzServedWithAContentEncodingStaysCompressed() throws IOException {
    ByteArrayOutputStream published = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(published)) {
      out.write(FILE);
    }
    Server upstream =
        server(
            exchange -> {
              exchange.getResponseHeaders().add("Content-Encoding", "gzip");
              sending(published.toByteArray()).handle(exchange);
            });
    recipe(
        "toy",
        "source '"
            + upstream.url("/" + NAME)
            + "', sha256: '"
            + Sha256.of(published.toByteArray())
            + "'");
    site.ladle("fetch", "toy").succeeds();
    assertThat(cacheContent())
        .singleElement()
        .satisfies(file -> assertThat(file).hasBinaryContent(published.toByteArray()));
  }

  @Test
  void aLoginFollowsARedirectOnlyWithinItsServer() throws IOException {
    Server elsewhere = server(sending(FILE));
    Server first =
        server(
            inTurn(
                answering(302, "Location", "/moved"),
                answering(307, "Location", elsewhere.url("/x"))));
    fetch("http://me:s3cret@" + first.address() + "/" + NAME).succeeds();
    assertThat(first.header("Authorization"))
        .containsExactly("Basic bWU6czNjcmV0", "Basic bWU6czNjcmV0");
    assertThat(elsewhere.header("Authorization")).containsExactly("null");
  }

  @Test
  void credentialsAreMaskedInErrorsAndJson() throws IOException {
    Server denying = server(answering(401));
    fetch(
            "http://me:s3cret@" + denying.address() + "/" + NAME,
            "--mirror",
            denying.url("/m?token=s3cret"),
            "--json")
        .fails()
        .says("http://***@" + denying.address(), "token=***", "HTTP 401")
        .doesNotSay("s3cret");
    assertThat(denying.requests.get(0).target()).isEqualTo("/m/" + NAME + "?token=s3cret");
  }

  @Test
  void endlessRedirectsAreRefused() throws IOException {
    Server circle = server(answering(302, "Location", "/again"));
    fetch(circle.url("/" + NAME)).fails().says("more than 20 redirects");
    assertThat(circle.requests).hasSize(21);
  }

  @Test
  void aRedirectToALocalFileIsRefused() throws IOException {
    Path local = Files.write(site.root().resolve(NAME), FILE);
    fetch(server(answering(302, "Location", local.toUri().toString())).url("/" + NAME))
        .fails()
        .says("no http or https URL");
  }

  @Test
  void aSilentMirrorIsGivenUp() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      fetch(
              "file:///nowhere/" + NAME,
              "--mirror=http://127.0.0.1:" + silent.getLocalPort(),
              "--download-timeout=1")
          .fails()
          .says("timed out", "no such file")
          .doesNotSay("trying again");
    }
  }

  @Test
  void oneSlowAnswerIsAskedForAgain() throws IOException {
    Server slow = server(inTurn(Server.silent(), sending(FILE)));
    fetch(slow.url("/" + NAME), "--download-timeout=1").succeeds().says("timed out");
  }

  @Test
  void aServerThatHasAnsweredIsNotBarred() throws IOException {
    Server slow =
        server(
            inTurn(
                answering(302, "Location", "/x"), Server.silent(), Server.silent(), sending(FILE)));
    fetch(slow.url("/" + NAME), "--download-timeout=1").succeeds();
  }

  @Test
  void theProxyIsUsedWithItsLoginUnlessNoProxySaysOtherwise() throws IOException {
    Server upstream = server(answering(404));
    Server proxy = server(inTurn(answering(407, "Proxy-Authenticate", "Basic"), sending(FILE)));
    site.with("http_proxy", "http://me:s3cret@" + proxy.address())
        .with("NO_PROXY", ".example.org, 127.0.0.0/8");
    fetch(upstream.url("/" + NAME)).fails();
    assertThat(proxy.requests).isEmpty();
    site.with("NO_PROXY", ".example.org");
    fetch(upstream.url("/" + NAME)).succeeds();
    assertThat(proxy.requests.get(1).target()).isEqualTo(upstream.url("/" + NAME));
    assertThat(proxy.header("Proxy-Authorization")).endsWith("Basic bWU6czNjcmV0");
  }

  @Test
  void httpsNeedsATrustedCertificateAndPassesProxies() throws Exception {
    site.shell(
            """
        keytool() { "$JAVA_HOME/bin/keytool" -J-XX:TieredStopAtLevel=1 -keystore keys.p12 -storepass secret "$@"; }
        keytool -genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1
        """)
        .succeeds();
    KeyStore store =
        KeyStore.getInstance(site.root().resolve("keys.p12").toFile(), "secret".toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, "secret".toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    HttpsServer https = HttpsServer.create(Server.ANY_PORT, 0);
    https.setHttpsConfigurator(new HttpsConfigurator(context));
    String pem =
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(store.getCertificate("mykey").getEncoded())
            + "\n-----END CERTIFICATE-----\n";
    try (Server upstream = new Server(https, sending(FILE))) {
      String url = "https://" + upstream.address() + "/" + NAME;
      toyAt(url);
      site.with("LADLE_JAVA_OPTIONS", "-Djavax.net.ssl.trustStore=NONE")
          .process("fetch", "toy")
          .fails()
          .says("no secure connection", "trusts none")
          .doesNotSay("trying again");
      site.write("authorities/README", "no certificate");
      site.with("SSL_CERT_DIR", "/nowhere:" + site.root().resolve("authorities"));
      fetch(url).fails().says("no secure connection");
      site.write("authorities/0a1b2c3d.0", pem);
      fetch(url, "--sources-dir=by-folder").succeeds();
      String withKey = "-----BEGIN PRIVATE KEY-----\nMAA=\n-----END PRIVATE KEY-----\n" + pem;
      site.with("SSL_CERT_DIR", "").with("SSL_CERT_FILE", site.write("ca.pem", withKey).toString());
      fetch(url, "--sources-dir=by-file").succeeds();

      try (Squid squid = new Squid(site)) {
        site.with("https_proxy", "https://" + squid.address());
        fetch(url, "--sources-dir=by-tunnel").succeeds();
      }
      fetch(url).fails().says("through the proxy");

      upstream.requests.clear();
      site.with("http_proxy", "https://me:s3cret@" + upstream.address());
      String plain = server(answering(404)).url("/" + NAME);
      fetch(plain).succeeds();
      assertThat(upstream.requests.get(0).target()).isEqualTo(plain);
      assertThat(upstream.header("Proxy-Authorization")).containsExactly("Basic bWU6czNjcmV0");
    }
  }

  @Test
  void registryFilesAreFoundThroughTheSettingsEvenWithUpstreamOff() throws IOException {
    Server channel = server(sending(FILE));
    fetch("conda-forge:linux-64/" + NAME, "--no-upstream", "--conda-channel", channel.url("/cf"))
        .succeeds();
    assertThat(channel.requests.get(0).target()).isEqualTo("/cf/linux-64/" + NAME);

    Files.delete(cached());
    String page =
        "<a href=\"../../f/old-" + NAME + "\">x</a><a href=\"../../f/" + NAME + "#sha256=0\">x</a>";
    Server index = server(inTurn(sending(page.getBytes(UTF_8)), sending(FILE)));
    fetch("pypi:My_Toy/" + NAME, "--no-upstream", "--pypi-index", index.url("/simple")).succeeds();
    assertThat(index.requests)
        .extracting(Server.Request::target)
        .containsExactly("/simple/my-toy/", "/f/" + NAME);
  }

  @Test
  void aPasswordWithASlashIsMaskedAndTheCureIsNamed() {
    fetch("file:///nowhere/" + NAME, "--mirror=http://me:s3c/ret@127.0.0.1/m")
        .fails()
        .says("http://***@127.0.0.1/m", "%2F")
        .doesNotSay("s3c");
  }

  @ParameterizedTest
  @CsvSource({"https,''", "ftp,''", "ftp,421 Too many users"})
  void aServerThatHangsUpAtOnceIsAskedAgain(String scheme, String greeting) throws IOException {
    try (ServerSocket full = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      Callable<Void> turnAway =
          () -> {
            while (true) {
              try (Socket client = full.accept()) {
                String line = greeting.isEmpty() ? "" : greeting + "\r\n";
                client.getOutputStream().write(line.getBytes(UTF_8));
                client.shutdownOutput();
                client.getInputStream().readAllBytes();
              }
            }
          };
      new Thread(new FutureTask<>(turnAway)).start();
      fetch(scheme + "://127.0.0.1:" + full.getLocalPort() + "/" + NAME, "--download-retries=1")
          .fails()
          .says("trying again")
          .doesNotSay("SSL_CERT_FILE");
    }
  }
}
