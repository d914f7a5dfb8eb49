package ladle.report;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** GitLab's REST API for merge request 7 of the project hpc/software/stack. */
final class MockGitLab extends MockForge {
  static final String PROJECT = "/api/v4/projects/hpc%2Fsoftware%2Fstack";
  private static final String REQUEST = PROJECT + "/merge_requests/7";

  MockGitLab() throws IOException {
    super(List.of("api"));
  }

  @Override
  String address() {
    return site() + "/hpc/software/stack/-/merge_requests/7";
  }

  @Override
  Answer answer(Request request) {
    if (!request.authorization().equals("Bearer " + TOKEN)) {
      return Answer.error(401, "401 Unauthorized");
    }
    if (request.method().equals("GET")) {
      return read(request);
    }
    if (!scopes.contains("api")) {
      return Answer.of(403, Map.of("error", "insufficient_scope"));
    } else if (request.is("POST", REQUEST + "/notes")) {
      return Answer.of(201, json(add("tester", request.body().get("body").getAsString())));
    } else if (request.is("PUT", REQUEST + "/notes/\\d+")) {
      return edit(request.id(), request.body().get("body").getAsString())
          .map(note -> Answer.of(200, json(note)))
          .orElse(Answer.error(404, "404 Not found"));
    } else if (request.is("POST", PROJECT + "/snippets")
        || request.is("PUT", PROJECT + "/snippets/\\d+")) {
      return writeSnippet(request);
    }
    return Answer.error(404, "404 Not found");
  }

  private Answer read(Request request) {
    if (request.is("GET", "/api/v4/user")) {
      return Answer.of(200, Map.of("username", "tester"));
    } else if (request.is("GET", "/api/v4/personal_access_tokens/self")) {
      return Answer.of(200, Map.of("scopes", scopes));
    } else if (request.is("GET", PROJECT)) {
      return Answer.of(200, Map.of("visibility", "internal"));
    } else if (request.is("GET", REQUEST)) {
      return Answer.of(
          200,
          Map.of(
              "web_url",
              address(),
              "title",
              "Add toys",
              "author",
              Map.of("username", "contributor"),
              "sha",
              COMMIT,
              "target_branch",
              "release/1",
              "diff_refs",
              Map.of("base_sha", BASE),
              "changes_count",
              changed.size() + (unlisted > 0 ? "+" : "")));
    } else if (request.is("GET", PROJECT + "/repository/branches/release%2F1")) {
      return Answer.of(200, Map.of("commit", Map.of("id", tip())));
    } else if (request.is("GET", REQUEST + "/notes")) {
      return page(request, comments.stream().map(MockGitLab::json).toList());
    } else if (request.is("GET", REQUEST + "/diffs")) {
      return page(
          request,
          changed.entrySet().stream()
              .map(file -> Map.of("new_path", file.getKey(), "deleted_file", file.getValue()))
              .toList());
    } else if (request.is("GET", PROJECT + "/repository/archive.tar.gz")) {
      return Answer.of(200, archives.get(request.query().replace("sha=", "")));
    } else if (request.is("GET", PROJECT + "/snippets/\\d+") && uploads.containsKey(request.id())) {
      return Answer.of(200, snippet(request.id()));
    }
    return Answer.error(404, "404 Not found");
  }

  private Answer writeSnippet(Request request) {
    JsonObject file = request.body().getAsJsonArray("files").get(0).getAsJsonObject();
    boolean creating = request.method().equals("POST");
    if (!file.has("file_path") || !(creating ? request.body().has("title") : file.has("action"))) {
      return Answer.of(400, Map.of("error", "a required attribute is missing"));
    }
    int id = creating ? upload("") : request.id();
    uploads.put(id, file.get("content").getAsString());
    return Answer.of(creating ? 201 : 200, snippet(id));
  }

  private Map<String, Object> snippet(int id) {
    return Map.of("id", id, "web_url", site() + "/hpc/software/stack/-/snippets/" + id);
  }

  private static Map<String, Object> json(Comment note) {
    return Map.of(
        "id", note.id(), "author", Map.of("username", note.author()), "body", note.body());
  }
}
