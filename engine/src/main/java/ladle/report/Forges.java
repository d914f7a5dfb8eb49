package ladle.report;

import java.time.Duration;
import ladle.model.Events;
import ladle.model.Failure;
import okhttp3.OkHttpClient;

/** Opens pull requests and issues by their addresses. */
public final class Forges {
  private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

  private record Opened(Forge forge, ForgeApi api) {}

  private final OkHttpClient http;
  private final Tokens tokens;
  private final Events events;

  public Forges(OkHttpClient http, Tokens tokens, Events events) {
    this.http =
        http.newBuilder()
            .readTimeout(SILENCE_LIMIT)
            .writeTimeout(SILENCE_LIMIT)
            .followRedirects(true)
            .build();
    this.tokens = tokens;
    this.events = events;
  }

  /** Throws unless the text is the address of a pull request or an issue. Sends nothing. */
  public static void checkAddress(String url) {
    ForgeAddress.parse(url);
  }

  public Poster poster(String url) {
    return new Poster(open(ForgeAddress.parse(url), true).forge(), events);
  }

  public Contribution contribution(String url) {
    ForgeAddress address = ForgeAddress.parse(url);
    if (!address.isPull()) {
      throw Failure.request(url + " is an issue, which has no recipes")
          .withFix("name a pull request or a merge request");
    }
    Opened opened = open(address, false);
    return new Contribution(opened.forge(), opened.api(), events);
  }

  private Opened open(ForgeAddress address, boolean needsToken) {
    ForgeAddress.Kind kind = address.kind() != null ? address.kind() : askKind(address);
    if (needsToken && !address.isConfidential()) {
      throw Failure.request("the token would travel to " + address.authority() + " unencrypted")
          .withFix("use the https address");
    }
    String token = address.isConfidential() ? tokens.find(address, kind).orElse(null) : null;
    if (needsToken && token == null) {
      throw Failure.request("there is no token for " + address.authority())
          .withFix(Tokens.advice(address, kind));
    }
    ForgeApi api = new ForgeApi(http, address.api(kind), token, events);
    Forge forge =
        switch (kind) {
          case GITHUB -> new GitHub(api, address, events);
          case GITLAB -> new GitLab(api, address);
          case GITEA -> new Gitea(api, address);
        };
    return new Opened(forge, api);
  }

  /** Asked with no token. A Gitea that wants visitors to sign in answers 403, in JSON too. */
  private ForgeAddress.Kind askKind(ForgeAddress address) {
    ForgeApi api = new ForgeApi(http, address.api(ForgeAddress.Kind.GITEA), null, events);
    boolean isGitea =
        api.call(
            "GET",
            "version",
            null,
            response ->
                response.code() != 404
                    && response.code() != 401
                    && String.valueOf(response.header("Content-Type")).contains("json"),
            401,
            403,
            404);
    return isGitea ? ForgeAddress.Kind.GITEA : ForgeAddress.Kind.GITHUB;
  }
}
