package ladle.report;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of GitHub's API that Gitea has too. */
abstract class GitHubLike implements Forge {
  final ForgeApi api;
  final String repository;
  private final long number;

  GitHubLike(ForgeApi api, ForgeAddress address) {
    this.api = api;
    this.repository = "repos/" + address.project();
    this.number = address.number();
  }

  @Override
  public String login() {
    return api.get("user").text("login");
  }

  @Override
  public List<Comment> comments() {
    return api.list(issue() + "/comments", 100).stream().map(GitHubLike::comment).toList();
  }

  @Override
  public Comment addComment(String body) {
    return comment(api.send("POST", issue() + "/comments", Map.of("body", body)));
  }

  @Override
  public Comment editComment(Comment comment, String body) {
    return comment(api.send("PATCH", pathOf(comment), Map.of("body", body)));
  }

  @Override
  public PullRequest pullRequest() {
    Reply pull = api.get(pull());
    return new PullRequest(
        pull.text("html_url"), pull.text("title"), pull.text("user.login"), pull.text("head.sha"));
  }

  @Override
  public Changes changes() {
    List<Reply> listed = api.list(pull() + "/files", 100);
    return new Changes(
        listed.stream()
            .filter(file -> !Set.of("removed", "deleted").contains(file.text("status")))
            .map(file -> file.text("filename"))
            .toList(),
        !api.get(pull()).countsMore("changed_files", listed.size()));
  }

  String pull() {
    return repository + "/pulls/" + number;
  }

  String issue() {
    return repository + "/issues/" + number;
  }

  String pathOf(Comment comment) {
    return repository + "/issues/comments/" + comment.id();
  }

  private static Comment comment(Reply reply) {
    return new Comment(
        reply.text("id"),
        reply.find("user.login").orElse(""),
        reply.find("body").orElse(""),
        reply.text("html_url"));
  }
}
