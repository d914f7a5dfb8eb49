package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static ladle.fetch.Server.sending;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import ladle.fs.Digests;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceCacheTest extends Fetching {
  private static final String NOWHERE = "file:///nowhere/" + NAME;

  @Test
  void aCorruptCachedFileIsFetchedAgain() throws IOException {
    String url = server(sending(FILE)).url("/" + NAME);
    fetch(url).succeeds();
    Files.writeString(cached(), "rot");
    fetch(url).succeeds().says("is corrupt", "from upstream");
    assertThat(cached()).hasBinaryContent(FILE);
  }

  @Test
  void aLargeFileIsVerifiedLikeASmallOne() throws IOException {
    byte[] large = new byte[(int) Digests.LARGE];
    recipe("toy", "source '" + NOWHERE + "', sha256: '" + Sha256.of(large) + "'");
    Files.write(site.mirror().resolve(NAME), large);
    site.ladle("fetch", "toy", "--mirror=mirror").succeeds();
    large[0] = 1;
    Files.write(site.mirror().resolve(NAME), large);
    site.ladle("fetch", "toy", "--mirror=mirror", "--sources-dir=other")
        .fails()
        .says("got " + Sha256.of(large));
  }

  @Test
  void anAlternativeFormIsTakenAndNamedWhenTheFirstCannotBeHad() {
    recipe(
        "toy",
        "source('"
            + NOWHERE
            + "', sha256: '"
            + Sha256.of(FILE)
            + "') { debian 'toy.orig.tar', sha256: '"
            + Sha256.of("repack")
            + "' }");
    site.write("mirror/toy.orig.tar", "repack");
    site.ladle("fetch", "toy", "--mirror=mirror").succeeds().says("from mirror, as toy.orig.tar");
  }

  @Test
  void filesOfOneNameNeverCollideAndAQueryIsNoPartOfTheName() throws IOException {
    for (String name : List.of("one", "two")) {
      String url = server(sending(name.getBytes(UTF_8))).url("/archive/v1.0.tar.gz?download=1");
      recipe(name, "source '" + url + "', sha256: '" + Sha256.of(name) + "'");
    }
    site.ladle("fetch", "one", "two").succeeds();
    assertThat(cacheContent())
        .allMatch(file -> file.toString().endsWith("1.0.tar.gz"))
        .extracting(Site::read)
        .containsExactlyInAnyOrder("one", "two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t/toy/", "toy/", ""})
  void anEasyBuildSourcePathServesAsTheCacheOrAsAMirror(String folder) {
    site.write("easybuild/" + folder + NAME, new String(FILE, UTF_8));
    fetch(NOWHERE, "--sources-dir=easybuild").succeeds().says("cache");
    fetch(NOWHERE, "--mirror=easybuild").succeeds().says("from mirror");
  }

  @Test
  void aWrongFileThatEasyBuildKeepsIsLeftAlone() throws IOException {
    Path theirs = site.write("prefix/sources/t/toy/" + NAME, "another file");
    fetch(server(sending(FILE)).url("/" + NAME)).succeeds();
    assertThat(theirs).hasContent("another file");
  }

  @Test
  void withUpstreamOffNoneOfTheRecipesUrlsIsRead() throws IOException {
    Path local =
        Files.write(Files.createDirectory(site.root().resolve("a b+é")).resolve(NAME), FILE);
    fetch(local.toUri().toString(), "--no-upstream")
        .fails()
        .says("skipped, because 'upstream' is off");
    fetch(local.toUri().toString()).succeeds();
  }

  @Test
  void aSourceWithNoChecksumIsRefusedBeforeAnyRequest() throws IOException {
    Server upstream = server(sending(FILE));
    recipe("toy", "source '" + upstream.url("/" + NAME) + "'");
    site.ladle("fetch", "toy").isRefused().says("no checksum", "ladle checksum");
    assertThat(upstream.requests).isEmpty();
  }

  @Test
  void oneMissingSourceDoesNotKeepTheOthersFromBeingFetched() throws IOException {
    recipe("base", "source 'file:///nowhere/base.tar', sha256: '" + Sha256.of("") + "'");
    recipe(
        "toy",
        "dep 'base/1.0'\nsource '"
            + server(sending(FILE)).url("/" + NAME)
            + "', sha256: '"
            + Sha256.of(FILE)
            + "'");
    Result result = site.ladle("fetch", "toy", "--json").fails().says("cannot fetch base.tar");
    assertThat(
            result
                .json()
                .getAsJsonArray("sources")
                .get(0)
                .getAsJsonObject()
                .get("path")
                .getAsString())
        .isEqualTo(cached().toString());
    assertThat(result.json().getAsJsonArray("errors")).hasSize(1);
  }

  @Test
  void processesThatWantOneFileDownloadItOnce() throws IOException {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Server slow =
        server(
            exchange -> {
              release.join();
              sending(FILE).handle(exchange);
            });
    toyAt(slow.url("/" + NAME));
    CompletableFuture<Result> first =
        CompletableFuture.supplyAsync(() -> site.ladle("fetch", "toy", "--download-timeout=600"));
    Site.await("the first request", () -> !slow.requests.isEmpty());
    Site.Started second = site.start("fetch", "toy");
    Site.await(
        "the wait",
        () -> Site.read(second.outputFolder().resolve("err")).contains("waiting for another"));
    release.complete(true);
    first.join().succeeds();
    second.finish().succeeds();
    assertThat(slow.requests).hasSize(1);
  }

  @Test
  void aSignalEndsADownloadFromASilentServer() throws IOException {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Server silent = server(exchange -> release.join());
    toyAt(silent.url("/" + NAME));
    Site.Started fetch = site.start("fetch", "toy", "--download-timeout=3600");
    Site.await("the request", () -> !silent.requests.isEmpty());
    fetch.process().destroy();
    assertThat(fetch.finish().says("interrupted").exitCode()).isNotZero();
    release.complete(true);
  }

  @Test
  void aFullDiskIsNamedAndItsSpaceGivenBack() throws IOException {
    assumeTrue(
        site.shell("unshare -rm mount -t tmpfs none home").exitCode() == 0, "this user may mount");
    Files.write(site.mirror().resolve(NAME), FILE);
    toyAt(NOWHERE);
    site.shell(
            "mkdir small; unshare -rm sh -c 'mount -t tmpfs -o size=64k none small; \"$0\" fetch toy --mirror mirror --sources-dir small; echo status $?; find small -type f -size +0' "
                + Site.CHECKOUT.resolve("ladle"))
        .says("No space left on device", "--sources-dir")
        .prints("status 1");
  }

  @Test
  void aCacheThatCannotBeWrittenIsReadAndTheRestGoesToTheUsersOwn() throws IOException {
    // Modes do not stop root, so a file stands where the folder would be made.
    site.write("prefix/sources/v1", "");
    String url = server(sending(FILE)).url("/" + NAME);
    fetch(url).succeeds().says("cannot be written", ".cache/ladle/sources");
    fetch(NOWHERE).succeeds().doesNotSay("cannot be written");
  }

  @Test
  void theCacheTakesTheSitesModes() throws IOException {
    fetch(server(sending(FILE)).url("/" + NAME), "--umask=002").succeeds();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cached())))
        .isEqualTo("rw-rw-r--");
  }
}
