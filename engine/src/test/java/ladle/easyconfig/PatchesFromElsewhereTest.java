package ladle.easyconfig;

import java.io.IOException;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.PlainEasyconfig;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class PatchesFromElsewhereTest extends SiteTest {
  private static final String DIFF = "--- a/README\n+++ b/README\n@@ -1 +1 @@\n-%s\n+%s\n";

  @Test
  void aPatchIsDownloadedFromItsUrl() throws IOException {
    Sha256 digest = Sha256.of(site.write("mirror/far.patch", DIFF.formatted("first", "far")));

    installs("patches = ['https://example.org/far.patch']\nchecksums += ['" + digest + "']", "far");
  }

  @Test
  void anArchiveAmongThePatchesComesFromTheSourcesUrls() {
    Sha256 digest = site.publish("data", Map.of("x", ""));

    installs("patches = [('data.tar.gz', '.')]\nchecksums += ['" + digest + "']", "first");

    site.withModule("toy/1", "test -s $EBROOTTOY/data.tar.gz").succeeds();
  }

  @Test
  void aPatchLiesWithAnotherPackage() {
    site.write("recipes/o/Other/shared.patch", DIFF.formatted("first", "shared"));

    installs("patches = [{'name': 'shared.patch', 'alt_location': 'Other'}]", "shared");
  }

  @Test
  void aPatchsOptionsAreFollowed() {
    site.write("recipes/back.patch", DIFF.formatted("before", "first"));

    installs("patches = [{'name': 'back.patch', 'opts': '--reverse'}]", "before");
  }

  private void installs(String patches, String readme) {
    PlainEasyconfig.add(
        site,
        "toy",
        Map.of("README", "first\n"),
        "easyblock = 'Tarball'\n"
            + patches
            + "\nsanity_check_paths = {'files': ['README'], 'dirs': []}");
    site.ladle("install", "toy").succeeds();
    site.withModule("toy/1", "cat $EBROOTTOY/README").prints(readme);
  }
}
