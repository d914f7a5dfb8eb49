package ladle.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeletionTest extends SiteTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWideTreeGoesWholeAndWhatItsLinksPointAtStays(boolean large) throws IOException {
    Path kept = site.write("outside/kept", "kept");
    site.shell(
            """
            mkdir -p tree/{1..20}/{1..10}; touch tree/{1..20}/{1..10}/{a,b}
            ln -s "$PWD/outside" tree/3/link; ln -s "$PWD/outside" link; chmod 500 tree/4/4 tree/5
            """)
        .succeeds();
    for (String name : new String[] {"tree", "link", "never-there"}) {
      if (large) {
        Deletion.largeTree(site.root().resolve(name));
      } else {
        Deletion.tree(site.root().resolve(name));
      }
      assertThat(site.root().resolve(name)).doesNotExist();
    }
    assertThat(kept).hasContent("kept");
  }
}
