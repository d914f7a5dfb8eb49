package ladle.build.source;

import java.io.IOException;
import ladle.model.Sha256;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

/** Names that are not UTF-8, from the archive to the installation. */
class Latin1NamesTest extends SiteTest {
  @Test
  void theyAreCopiedByAWildcardAndVerifiedApart() throws IOException {
    site.shell(
            """
            for accent in $'\\xe8' $'\\xe9'; do mkdir -p p/d$accent; echo $accent >p/d$accent/caf$accent; done
            tar cf mirror/p.tar p
            """)
        .succeeds();
    site.recipe(
        "p-1",
        """
        recipe 'p', '1'
        source 'https://example.org/p.tar', sha256: '%s'
        step('install') { copy '*', into: prefix / 'data' }
        check { files 'data/*/caf*' }
        """
            .formatted(Sha256.of(site.mirror().resolve("p.tar"))));
    site.ladle("install", "p").succeeds();
    site.shell("diff -r p prefix/software/p/1/data").succeeds();
    site.ladle("verify").succeeds();

    site.shell("echo other >prefix/software/p/1/data/d$'\\xe8'/caf$'\\xe8'").succeeds();
    site.ladle("verify").fails().says("changed: data/d").doesNotSay("missing");
  }
}
