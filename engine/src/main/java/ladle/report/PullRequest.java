package ladle.report;

/** A pull or merge request, at the commit whose recipes are built. */
public record PullRequest(String url, String title, String author, String commit) {}
