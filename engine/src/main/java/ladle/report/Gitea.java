package ladle.report;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Gitea and Forgejo. A full report is attached to its comment. */
final class Gitea extends GitHubLike {
  private static final int INVALID = 422;
  private static final int NOT_FOUND = 404;

  Gitea(ForgeApi api, ForgeAddress address) {
    super(api, address);
  }

  /** A token cannot ask for its scopes, but they are checked before a comment with no body is. */
  @Override
  public void checkAccess() {
    api.get(issue());
    api.call("POST", issue() + "/comments", ForgeApi.json(Map.of()), Response::code, INVALID);
  }

  @Override
  public boolean attachesToComments() {
    return true;
  }

  @Override
  public Upload upload(
      String title, String text, @Nullable Comment comment, @Nullable String earlier) {
    String assets = pathOf(requireNonNull(comment)) + "/assets";
    if (earlier != null) {
      api.call("DELETE", assets + "/" + earlier, null, Response::code, NOT_FOUND);
    }
    RequestBody form =
        new MultipartBody.Builder()
            .setType(MultipartBody.FORM)
            .addFormDataPart(
                "attachment", FILE_NAME, RequestBody.create(text, MediaType.get("text/markdown")))
            .build();
    Reply reply = api.send("POST", assets, form);
    return new Upload(reply.text("id"), reply.text("browser_download_url"));
  }

  @Override
  public Optional<Target> target(String headCommit) {
    Reply pull = api.get(pull());
    return pull.find("base.sha")
        .filter(commit -> !commit.isEmpty())
        .map(commit -> new Target(commit, pull.text("merge_base")));
  }

  @Override
  public String archivePath(String commit) {
    return repository + "/archive/" + commit + ".tar.gz";
  }
}
