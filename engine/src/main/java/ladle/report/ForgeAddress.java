package ladle.report;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A pull request, merge request or issue, as the address of its page tells.
 *
 * @param kind absent for an issue on a host that could be GitHub Enterprise or Gitea
 * @param site the forge's front page
 * @param project OWNER/NAME, with GitLab's subgroups between
 */
record ForgeAddress(
    @Nullable Kind kind, HttpUrl site, String project, long number, boolean isPull) {
  /** Forgejo has Gitea's API. */
  enum Kind {
    GITHUB,
    GITLAB,
    GITEA
  }

  private static final String NAME = "(?!\\.\\.?/)[\\w.-]+";
  private static final String NUMBER = "/(?<number>\\d{1,15})(?:/.*)?";
  private static final Pattern GITLAB_PATH =
      Pattern.compile(
          "/(?<project>[\\w./-]+?)/-/(?<type>merge_requests|issues|work_items)" + NUMBER);
  private static final Pattern OTHER_PATH =
      Pattern.compile(
          "(?<site>.*?/)(?<project>" + NAME + "/" + NAME + ")/(?<type>pulls?|issues)" + NUMBER);

  static ForgeAddress parse(String typed) {
    HttpUrl url = HttpUrl.parse(typed.strip());
    if (url == null) {
      throw notAnAddress(typed);
    }
    if (!url.username().isEmpty() || !url.password().isEmpty()) {
      throw Failure.request("the address of " + url.host() + " holds a user name or a password")
          .withFix("leave them out; the token comes from " + Tokens.ANY_FORGE + " or a file");
    }
    Matcher gitlab = GITLAB_PATH.matcher(url.encodedPath());
    if (gitlab.matches()) {
      return of(Kind.GITLAB, url, "/", gitlab);
    }
    Matcher other = OTHER_PATH.matcher(url.encodedPath());
    if (!other.matches()) {
      throw notAnAddress(typed);
    }
    Kind kind =
        switch (other.group("type")) {
          case "pull" -> Kind.GITHUB;
          case "pulls" -> Kind.GITEA;
          default -> null;
        };
    return of(isRunByGitHub(url) ? Kind.GITHUB : kind, url, other.group("site"), other);
  }

  private static ForgeAddress of(@Nullable Kind kind, HttpUrl url, String sitePath, Matcher path) {
    String host = url.host().equals("www.github.com") ? "github.com" : url.host();
    return new ForgeAddress(
        kind,
        url.newBuilder().host(host).encodedPath(sitePath).query(null).fragment(null).build(),
        path.group("project"),
        Long.parseLong(path.group("number")),
        !Set.of("issues", "work_items").contains(path.group("type")));
  }

  private static Failure notAnAddress(String typed) {
    return Failure.request(
            "'"
                + new Masker(Map.of(), List.of()).mask(typed)
                + "' is not the address of a pull request, merge request or issue")
        .withFix("copy it from the browser, as in https://github.com/OWNER/NAME/pull/12");
  }

  private static boolean isRunByGitHub(HttpUrl url) {
    return url.host().matches("(www\\.)?github\\.com|.*\\.ghe\\.com");
  }

  /** Where the API of a forge of that kind starts. */
  HttpUrl api(Kind known) {
    if (isRunByGitHub(site)) {
      return site.newBuilder().host("api." + site.host()).build();
    }
    String path =
        switch (known) {
          case GITHUB -> "api/v3/";
          case GITLAB -> "api/v4/";
          case GITEA -> "api/v1/";
        };
    return site.newBuilder().addPathSegments(path).build();
  }

  /** The host, with its port unless that is the usual one. */
  String authority() {
    return site.port() == HttpUrl.defaultPort(site.scheme())
        ? site.host()
        : site.host() + ":" + site.port();
  }

  /** Whether nobody on the network can read what is sent. */
  boolean isConfidential() {
    return site.isHttps() || site.host().matches("localhost|127(\\.\\d+){3}|::1");
  }
}
