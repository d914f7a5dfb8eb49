package ladle.report;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Events;
import ladle.model.Failure;
import org.jspecify.annotations.Nullable;

/** Posts reports to one pull request or issue: one comment for each node and set of recipes. */
public final class Poster {
  private static final String MARKER = "<!-- ladle-report ";
  private static final Pattern UPLOAD_ID = Pattern.compile(MARKER + "\\w+ (\\w+) -->");

  /** What posting would send. */
  public record Preview(String comment, String fullReport) {}

  private final Forge forge;
  private final Events events;

  Poster(Forge forge, Events events) {
    this.forge = forge;
    this.events = events;
  }

  /** Returns the token's user, or throws if it is clear that posting would fail. */
  public String checkAccess() {
    String login = forge.login();
    forge.checkAccess();
    return login;
  }

  public static Preview preview(Report report) {
    return new Preview(
        marker(report, "") + Summary.linking(report, "ADDRESS-OF-THE-FULL-REPORT"),
        ReportFile.markdown(report));
  }

  /** Returns the comment's address. */
  public String post(Report report) {
    Forge.Comment comment = earlierComment(report).orElse(null);
    if (comment == null && forge.attachesToComments()) {
      comment = forge.addComment(withoutUpload(report));
    }
    String body =
        upload(report, comment)
            .map(
                upload -> marker(report, upload.id() + " ") + Summary.linking(report, upload.url()))
            .orElseGet(() -> withoutUpload(report));
    return (comment == null ? forge.addComment(body) : forge.editComment(comment, body)).url();
  }

  /** Anyone can write the marker, so only the user's own comments count. */
  private Optional<Forge.Comment> earlierComment(Report report) {
    String login = forge.login();
    return forge.comments().stream()
        .filter(comment -> comment.author().equals(login))
        .filter(comment -> comment.body().startsWith(MARKER + report.identity() + " "))
        .findFirst();
  }

  private Optional<Forge.Upload> upload(Report report, Forge.@Nullable Comment comment) {
    Matcher earlier = UPLOAD_ID.matcher(comment == null ? "" : comment.body());
    try {
      return Optional.of(
          forge.upload(
              "Ladle test report: " + report.verdict(),
              ReportFile.markdown(report),
              comment,
              earlier.lookingAt() ? earlier.group(1) : null));
    } catch (Failure refused) {
      events.warn(
          "the full report was not stored, so the comment holds the logs' ends: " + refused.what());
      return Optional.empty();
    }
  }

  private static String withoutUpload(Report report) {
    return marker(report, "") + Summary.withLogs(report);
  }

  private static String marker(Report report, String upload) {
    return MARKER + report.identity() + " " + upload + "-->\n";
  }
}
