package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import ladle.model.Json;
import ladle.model.Receipt;
import ladle.model.Sha256;
import ladle.model.UsedSource;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real apt-get against a small signed archive on loopback. */
class DebianSourceTest extends Fetching {
  private static final String DEBIANS = "libtoy_1.0.orig.tar.gz";

  private Server archive;

  @BeforeEach
  void makeArchive() throws IOException {
    Files.write(site.root().resolve("upstream"), FILE);
    site.write(
        "publish",
        """
        set -e
        rm -rf debian; mkdir -p debian/pool debian/dists/stable/main/source
        line() { echo " $(sha256sum <"$1" | cut -c-64) $(stat -c %s "$1") $1"; }
        cp upstream debian/pool/libtoy_1.0.orig.tar.gz
        echo more >debian/pool/libtoy_1.0.orig-extra.tar.gz
        cd debian/dists/stable
        printf 'Package: libtoy\\nBinary: libtoy1\\nVersion: %s\\nDirectory: pool\\nChecksums-Sha256:\\n%s\\n' \\
          "$1" "$(cd ../../pool; line libtoy_1.0.orig-extra.tar.gz; line libtoy_1.0.orig.tar.gz)" >main/source/Sources
        printf 'Suite: stable\\nComponents: main\\nDate: %s\\nSHA256:\\n%s\\n' "$(date -Ru)" "$(line main/source/Sources)" |
          gpg -q --clearsign >InRelease
        gpgconf --kill gpg-agent
        """);
    // Under root, apt reads the keyring as a user of its own.
    site.shell(
            "chmod 755 .; gpg -q --batch --passphrase '' --quick-gen-key test@example.org ed25519; gpg --export >keys.gpg; sh publish 1.0-1")
        .succeeds();
    archive = server(Server.serving(site.root()));
    site.with("LADLE_DEBIAN", "true")
        .with("LADLE_DEBIAN_SUITES", "stable")
        .with("LADLE_DEBIAN_MIRROR", archive.url("/debian"))
        .with("LADLE_DEBIAN_KEYRING", "keys.gpg");
  }

  @Test
  void withNoWayToUpstreamAFileIsFoundByItsChecksumAndTheIndexIsKept() throws IOException {
    String unreachable;
    try (Server gone = new Server(Server.answering(404))) {
      unreachable = gone.url("/" + NAME);
    }
    fetch(unreachable).succeeds().says("from Debian").doesNotSay("trying again");
    assertThat(cacheContent()).containsExactly(cached());

    archive.requests.clear();
    fetch(unreachable, "--sources-dir=other").succeeds();
    assertThat(archive.requests)
        .extracting(Server.Request::target)
        .isNotEmpty()
        .allMatch(target -> target.startsWith("/debian/pool/"));

    recipe("other", "source 'file:///nowhere/other.tar.gz', sha256: '" + Sha256.of("") + "'");
    site.ladle("fetch", "other").fails().says("Debian stable: no file there has this checksum");
  }

  @Test
  void debiansNameIsPrintedAndRecordedAlsoFromTheCache() throws IOException {
    Server changed = server(Server.sending(new byte[7]));
    fetch(changed.url("/" + NAME))
        .succeeds()
        .says("from Debian, as " + DEBIANS, "warning: upstream", "got " + Sha256.of(new byte[7]));
    recipe(
        "toy",
        "source '%s', unpack: false, sha256: '%s'"
            .formatted(changed.url("/" + NAME), Sha256.of(FILE)));
    site.ladle("install", "toy", "--no-debian").succeeds().says("from the cache, as " + DEBIANS);
    Receipt receipt =
        Json.read(Site.read(site.prefix().resolve("state/receipts/toy@1.0.json")), Receipt.class);
    assertThat(receipt.sources()).extracting(UsedSource::realName).containsExactly(DEBIANS);
  }

  @Test
  void theOldReleaseIsNotTakenForARaisedVersion() {
    String digest = "'" + Sha256.of(FILE) + "'";
    recipe("toy", "1.0.1", "source 'file:///nowhere/toy-1.0.1.tar.gz', sha256: " + digest);
    recipe("toy", "2.0", "source 'file:///nowhere/toy-latest.tar.gz', sha256: " + digest);
    String easyconfig =
        easyconfig("1.1", "sources = [SOURCE_TAR_GZ]\nchecksums = [" + digest + "]");
    for (String spec : List.of("toy/1.0.1", "toy/2.0", easyconfig)) {
      site.ladle("checksum", "--update", spec).fails().says(DEBIANS).doesNotSay("kept");
      site.ladle("fetch", spec).fails().says("that of another version", DEBIANS);
      site.ladle("install", spec).fails().says("that of another version", DEBIANS);
    }
    assertThat(archive.requests).noneMatch(request -> request.target().contains("/pool/"));

    site.write("mirror/toy-1.0.1.tar.gz", new String(FILE, UTF_8));
    site.ladle("fetch", "toy/1.0.1", "--mirror=mirror").fails().says(DEBIANS);
    // Release 0.1 would have stored it.
    site.write(
        "prefix/sources/v1/" + Sha256.of(FILE) + "/toy-1.0.1.tar.gz", new String(FILE, UTF_8));
    site.ladle("install", "toy/1.0.1").fails().says(DEBIANS);
    fetch("file:///nowhere/" + NAME).succeeds();
    site.ladle("checksum", "--update", "toy/1.0").succeeds().says("kept");
  }

  @Test
  void aVersionThatIsWrittenAnotherWayIsOnlyWarnedOf() {
    recipe(
        "toy",
        "20200101",
        "source 'file:///nowhere/toy-20200101.tgz', sha256: '" + Sha256.of(FILE) + "'");
    site.ladle("fetch", "toy").succeeds().says("may be another version", DEBIANS);
  }

  @Test
  void theChecksumOfAnAlternativeIsFoundByItsName() {
    String source = "source('file:///nowhere/%s', sha256: '%s') { debian '%s' }";
    recipe("toy", source.formatted(NAME, Sha256.of(""), DEBIANS));
    site.ladle("checksum", "toy").succeeds().says(Sha256.of(FILE).hex(), "added");
    recipe("toy", source.formatted(NAME, Sha256.of(""), "toy_1.0.orig.tar.gz"));
    site.ladle("checksum", "toy").fails().says("no file there has this name");
  }

  @Test
  void anotherArchiveOfThePackageMayBeMissing() throws IOException {
    Files.delete(site.root().resolve("debian/pool/libtoy_1.0.orig-extra.tar.gz"));
    fetch("file:///nowhere/" + NAME).succeeds().says("from Debian");
  }

  @Test
  void anIndexThatIsNotSignedByTheKeyringIsRefused() {
    site.write("keys.gpg", "");
    fetch("file:///nowhere/" + NAME).fails().says("Debian stable: apt-get:", "not signed");
    assertThat(cached()).doesNotExist();
  }
}
