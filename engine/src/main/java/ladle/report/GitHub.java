package ladle.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ladle.model.Events;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** GitHub and GitHub Enterprise. A full report is a secret gist. */
final class GitHub extends GitHubLike {
  private final Events events;

  GitHub(ForgeApi api, ForgeAddress address, Events events) {
    super(api, address);
    this.events = events;
  }

  /** Only a classic token tells its scopes; for others the header is absent or empty. */
  @Override
  public void checkAccess() {
    String stated = api.get(issue()).headers().get("X-OAuth-Scopes");
    if (stated == null || stated.isBlank()) {
      return;
    }
    List<String> scopes = List.of(stated.split("[, ]+"));
    if (!scopes.contains("repo") && !scopes.contains("public_repo")) {
      throw Failure.request("the token may not comment")
          .withFix("give it the scope public_repo, or repo for a private repository");
    }
    if (!scopes.contains("gist")) {
      events.warn("the token lacks the scope gist, so the comment will have no full report");
    }
  }

  @Override
  public Upload upload(
      String title, String text, @Nullable Comment comment, @Nullable String earlier) {
    Map<String, Object> gist =
        new HashMap<>(
            Map.of("description", title, "files", Map.of(FILE_NAME, Map.of("content", text))));
    Reply reply;
    if (earlier != null && api.exists("gists/" + earlier)) {
      reply = api.send("PATCH", "gists/" + earlier, gist);
    } else {
      gist.put("public", false);
      reply = api.send("POST", "gists", gist);
    }
    return new Upload(reply.text("id"), reply.text("html_url"));
  }

  /** The pull request's own base.sha does not follow the branch. */
  @Override
  public Optional<Target> target(String headCommit) {
    return api.get(pull())
        .find("base.ref")
        .flatMap(
            branch ->
                api.find(
                    repository
                        + "/compare/"
                        + ForgeApi.segment(branch)
                        + "..."
                        + headCommit
                        + "?per_page=1"))
        .map(both -> new Target(both.text("base_commit.sha"), both.text("merge_base_commit.sha")));
  }

  @Override
  public String archivePath(String commit) {
    return repository + "/tarball/" + commit;
  }
}
