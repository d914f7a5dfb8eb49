package ladle.binary.place;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import ladle.fetch.HttpClients;
import okhttp3.OkHttpClient;
import okhttp3.Response;

/**
 * What web servers and registries share. OkHttp drops a login that is redirected to another server.
 */
final class Web {
  private Web() {}

  static OkHttpClient client(Map<String, String> environment) {
    return HttpClients.of(environment)
        .newBuilder()
        .readTimeout(Duration.ofMinutes(1))
        .writeTimeout(Duration.ofMinutes(1))
        .build();
  }

  static Optional<InputStream> body(Response response) throws IOException {
    if (response.code() == 404 || response.code() == 410) {
      response.close();
      return Optional.empty();
    }
    return Optional.of(require(response).body().byteStream());
  }

  static Response require(Response response) throws IOException {
    if (!response.isSuccessful()) {
      response.close();
      String hint =
          response.code() == 401 || response.code() == 403 ? "; its login is missing or wrong" : "";
      throw new IOException(
          ("HTTP " + response.code() + " " + response.message()).strip()
              + " to a "
              + response.request().method()
              + hint);
    }
    return response;
  }
}
