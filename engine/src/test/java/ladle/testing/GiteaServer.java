package ladle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import ladle.model.Json;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/**
 * A real Gitea on loopback. The user maintainer owns maintainer/stack; visitor may only read it.
 */
public final class GiteaServer implements AutoCloseable {
  private static final String REPOSITORY = "repos/maintainer/stack";
  private static final String CONFIGURATION =
      """
      RUN_USER = %3$s
      WORK_PATH = %1$s
      [server]
      HTTP_ADDR = 127.0.0.1
      HTTP_PORT = %2$d
      ROOT_URL = http://127.0.0.1:%2$d/
      OFFLINE_MODE = true
      DISABLE_SSH = true
      [database]
      DB_TYPE = sqlite3
      PATH = %1$s/gitea.db
      SQLITE_TIMEOUT = 60000
      [security]
      INSTALL_LOCK = true
      PASSWORD_HASH_ALGO = pbkdf2_v1
      [api]
      MAX_RESPONSE_ITEMS = 2
      [cron.update_checker]
      ENABLED = false
      """;

  private final Servers servers = new Servers("gitea");
  private final OkHttpClient http =
      new OkHttpClient.Builder().readTimeout(Duration.ofMinutes(2)).build();
  private final List<String> gitea = new ArrayList<>();
  private final String site;
  private final String token;
  private int branches;

  public GiteaServer() throws IOException {
    int port = Servers.freePort();
    site = "http://127.0.0.1:" + port + "/";
    try {
      install(port);
      gitea("migrate");
      for (String user : List.of("maintainer", "visitor")) {
        gitea(
            "admin",
            "user",
            "create",
            "--username",
            user,
            "--random-password",
            "--email",
            user + "@example.org",
            "--must-change-password=false");
      }
      token = newToken("maintainer", "all");
      servers.start(Stream.concat(gitea.stream(), Stream.of("web")).toList(), this::answers);
      call("user/repos", Map.of("name", "stack", "auto_init", true, "default_branch", "main"));
    } catch (IOException | RuntimeException | AssertionError e) {
      servers.close();
      throw e;
    }
  }

  /** Gitea refuses to run as root, and nobody else can reach root's home, where the program is. */
  private void install(int port) throws IOException {
    Path folder = servers.folder();
    Path program = Site.TOOLS.resolve("gitea/bin/gitea");
    String user = System.getProperty("user.name");
    boolean root = user.equals("root");
    Files.writeString(
        folder.resolve("app.ini"), CONFIGURATION.formatted(folder, port, root ? "nobody" : user));
    if (root) {
      program = Files.copy(program, folder.resolve("gitea"), StandardCopyOption.COPY_ATTRIBUTES);
      servers.run(List.of("chown", "-R", "nobody:nogroup", folder.toString())).succeeds();
      gitea.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    gitea.addAll(List.of(program.toString(), "--config", folder.resolve("app.ini").toString()));
  }

  /** Its address and port. */
  public String host() {
    return site.replaceAll("^http://|/$", "");
  }

  /** The maintainer's, with every scope. */
  public String token() {
    return token;
  }

  public String newToken(String user, String scopes) {
    return gitea(
        "admin",
        "user",
        "generate-access-token",
        "--username",
        user,
        "--token-name",
        UUID.randomUUID().toString(),
        "--scopes",
        scopes,
        "--raw");
  }

  /** Returns the new issue's address. */
  public String openIssue() {
    return call(REPOSITORY + "/issues", Map.of("title", "Please test"))
        .getAsJsonObject()
        .get("html_url")
        .getAsString();
  }

  /** Returns the address of a pull request that adds the files, given by their paths. */
  public String openPullRequest(Map<String, String> files) {
    String branch = "change" + ++branches;
    List<Map<String, String>> changes = new ArrayList<>();
    files.forEach(
        (path, text) ->
            changes.add(
                Map.of(
                    "operation",
                    "create",
                    "path",
                    path,
                    "content",
                    Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))));
    call(
        REPOSITORY + "/contents", Map.of("branch", "main", "new_branch", branch, "files", changes));
    return call(
            REPOSITORY + "/pulls", Map.of("base", "main", "head", branch, "title", "New recipes"))
        .getAsJsonObject()
        .get("html_url")
        .getAsString();
  }

  public String headOf(String pullRequest) {
    return call(REPOSITORY + "/pulls/" + numberOf(pullRequest), null)
        .getAsJsonObject()
        .getAsJsonObject("head")
        .get("sha")
        .getAsString();
  }

  /** A comment with the texts of its attachments. */
  public record Comment(String body, List<String> attachments) {}

  public List<Comment> commentsOn(String address) {
    List<Comment> comments = new ArrayList<>();
    for (JsonElement element :
        call(REPOSITORY + "/issues/" + numberOf(address) + "/comments", null).getAsJsonArray()) {
      JsonObject comment = element.getAsJsonObject();
      comments.add(
          new Comment(
              comment.get("body").getAsString(),
              comment.getAsJsonArray("assets").asList().stream()
                  .map(
                      asset ->
                          send(
                              asset.getAsJsonObject().get("browser_download_url").getAsString(),
                              null))
                  .toList()));
    }
    return comments;
  }

  /** The HTML that Gitea makes of a comment's text. */
  public String render(String markdown) {
    return send(
        site + "api/v1/markdown",
        Map.of("Text", markdown, "Mode", "comment", "Context", "/maintainer/stack"));
  }

  private static String numberOf(String address) {
    return address.substring(address.lastIndexOf('/') + 1);
  }

  private JsonElement call(String path, Map<String, ?> body) {
    return JsonParser.parseString(send(site + "api/v1/" + path, body));
  }

  private String send(String url, Map<String, ?> body) {
    Request.Builder request =
        new Request.Builder().url(url).header("Authorization", "token " + token);
    if (body != null) {
      request.post(RequestBody.create(Json.write(body), MediaType.get("application/json")));
    }
    try (Response response = http.newCall(request.build()).execute()) {
      String text = response.body().string();
      assertThat(response.isSuccessful())
          .as("%s answered %d: %s", url, response.code(), text)
          .isTrue();
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean answers() {
    try {
      return send(site + "api/v1/version", null).contains("version");
    } catch (UncheckedIOException notYet) {
      return false;
    }
  }

  private String gitea(String... arguments) {
    return servers
        .run(Stream.concat(gitea.stream(), Stream.of(arguments)).toList())
        .succeeds()
        .out()
        .strip();
  }

  @Override
  public void close() {
    servers.close();
  }
}
