package ladle.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** GitLab. A full report is a snippet of the project, seen by whoever sees the project. */
final class GitLab implements Forge {
  private final ForgeApi api;
  private final String project;
  private final String subject;
  private final String page;

  GitLab(ForgeApi api, ForgeAddress address) {
    String path = (address.isPull() ? "/merge_requests/" : "/issues/") + address.number();
    this.api = api;
    this.project = "projects/" + address.project().replace("/", "%2F");
    this.subject = project + path;
    this.page = address.site() + address.project() + "/-" + path;
  }

  @Override
  public String login() {
    return api.get("user").text("username");
  }

  @Override
  public void checkAccess() {
    api.get(subject);
    List<String> scopes;
    try {
      scopes = api.get("personal_access_tokens/self").texts("scopes");
    } catch (Failure otherKindOfToken) {
      return;
    }
    if (!scopes.isEmpty() && !scopes.contains("api")) {
      throw Failure.request("the token may not write notes").withFix("give it the scope api");
    }
  }

  @Override
  public List<Comment> comments() {
    return api.list(subject + "/notes", 100).stream().map(this::comment).toList();
  }

  @Override
  public Comment addComment(String body) {
    return comment(api.send("POST", subject + "/notes", Map.of("body", body)));
  }

  @Override
  public Comment editComment(Comment comment, String body) {
    return comment(api.send("PUT", subject + "/notes/" + comment.id(), Map.of("body", body)));
  }

  @Override
  public Upload upload(
      String title, String text, @Nullable Comment comment, @Nullable String earlier) {
    String snippets = project + "/snippets";
    Map<String, String> file = new HashMap<>(Map.of("file_path", FILE_NAME, "content", text));
    Reply reply;
    if (earlier != null && api.exists(snippets + "/" + earlier)) {
      file.put("action", "update");
      reply =
          api.send("PUT", snippets + "/" + earlier, Map.of("title", title, "files", List.of(file)));
    } else {
      String visibility = api.get(project).find("visibility").orElse("private");
      reply =
          api.send(
              "POST",
              snippets,
              Map.of("title", title, "visibility", visibility, "files", List.of(file)));
    }
    return new Upload(reply.text("id"), reply.text("web_url"));
  }

  @Override
  public PullRequest pullRequest() {
    Reply request = api.get(subject);
    return new PullRequest(
        request.text("web_url"),
        request.text("title"),
        request.text("author.username"),
        request.text("sha"));
  }

  @Override
  public Changes changes() {
    // Some releases answer 500 when asked for more diffs at once than their default.
    List<Reply> listed = api.list(subject + "/diffs", 20);
    return new Changes(
        listed.stream()
            .filter(diff -> !Boolean.parseBoolean(diff.text("deleted_file")))
            .map(diff -> diff.text("new_path"))
            .toList(),
        !api.get(subject).countsMore("changes_count", listed.size()));
  }

  @Override
  public Optional<Target> target(String headCommit) {
    Reply request = api.get(subject);
    return request
        .find("target_branch")
        .flatMap(name -> api.find(project + "/repository/branches/" + ForgeApi.segment(name)))
        .map(branch -> new Target(branch.text("commit.id"), request.text("diff_refs.base_sha")));
  }

  @Override
  public String archivePath(String commit) {
    return project + "/repository/archive.tar.gz?sha=" + commit;
  }

  private Comment comment(Reply note) {
    String id = note.text("id");
    return new Comment(
        id,
        note.find("author.username").orElse(""),
        note.find("body").orElse(""),
        page + "#note_" + id);
  }
}
