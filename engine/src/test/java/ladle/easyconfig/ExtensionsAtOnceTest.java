package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExtensionsAtOnceTest extends InstallsToys {
  private final StringBuilder extensions = new StringBuilder();

  @BeforeEach
  void writeTheKind() {
    site.write("marks/.keep", "");
    site.write(
        "recipes/kinds/Plugin.groovy",
        """
        kind 'Plugin'
        waitsFor namedIn: 'NEEDS', within: /^Needs:.*/
        step('install') {
            run 'sh', 'build.sh'
            write prefix / name, name
        }
        """);
  }

  /** Its script runs among the marks, and can wait there for another's. */
  private void extension(String name, String needs, String script) {
    String text =
        """
        cd %s/marks; echo %s >> order; touch %2$s.began; echo 'said by %2$s'
        await() { n=0; until [ -e $1 ]; do n=$((n+1)); [ $n -lt 600 ] || exit 9; sleep 0.05; done; }
        set -e; %s
        touch %2$s.ended
        """
            .formatted(site.root(), name, script);
    Map<String, String> files =
        needs.isEmpty() ? Map.of("build.sh", text) : Map.of("build.sh", text, "NEEDS", needs);
    extensions.append(
        "('%s', '1', {'checksums': ['%s']}),\n".formatted(name, site.publish(name + "-1", files)));
  }

  private Path bundle() {
    return files.bundle(
        "toy",
        "1.0",
        "system",
        """
        exts_defaultclass = 'Plugin'
        exts_default_options = {'source_urls': ['https://example.org']}
        exts_list = [%s]
        sanity_check_paths = {'files': ['a'], 'dirs': []}
        """
            .formatted(extensions));
  }

  private List<String> order() {
    return Site.read(site.root().resolve("marks/order")).lines().toList();
  }

  @Test
  void extensionsBuildAtOnceUnlessOneNamesAnother() {
    extension("a", "Needs:", "await c.began");
    extension("b_x", "Needs: A (>= 1)", "test -e a.ended");
    extension("c", "Needs:\nSuggests: a", "await a.began");
    extension("d", "Needs: b-x", "test -e b_x.ended");
    install(bundle(), "-j", "2").succeeds().says("extension c, with 0 of 4 built");
    assertThat(order()).containsExactlyInAnyOrder("a", "b_x", "c", "d");
    site.ladle("log", "toy/1.0").says("==> c:install\n$ sh build.sh\nsaid by c", "said by d");
  }

  @Test
  void noMoreRunThanThereAreJobs() {
    for (String name : List.of("a", "b", "c", "d", "e")) {
      extension(
          name, "Needs:", "mkdir run$$; sleep 0.2; ls -d run* | wc -l >> counts; rmdir run$$");
    }
    install(bundle(), "-j", "2").succeeds();
    assertThat(Site.read(site.root().resolve("marks/counts")).lines())
        .hasSize(5)
        .isSubsetOf("1", "2");
  }

  @Test
  void oneThatDoesNotTellWaitsForAllAndAllWaitForIt() {
    extension("a", "Needs:", "sleep 0.3");
    extension("b", "", "test -e a.ended; sleep 0.3");
    extension("c", "Needs:", "test -e b.ended");
    install(bundle(), "-j", "3").succeeds();
    assertThat(order()).containsExactly("a", "b", "c");
  }

  @Test
  void oneThatLeftOutANeedIsTriedAgainInItsTurn() {
    extension("a", "Needs:", "await b.failed");
    extension("b", "Needs:", "[ -e a.ended ] || { trap 'touch b.failed' EXIT; exit 1; }");
    install(bundle(), "-j", "2").succeeds();
    assertThat(order()).containsExactlyInAnyOrder("a", "b", "b");
  }

  @Test
  void aFailureNamesItsExtensionAndResumeGoesOnFromThere() {
    extension("a", "Needs:", "await b.began");
    extension("b", "Needs:", "[ -e mended ] || { echo 'error: b is broken'; exit 1; }");
    extension("c", "Needs: b", "true");
    Path bundle = bundle();
    install(bundle, "-j", "2").failedAt("b:install").says("error: b is broken");
    site.write("marks/mended", "");
    site.write("marks/order", "");
    install(bundle, "-j", "2", "--resume").succeeds();
    assertThat(order()).containsExactly("b", "c");
    assertThat(site.software("toy/1.0").resolve("a")).exists();
  }
}
