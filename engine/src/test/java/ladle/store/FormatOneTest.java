package ladle.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;

/** The fixture was written by the first release, and a later one must read it as it is. */
class FormatOneTest extends SiteTest {
  private static final Path FIXTURE =
      Site.CHECKOUT.resolve("engine/src/test/resources/ladle/store/format-1");

  /** It holds base, and toy with a rebuild that was killed in its install step. */
  @Test
  void aTreeOfTheFirstFormatIsRecoveredRegeneratedAndUninstalled() {
    site.shell(
            """
            cp -r '%s' prefix
            chmod -R u=rwX,go=rX,g-s prefix
            grep -rlZ /opt/ladle prefix | xargs -0 sed -i "s|/opt/ladle|$PWD/prefix|g"
            """
                .formatted(FIXTURE))
        .succeeds();
    site.ladle("list").succeeds().says("rolled back an interrupted change to toy/1.0", "base/1.0");
    site.ladle("verify").succeeds();
    site.shell("rm -r prefix/modules").succeeds();
    site.ladle("module", "--all").succeeds();
    site.withModule("toy/1.0", "toy; base; echo $TOY_ANSWER").prints("toy 1.0", "base 1.0", "42");
    site.ladle("uninstall", "toy/1.0", "base/1.0").succeeds();
    assertThat(site.layout().software()).isEmptyDirectory();
  }
}
