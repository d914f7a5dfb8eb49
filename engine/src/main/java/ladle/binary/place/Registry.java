package ladle.binary.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import ladle.binary.place.Oci.Descriptor;
import ladle.fetch.Urls;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Json;
import ladle.model.Sha256;
import ladle.store.Manifest;
import okhttp3.Challenge;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One repository of an OCI registry. As for Docker, only one on this host may speak plain HTTP. */
@Internal
public final class Registry implements Oci {
  private static final Pattern ADDRESS =
      Pattern.compile("(?i:oci|docker)://([^/@]+)/([a-z0-9]+(?:[._/-]+[a-z0-9]+)*)/?");
  private static final String ACCEPTED =
      String.join(
          ", ",
          MANIFEST,
          INDEX,
          "application/vnd.docker.distribution.manifest.v2+json",
          "application/vnd.docker.distribution.manifest.list.v2+json");
  private static final MediaType BYTES = MediaType.get("application/octet-stream");
  private static final int UNAUTHORIZED = 401;

  private record Token(@Nullable String token, @Nullable String access_token) {}

  private final String host;
  private final String repository;
  private final Map<String, String> environment;
  private final OkHttpClient client;
  private volatile HttpUrl base;
  private volatile @Nullable String authorization;

  /** {@code address} has no tag. */
  public Registry(String address, Map<String, String> environment) {
    Matcher parts = ADDRESS.matcher(address);
    HttpUrl url =
        parts.matches()
            ? HttpUrl.parse(
                "https://" + parts.group(1).replaceFirst("^docker\\.io$", "registry-1.$0"))
            : null;
    if (url == null) {
      throw Failure.request(Urls.mask(address) + " is no repository of a registry")
          .withFix("write oci://HOST/NAME in lower case; the login is that of  docker login HOST");
    }
    this.host = parts.group(1);
    this.repository = parts.group(2);
    this.environment = environment;
    this.client = Web.client(environment);
    this.base = url.newBuilder().addPathSegments("v2/" + repository + "/").build();
  }

  @Override
  public Optional<Manifest> manifest(String reference) throws IOException {
    try (InputStream in =
        Web.body(send(to("manifests/" + reference).header("Accept", ACCEPTED))).orElse(null)) {
      if (in == null) {
        return Optional.empty();
      }
      byte[] bytes = in.readNBytes(LARGEST_MANIFEST);
      if (reference.startsWith("sha256:") && !reference.equals("sha256:" + Sha256.of(bytes))) {
        throw new IOException("the manifest " + reference + " has another digest");
      }
      return Optional.of(Json.read(new String(bytes, UTF_8), Manifest.class));
    }
  }

  @Override
  public Optional<InputStream> blob(Descriptor blob) throws IOException {
    return Web.body(send(to("blobs/" + blob.digest()).header("Accept-Encoding", "identity")));
  }

  @Override
  public boolean has(Descriptor blob) throws IOException {
    try (Response response = send(to("blobs/" + blob.digest()).head())) {
      return response.isSuccessful();
    }
  }

  @Override
  public void put(Descriptor blob, Path file) throws IOException {
    if (has(blob)) {
      return;
    }
    HttpUrl upload;
    try (Response opened =
        Web.require(send(to("blobs/uploads/").post(RequestBody.create(new byte[0]))))) {
      upload = opened.request().url().resolve(StringUtils.defaultString(opened.header("Location")));
    }
    if (upload == null) {
      throw new IOException("it names no place for an upload");
    }
    HttpUrl whole = upload.newBuilder().addQueryParameter("digest", blob.digest()).build();
    Web.require(
            send(new Request.Builder().url(whole).put(RequestBody.create(file.toFile(), BYTES))))
        .close();
  }

  @Override
  public void put(String tag, Manifest manifest) throws IOException {
    RequestBody body =
        RequestBody.create(Json.write(manifest).getBytes(UTF_8), MediaType.get(MANIFEST));
    Web.require(send(to("manifests/" + tag).put(body))).close();
  }

  private Request.Builder to(String path) {
    return new Request.Builder().url(base + path);
  }

  private Response send(Request.Builder builder) throws IOException {
    Request request = builder.build();
    try {
      Response response = call(request);
      if (response.code() != UNAUTHORIZED || !isOwn(response.request().url())) {
        return response;
      }
      response.close();
      for (Challenge challenge : response.challenges()) {
        authorization = answer(challenge);
        break;
      }
      return call(request);
    } catch (SSLException e) {
      if (!isOnThisHost(request.url())
          || !String.valueOf(e.getMessage()).matches("(?i).*unrecognized (SSL message|record).*")) {
        throw e;
      }
      base = plain(base);
      return send(builder.url(plain(request.url())));
    }
  }

  private Response call(Request request) throws IOException {
    String proof = authorization;
    return client
        .newCall(
            proof != null && isOwn(request.url())
                ? request.newBuilder().header("Authorization", proof).build()
                : request)
        .execute();
  }

  private @Nullable String answer(Challenge challenge) throws IOException {
    Optional<String> login = DockerLogins.of(host, environment);
    if (!challenge.scheme().equalsIgnoreCase("Bearer")) {
      return login.orElse(null);
    }
    HttpUrl realm = HttpUrl.parse(StringUtils.defaultString(challenge.realm()));
    if (realm == null || (!realm.isHttps() && !isOnThisHost(realm))) {
      throw new IOException("it hands out its tokens at no secure address");
    }
    HttpUrl.Builder url = realm.newBuilder();
    url.addQueryParameter("service", challenge.authParams().getOrDefault("service", host));
    url.addQueryParameter(
        "scope",
        challenge.authParams().getOrDefault("scope", "repository:" + repository + ":pull"));
    Request.Builder request = new Request.Builder().url(url.build());
    login.ifPresent(basic -> request.header("Authorization", basic));
    try (Response response = Web.require(client.newCall(request.build()).execute())) {
      Token token = Json.read(response.peekBody(LARGEST_MANIFEST).string(), Token.class);
      return "Bearer "
          + StringUtils.firstNonEmpty(token.token(), token.access_token(), "none")
              .replaceAll("[^!-~]", "");
    }
  }

  private boolean isOwn(HttpUrl url) {
    return url.isHttps() == base.isHttps()
        && url.host().equals(base.host())
        && url.port() == base.port();
  }

  private static boolean isOnThisHost(HttpUrl url) {
    return url.host().matches("localhost|127(\\.\\d+){3}|::1");
  }

  private static HttpUrl plain(HttpUrl url) {
    return url.newBuilder().scheme("http").port(url.port()).build();
  }

  @Override
  public String toString() {
    return "oci://" + host + "/" + repository;
  }
}
