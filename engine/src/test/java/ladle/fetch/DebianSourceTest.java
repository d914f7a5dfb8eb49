package ladle.fetch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import ladle.model.Sha256;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Real apt-get against a small signed archive on loopback. */
class DebianSourceTest extends Fetching {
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
