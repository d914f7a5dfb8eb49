package ladle.report;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** GitHub Enterprise's REST API for pull request 7 of the public repository hpc/stack. */
final class MockGitHub extends MockForge {
  static final String REPOSITORY = "/api/v3/repos/hpc/stack";
  private static final int LONGEST_COMMENT = 65_536;

  /** Where archives are redirected to; github.com has another host for them. */
  volatile MockForge archiveHost = this;

  MockGitHub() throws IOException {
    super(List.of("public_repo", "gist"));
  }

  @Override
  String address() {
    return site() + "/hpc/stack/pull/7";
  }

  @Override
  Answer answer(Request request) {
    boolean signedIn = request.authorization().equals("Bearer " + TOKEN);
    if (!signedIn && !request.authorization().isEmpty()) {
      return Answer.error(401, "Bad credentials");
    }
    if (!signedIn && (!request.method().equals("GET") || request.path().endsWith("/user"))) {
      return Answer.error(401, "Requires authentication");
    }
    Answer answer =
        request.path().startsWith("/api/v3/gists") ? gists(request) : repository(request);
    return signedIn ? answer.with("X-OAuth-Scopes", String.join(", ", scopes)) : answer;
  }

  private Answer repository(Request request) {
    if (request.is("GET", "/api/v3/user")) {
      return Answer.of(200, Map.of("login", "tester"));
    } else if (request.is("GET", REPOSITORY + "/issues/7")) {
      return Answer.of(200, Map.of("number", 7));
    } else if (request.is("GET", REPOSITORY + "/issues/7/comments")) {
      return page(request, comments.stream().map(this::json).toList());
    } else if (request.is("POST", REPOSITORY + "/issues/7/comments")
        || request.is("PATCH", REPOSITORY + "/issues/comments/\\d+")) {
      return write(request);
    } else if (request.is("GET", REPOSITORY + "/pulls/7")) {
      return Answer.of(
          200,
          Map.of(
              "html_url",
              address(),
              "title",
              "Add toys",
              "user",
              Map.of("login", "contributor"),
              "head",
              Map.of("sha", COMMIT),
              "base",
              Map.of("ref", "release/1", "sha", BASE),
              "changed_files",
              changed.size() + unlisted));
    } else if (request.is("GET", REPOSITORY + "/compare/release%2F1\\.\\.\\." + COMMIT)) {
      return Answer.of(
          200,
          Map.of("base_commit", Map.of("sha", tip()), "merge_base_commit", Map.of("sha", BASE)));
    } else if (request.is("GET", REPOSITORY + "/pulls/7/files")) {
      return page(
          request,
          changed.entrySet().stream()
              .map(
                  file ->
                      Map.of(
                          "filename",
                          file.getKey(),
                          "status",
                          file.getValue() ? "removed" : "modified"))
              .toList());
    }
    String commit = request.path().replaceFirst(".*/", "");
    if (request.is("GET", REPOSITORY + "/tarball/\\w+")) {
      return Answer.of(302, Map.of()).with("Location", archiveHost.site() + "/codeload/" + commit);
    }
    return request.is("GET", "/codeload/\\w+")
        ? Answer.of(200, archives.get(commit))
        : Answer.error(404, "Not Found");
  }

  private Answer write(Request request) {
    String body = request.body().get("body").getAsString();
    if (body.length() > LONGEST_COMMENT) {
      return Answer.error(422, "Validation Failed");
    }
    return request.method().equals("POST")
        ? Answer.of(201, json(add("tester", body)))
        : edit(request.id(), body)
            .map(comment -> Answer.of(200, json(comment)))
            .orElse(Answer.error(404, "Not Found"));
  }

  private Answer gists(Request request) {
    boolean creating = request.is("POST", "/api/v3/gists");
    if (!scopes.contains("gist") || !(creating || uploads.containsKey(request.id()))) {
      return Answer.error(404, "Not Found");
    }
    int id = creating ? upload("") : request.id();
    if (!request.method().equals("GET")) {
      JsonObject file =
          request
              .body()
              .getAsJsonObject("files")
              .asMap()
              .values()
              .iterator()
              .next()
              .getAsJsonObject();
      uploads.put(id, file.get("content").getAsString());
    }
    return Answer.of(
        creating ? 201 : 200, Map.of("id", String.valueOf(id), "html_url", site() + "/gist/" + id));
  }

  private Map<String, Object> json(Comment comment) {
    return Map.of(
        "id",
        comment.id(),
        "user",
        Map.of("login", comment.author()),
        "body",
        comment.body(),
        "html_url",
        address() + "#issuecomment-" + comment.id());
  }
}
