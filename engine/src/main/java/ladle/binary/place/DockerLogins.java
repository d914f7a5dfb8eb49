package ladle.binary.place;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.annotations.SerializedName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ladle.host.Invocation;
import ladle.host.Processes;
import ladle.model.Json;
import ladle.model.TextFiles;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;

/** The logins that docker, podman and skopeo have stored. */
final class DockerLogins {
  private static final int LARGEST = 1 << 20;

  private record Stored(@Nullable String auth) {}

  private record Config(
      @Nullable Map<String, Stored> auths,
      @Nullable Map<String, String> credHelpers,
      @Nullable String credsStore) {}

  private record Helped(
      @SerializedName("Username") String user, @SerializedName("Secret") String secret) {}

  private DockerLogins() {}

  /** The value of an Authorization header. */
  static Optional<String> of(String host, Map<String, String> environment) throws IOException {
    String docker =
        environment.getOrDefault(
            "DOCKER_CONFIG", environment.getOrDefault("HOME", "") + "/.docker");
    for (String file :
        List.of(
            environment.getOrDefault("REGISTRY_AUTH_FILE", ""),
            docker + "/config.json",
            environment.getOrDefault("XDG_RUNTIME_DIR", "") + "/containers/auth.json")) {
      Optional<String> login =
          Files.isRegularFile(Path.of(file))
              ? in(Path.of(file), host, environment)
              : Optional.empty();
      if (login.isPresent()) {
        return login;
      }
    }
    return Optional.empty();
  }

  private static Optional<String> in(Path file, String host, Map<String, String> environment)
      throws IOException {
    Config config = parse(TextFiles.read(file, LARGEST), Config.class, file.toString());
    String helper =
        Objects.requireNonNullElse(config.credHelpers(), Map.<String, String>of())
            .getOrDefault(host, config.credsStore());
    for (Map.Entry<String, Stored> each :
        Objects.requireNonNullElse(config.auths(), Map.<String, Stored>of()).entrySet()) {
      String auth = each.getValue().auth();
      if (each.getKey()
          .replaceFirst("^https?://(index\\.)?", "")
          .replaceFirst("/.*", "")
          .equals(host)) {
        return auth != null && !auth.isBlank()
            ? Optional.of("Basic " + auth.replaceAll("[^!-~]", ""))
            : ask(helper, each.getKey(), environment);
      }
    }
    return ask(helper, host, environment);
  }

  private static Optional<String> ask(
      @Nullable String helper, String server, Map<String, String> environment) throws IOException {
    Path program =
        helper == null
            ? null
            : Processes.which("docker-credential-" + helper, environment).orElse(null);
    if (program == null) {
      return Optional.empty();
    }
    Processes.Output answer =
        Processes.capture(
            new Invocation(List.of(program.toString(), "get"), Path.of("/"), environment),
            server.getBytes(UTF_8),
            Duration.ofMinutes(1));
    if (!answer.succeeded()) {
      return Optional.empty();
    }
    Helped login = parse(answer.stdout(), Helped.class, "the answer of " + program);
    return Optional.of(Credentials.basic(login.user(), login.secret(), UTF_8));
  }

  /** The parser's own message could quote a secret. */
  @SuppressWarnings("UnusedException")
  private static <T> T parse(String text, Class<T> type, String what) throws IOException {
    try {
      return Json.read(text, type);
    } catch (IOException damaged) {
      throw new IOException(what + " holds no logins in Docker's form");
    }
  }
}
