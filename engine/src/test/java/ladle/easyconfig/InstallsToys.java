package ladle.easyconfig;

import java.nio.file.Path;
import java.util.stream.Stream;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;

/** A test that installs toy/1.0 from .eb files. */
abstract class InstallsToys extends SiteTest {
  Easyconfigs files;

  @BeforeEach
  void makeFiles() {
    files = new Easyconfigs(site);
  }

  Result install(Path file, String... flags) {
    return site.ladle(
        Stream.concat(Stream.of("install", file.toString()), Stream.of(flags))
            .toArray(String[]::new));
  }

  Result afterInstalling(Path file, String script) {
    install(file).succeeds();
    return site.withModule("toy/1.0", script);
  }
}
