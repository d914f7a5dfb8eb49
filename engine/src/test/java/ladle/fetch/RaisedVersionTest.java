package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.fetch.Server.answering;
import static ladle.fetch.Server.inTurn;
import static ladle.fetch.Server.sending;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import ladle.model.Sha256;
import ladle.testing.Result;
import org.junit.jupiter.api.Test;

/** Toy's version is raised to 1.1, and its checksum stays that of 1.0. */
class RaisedVersionTest extends Fetching {
  private static final String OLD = new String(FILE, UTF_8);
  private static final String NEW = "release 1.1";
  private static final String RAISED = "toy-1.1.tar.gz";
  private static final String STALE = "its checksum is that of another version";

  private void raisedAt(String url) {
    recipe("toy", "1.1", "source '" + url + "', sha256: '" + Sha256.of(OLD) + "'");
  }

  private Result fetchRaised(String url, String mirror) {
    raisedAt(url);
    return site.ladle("fetch", "toy/1.1", "--mirror=" + mirror);
  }

  private Result fetchRaisedFrom(String mirror) {
    return fetchRaised("file:///nowhere/" + RAISED, mirror);
  }

  private void cacheOldRelease() throws IOException {
    fetch(server(sending(FILE)).url("/" + NAME)).succeeds();
  }

  @Test
  void theCacheKnowsTheChecksumAndTheAdviceIsNotToAcceptBoth() throws IOException {
    cacheOldRelease();
    site.write("mirror/" + RAISED, NEW);
    fetchRaisedFrom("mirror")
        .fails()
        .says(STALE, NAME, "got " + Sha256.of(NEW), "checksum --update")
        .doesNotSay("repacked");
  }

  @Test
  void aMirrorsCopyUnderTheNewNameIsRefusedUntilItIsPutInTheCacheByHand() throws IOException {
    cacheOldRelease();
    site.write("mirror/" + RAISED, OLD);
    fetchRaisedFrom("mirror").fails().says(STALE, NAME);
    assertThat(cacheContent()).containsExactly(cached());
    site.write("prefix/sources/" + RAISED, OLD);
    fetchRaisedFrom("mirror").succeeds().says("may be another version", NAME);
  }

  @Test
  void aMirrorKnowsTheChecksumByItsOlderFile() {
    site.write("mirror/" + NAME, OLD);
    fetchRaisedFrom("mirror").fails().says(STALE, NAME);
    site.write("mirror/" + RAISED, OLD);
    fetchRaisedFrom("mirror").fails().says(STALE, NAME);
    fetch("file:///nowhere/" + NAME, "--mirror=mirror").succeeds().doesNotSay("warning");
  }

  @Test
  void aLinkOrARedirectOrAnOfferedNameGivesTheOldReleaseAway() throws IOException {
    Files.createSymbolicLink(site.mirror().resolve(RAISED), site.write("attic/" + NAME, OLD));
    fetchRaisedFrom("mirror").fails().says(STALE, NAME);
    Server moving =
        server(inTurn(answering(302, "Location", "/" + NAME), sending(FILE), answering(404)));
    fetchRaisedFrom(moving.url("")).fails().says(STALE, NAME);
    Server naming =
        server(
            exchange -> {
              exchange
                  .getResponseHeaders()
                  .add("Content-Disposition", "attachment; filename=" + NAME);
              sending(FILE).handle(exchange);
            });
    fetchRaised(naming.url("/" + RAISED), "empty").fails().says(STALE, NAME);
  }

  @Test
  void whatRelease01CachedUnderTheNewNameIsRefusedAndTheOldNameStillServes() {
    String folder = "prefix/sources/v1/" + Sha256.of(OLD) + "/";
    site.write(folder + NAME, OLD);
    fetch("file:///nowhere/" + NAME).succeeds().doesNotSay("warning");
    site.write(folder + RAISED, OLD);
    fetchRaisedFrom("mirror").fails().says(STALE, NAME);
    fetch("file:///nowhere/" + NAME).succeeds();
  }

  @Test
  void aVersionThatIsOnlyInTheUrlIsRemembered() throws IOException {
    site.write("web/1.0/toy.tar.gz", OLD);
    site.write("web/1.1/toy.tar.gz", NEW);
    Server upstream = server(Server.serving(site.root()));
    fetch(upstream.url("/web/1.0/toy.tar.gz")).succeeds();
    fetchRaised(upstream.url("/web/1.1/toy.tar.gz"), "mirror")
        .fails()
        .says(STALE, "was fetched for version 1.0");
    fetchRaised(upstream.url("/web/latest/toy.tar.gz"), "mirror")
        .succeeds()
        .says("may be another version", "was fetched for version 1.0");
  }

  @Test
  void upstreamMayPublishTheSameBytesAgain() throws IOException {
    cacheOldRelease();
    fetchRaised(server(sending(FILE)).url("/" + RAISED), "mirror")
        .succeeds()
        .says("may be another version");
    fetchRaisedFrom("mirror").succeeds().doesNotSay("warning");
    site.ladle("checksum", "toy/1.1").succeeds().says("kept");
  }

  @Test
  void aUrlThatWasLeftBehindIsWarnedOf() throws IOException {
    fetchRaised(server(sending(FILE)).url("/" + NAME), "mirror")
        .succeeds()
        .says(NAME + " may be another version: the recipe is for version 1.1");
  }

  @Test
  void anAlternativeThatWasLeftBehindIsNotTaken() {
    site.write("mirror/toy_1.0+dfsg.orig.tar.xz", OLD);
    recipe(
        "toy",
        "1.1",
        "source('file:///nowhere/%s', sha256: '%s') { debian 'toy_1.0+dfsg.orig.tar.xz', sha256: '%s' }"
            .formatted(RAISED, Sha256.of(NEW), Sha256.of(OLD)));
    site.ladle("install", "toy/1.1", "--mirror=mirror")
        .fails()
        .says("toy_1.0+dfsg.orig.tar.xz is refused as another version");
  }

  @Test
  void checksumDoesNotCallAStaleOneKept() throws IOException {
    cacheOldRelease();
    raisedAt(server(sending(NEW.getBytes(UTF_8))).url("/" + RAISED));
    site.ladle("checksum", "toy/1.1").fails().says(STALE).doesNotSay("kept");
    site.ladle("checksum", "toy/1.1", "--update")
        .fails()
        .says("write " + Sha256.of(NEW) + " in " + site.recipes().resolve("toy-1.1.groovy"))
        .doesNotSay("kept");
  }

  @Test
  void aMismatchIsToldThoughAnotherPlaceServes() throws IOException {
    site.write("mirror/" + NAME, "other");
    site.write("prefix/sources/" + NAME, "by hand");
    fetch(server(sending(FILE)).url("/" + NAME), "--mirror=mirror")
        .succeeds()
        .says(
            "warning: mirror",
            "got " + Sha256.of("other"),
            "warning: cache",
            "got " + Sha256.of("by hand"));
  }

  @Test
  void theAdviceForARepackedArchiveWorksWhenPasted() throws IOException {
    String url = server(sending("repacked".getBytes(UTF_8))).url("/" + NAME);
    String line = lineWith("sha256: [", fetch(url).fails().says("repacked the archive"));
    recipe("toy", "source '" + url + "', " + line);
    site.ladle("fetch", "toy").succeeds();

    String sources = "sources = ['" + url + "']\nchecksums = [%s]";
    String file = easyconfig("1.0", sources.formatted("'" + Sha256.of(OLD) + "'"));
    easyconfig("1.0", sources.formatted(lineWith("{'", site.ladle("fetch", file).fails())));
    site.ladle("fetch", file).succeeds();
  }

  private static String lineWith(String text, Result result) {
    return result.err().lines().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }

  @Test
  void aNameOnTheWayOrInUtf8GivesTheOldReleaseAwayToo() throws IOException {
    Server store =
        server(
            inTurn(
                answering(302, "Location", "/" + NAME),
                answering(302, "Location", "/blobs/7"),
                sending(FILE),
                answering(404)));
    fetchRaisedFrom(store.url("")).fails().says(STALE, NAME);
    Server naming =
        server(
            exchange -> {
              String name = "attachment; filename*=UTF-8''toy%2D1.0.tar.gz";
              exchange.getResponseHeaders().add("Content-Disposition", name);
              sending(FILE).handle(exchange);
            });
    fetchRaisedFrom(naming.url("")).fails().says(STALE, NAME);
  }
}
