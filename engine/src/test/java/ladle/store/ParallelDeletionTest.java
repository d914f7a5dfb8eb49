package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

class ParallelDeletionTest extends SiteTest {
  @Test
  void aWideTreeGoesWholeAndWhatItsLinksPointAtStays() throws IOException {
    Path kept = site.write("outside/kept", "kept");
    site.shell(
            """
            mkdir -p tree/{1..20}/{1..10}; touch tree/{1..20}/{1..10}/{a,b}
            ln -s "$PWD/outside" tree/3/link; ln -s "$PWD/outside" link; chmod 500 tree/4/4 tree/5
            """)
        .succeeds();
    for (String name : new String[] {"tree", "link", "never-there"}) {
      ParallelDeletion.delete(site.root().resolve(name));
      assertThat(site.root().resolve(name)).doesNotExist();
    }
    assertThat(kept).hasContent("kept");
  }
}
