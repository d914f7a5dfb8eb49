package ladle.binary;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import ladle.fs.Deletion;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

class RefusingBinariesTest extends CacheSite {
  /** Each case starts in lib's folder of a fresh copy of the cache. */
  private static final String PRELUDE =
      """
      top=$PWD; rm -rf cache; cp -r good cache; cd cache/v1/lib/1.0
      record=$(echo *.json) archive=$(echo *.zst)
      digest() { sha256sum "$1" | cut -c-64; }
      point() { for hint in *.ref list; do echo $1 > $hint; done; }
      sign() { rm -f $1.sig; ssh-keygen -q -Y sign -n ladle -f $top/$2 $1; }
      # Makes the file 'new' the archive of a rightly signed record.
      publish() {
        sed "s/${archive%%.*}\\",\\"bytes\\":[0-9]*/$(digest new)\\",\\"bytes\\":$(stat -c %s new)/" $record > draft
        mv new $(digest new).tar.zst; name=$(digest draft); mv draft $name.json; sign $name.json key; point $name
      }
      """;

  private void isRefused(String change, String reason) {
    site.shell(PRELUDE + change).succeeds();
    take("cache", "--binary-only").fails().says("lib/1.0", "is refused", reason);
    assertThat(site.prefix().resolve("software/lib")).doesNotExist();
    assertThat(site.moduleFile("lib/1.0")).doesNotExist();
  }

  @Test
  void nothingUntrustedGetsIn() throws IOException {
    pushAndForget("good");
    isRefused("rm *.sig", "it is not signed");
    isRefused("sign $record other", "which is not trusted");
    isRefused("echo no > $record.sig", "its signature is damaged");
    isRefused("sed -i s/lib/lob/ $record", "it does not match its signature");
    isRefused(
        "cp ../../top/1.0/*.json $record; cp ../../top/1.0/*.sig $record.sig",
        "another record than its name says");
    isRefused(
        "cp ../../top/1.0/* .; point $(basename ../../top/1.0/*.json .json)",
        "it is the record of top/1.0");
    isRefused("truncate -s -9 $archive", "it is cut short");
    isRefused("echo more >> $archive", "longer than its record says");
    isRefused("printf XXXX | dd of=$archive bs=1 seek=99 conv=notrunc", "does not have the digest");
    isRefused(
        "echo x > f; tar --zstd -Pcf new --transform 's,^,../../,' f; publish",
        "outside its folder");
    isRefused(
        "ln -s $top l; echo x > f; tar --zstd -cf new l --transform 's,^f,l/f,' f; publish",
        "outside its folder");
    isRefused(
        "head -c 9000000 /dev/zero > f; tar --zstd -cf new f; publish", "more than the limit");
    assertThat(site.root().resolve("f")).doesNotExist();
  }

  @Test
  void sshKeygenAndLadleAcceptEachOthersSignatures() throws IOException {
    pushAndForget("good");
    site.shell(
            PRELUDE
                + "ssh-keygen -Y verify -f $top/signers -I builder@example.org -n ladle -s $record.sig < $record; sign $record key")
        .succeeds();
    site.write(
        "signers",
        "\uFEFF# Ours\r\n\r\n" + Site.read(site.root().resolve("signers")).replace("\n", "\r\n"));
    take("cache", "--binary-only").succeeds();
  }

  @Test
  void aKeyCountsOnlyWhereAndWhenItsLineAllows() {
    for (String option :
        new String[] {
          "namespaces=\"git\"",
          "namespaces=\"*,!ladle\"",
          "valid-before=\"20200101\"",
          "cert-authority"
        }) {
      site.shell("echo me '" + option + "' $(cat key.pub) > signers").succeeds();
      take("cache").isRefused().says("allows no Ed25519 key");
    }
    site.ladle("install", "top", "--binary-cache", "cache").isRefused().says("--trusted-keys");
    site.ladle("install", "top", "--binary-cache", "cache", "--trusted-keys", "key")
        .isRefused()
        .says("key:1")
        .doesNotSay("BEGIN");
    site.ladle("install", "top", "--push-to", "cache", "--key", "key.pub")
        .isRefused()
        .says("the private half");
    site.shell("ssh-keygen -q -p -N secret -f key").succeeds();
    push("cache", "top").isRefused().says("it has a passphrase");
  }

  @Test
  void aPushThatWasCutShortLeavesNoEntryAndTheNextMendsIt() throws IOException {
    site.ladle("install", "top").succeeds();
    push("good", "top").succeeds();
    for (String unwritten :
        new String[] {"list *.ref", "list *.ref *.json", "list *.ref *.json *.sig", "*.zst"}) {
      site.shell(PRELUDE + "rm " + unwritten).succeeds();
      push("cache", "top").succeeds().says("lib/1.0: pushed", "top/1.0  already there");
    }
  }

  @Test
  void aDamagedArchiveIsMendedByForceAndAMissingFolderIsTold() throws IOException {
    site.ladle("install", "top").succeeds();
    push("good", "top").succeeds();
    site.shell(PRELUDE + "printf XXXX | dd of=$archive bs=1 seek=99 conv=notrunc").succeeds();
    push("cache", "lib", "--force").succeeds();
    Deletion.tree(site.prefix());
    take("cahce", "--binary-only").fails().says("cannot be read: there is no such folder");
    take("cache", "--binary-only").succeeds();
  }

  @Test
  void aBuildFromBeforeAKindsRevisionIsNotTaken() throws IOException {
    String kind = "kind 'Note', revision: %d\nstep('install') { write prefix / 'note', '' }\n";
    site.write("recipes/kinds/Note.groovy", kind.formatted(1));
    site.recipe("top-1.0", "recipe 'top', '1.0'\nbuild 'Note'");
    pushAndForget("cache");
    site.write("recipes/kinds/Note.groovy", kind.formatted(2));
    take("cache", "--push-to", "cache", "--key", "key")
        .succeeds()
        .says("it is older than revision 2 of Note", "top/1.0: pushed");
  }
}
