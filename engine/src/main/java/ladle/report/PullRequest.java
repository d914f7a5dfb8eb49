package ladle.report;

import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * A pull or merge request, at the commit whose recipes are built.
 *
 * @param onto the target branch's commit that the change is put on, if that branch has moved on
 */
public record PullRequest(
    String url, String title, String author, String commit, @Internal @Nullable String onto) {
  public PullRequest(String url, String title, String author, String commit) {
    this(url, title, author, commit, null);
  }
}
