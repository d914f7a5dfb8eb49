package ladle.fetch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import ladle.model.Failure;
import okhttp3.OkHttpClient;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Whose certificates are trusted: SSL_CERT_FILE's or else Java's, and those in SSL_CERT_DIR. */
final class Authorities {
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----");

  private Authorities() {}

  static void trust(Map<String, String> environment, OkHttpClient.Builder builder) {
    String file = environment.getOrDefault("SSL_CERT_FILE", "");
    String folders = environment.getOrDefault("SSL_CERT_DIR", "");
    if (file.isEmpty() && folders.isEmpty()) {
      return;
    }
    try {
      List<Certificate> trusted =
          file.isEmpty()
              ? new ArrayList<>(List.of(managerOf(null).getAcceptedIssuers()))
              : inFile(new File(file));
      // From Java 25 on, an empty name would be the current folder.
      for (String folder : StringUtils.split(folders, ':')) {
        trusted.addAll(inFolder(new File(folder)));
      }
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate each : trusted) {
        store.setCertificateEntry(Integer.toString(store.size()), each);
      }
      X509TrustManager manager = managerOf(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {manager}, null);
      builder.sslSocketFactory(context.getSocketFactory(), manager);
    } catch (IOException | GeneralSecurityException e) {
      throw Failure.request("SSL_CERT_FILE names no readable certificates: " + e.getMessage());
    }
  }

  private static X509TrustManager managerOf(@Nullable KeyStore store)
      throws GeneralSecurityException {
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return (X509TrustManager) factory.getTrustManagers()[0];
  }

  /** A PEM file may also hold keys, at which Java's own reader would stop. */
  private static List<Certificate> inFile(File file) throws IOException, CertificateException {
    String whole = FileUtils.readFileToString(file, ISO_8859_1);
    String pem =
        CERTIFICATE.matcher(whole).results().map(MatchResult::group).collect(joining("\n"));
    InputStream in = new ByteArrayInputStream((pem.isEmpty() ? whole : pem).getBytes(ISO_8859_1));
    return new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(in));
  }

  private static List<Certificate> inFolder(File folder) {
    List<Certificate> found = new ArrayList<>();
    File[] files = folder.listFiles(File::isFile);
    for (File file : files == null ? new File[0] : files) {
      try {
        found.addAll(inFile(file));
      } catch (IOException | CertificateException ignored) {
        // Such a folder also holds keys and revocation lists, which OpenSSL passes over too.
      }
    }
    return found;
  }
}
