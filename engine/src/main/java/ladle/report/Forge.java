package ladle.report;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Ladle asks of a forge about one pull request or issue. */
interface Forge {
  /** The name under which a full report is stored. */
  String FILE_NAME = "ladle-report.md";

  /** A comment, or in GitLab's word a note. */
  record Comment(String id, String author, String body, String url) {}

  /** A stored full report. */
  record Upload(String id, String url) {}

  /**
   * The paths of the files that a pull request adds or changes.
   *
   * @param complete false if there are more than the forge lists
   */
  record Changes(List<String> files, boolean complete) {}

  /** The branch that a pull request is meant for: its newest commit, and where the two parted. */
  record Target(String commit, String mergeBase) {}

  /** The token's user. */
  String login();

  /** Throws if the token is known not to be allowed to comment. Changes nothing. */
  void checkAccess();

  List<Comment> comments();

  Comment addComment(String body);

  Comment editComment(Comment comment, String body);

  /** Whether an upload belongs to a comment, which must therefore come first. */
  default boolean attachesToComments() {
    return false;
  }

  /** Stores a full report, in place of the {@code earlier} one if that is still there. */
  Upload upload(String title, String text, @Nullable Comment comment, @Nullable String earlier);

  PullRequest pullRequest();

  Changes changes();

  /** Empty if the branch that it is meant for is gone. */
  Optional<Target> target(String headCommit);

  /** The API's path of a commit's tree, as a gzipped tar with one top folder. */
  String archivePath(String commit);
}
