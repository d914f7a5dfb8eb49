package ladle.binary.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import ladle.fetch.Netrc;
import ladle.fetch.Urls;
import ladle.model.Failure;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A web server that takes PUT. Its login is in the URL or in ~/.netrc. */
final class WebPlace implements Place {

  private final HttpUrl base;
  private final OkHttpClient client;
  private volatile boolean forbidden;

  WebPlace(String typed, Map<String, String> environment) {
    HttpUrl url = HttpUrl.parse(Netrc.withLogin(typed, environment));
    if (url == null) {
      throw Failure.request(Urls.mask(typed) + " is not a valid URL");
    }
    this.base = url;
    this.client = Web.client(environment);
  }

  @Override
  public Optional<InputStream> open(String name) throws IOException {
    Response response = send("GET", name, null);
    if (response.code() == HttpURLConnection.HTTP_FORBIDDEN) {
      // Object stores answer so for a file that they lack.
      forbidden = true;
      response.close();
      return Optional.empty();
    }
    return Web.body(response);
  }

  @Override
  public boolean hasForbidden() {
    return forbidden;
  }

  @Override
  public OptionalLong sizeOf(String name) throws IOException {
    try (Response response = send("HEAD", name, null)) {
      return response.isSuccessful()
          ? OptionalLong.of(NumberUtils.toLong(response.header("Content-Length"), -1))
          : OptionalLong.empty();
    }
  }

  @Override
  public void put(String name, Path file) throws IOException {
    RequestBody body = RequestBody.create(file.toFile(), null);
    Response response = send("PUT", name, body);
    // Some servers replace nothing.
    if (response.code() == HttpURLConnection.HTTP_CONFLICT) {
      response.close();
      send("DELETE", name, null).close();
      response = send("PUT", name, body);
    }
    Web.require(response).close();
    if (!response.request().method().equals("PUT")) {
      throw new IOException("it redirects a PUT to a page; name the address that it leads to");
    }
  }

  private Response send(String method, String name, @Nullable RequestBody body) throws IOException {
    Request.Builder request =
        new Request.Builder()
            .url(base.newBuilder().username("").password("").addPathSegments(name).build())
            .header("Accept-Encoding", "identity")
            .header("Cache-Control", "no-cache")
            .method(method, body);
    if (!base.username().isEmpty()) {
      request.header("Authorization", Credentials.basic(base.username(), base.password(), UTF_8));
    }
    return client.newCall(request.build()).execute();
  }

  @Override
  public String toString() {
    return base.newBuilder().username("").password("").query(null).toString();
  }
}
