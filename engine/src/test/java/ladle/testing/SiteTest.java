package ladle.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test that has a fresh {@link Site}. */
public abstract class SiteTest {
  protected Site site;

  @BeforeEach
  final void makeSite(@TempDir Path folder) {
    site = new Site(folder);
  }
}
