package ladle.binary;

import static ladle.testing.Toy.named;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import ladle.fs.Deletion;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;

/** A test with a key, in whose site top needs lib, and lib was built with tool. */
abstract class CacheSite extends SiteTest {
  static final Toy LIB = named("lib").with("buildDep 'tool/1.0'");
  static final Toy TOP = named("top").dependingOn(LIB);

  @BeforeEach
  void makeKeysAndRecipes() {
    site.shell(
            """
            for key in key other; do ssh-keygen -q -t ed25519 -N '' -f $key; done
            echo "builder@example.org namespaces=\\"ladle\\" $(cat key.pub)" > signers
            """)
        .succeeds();
    Stream.of(named("tool"), LIB, TOP).forEach(site::add);
  }

  Result push(String place, String... specs) {
    return ladle(Stream.of("push", "--to", place, "--key", "key"), specs);
  }

  /** Installs top, pushes it, and deletes the tree with its sources. */
  void pushAndForget(String place) throws IOException {
    site.ladle("install", "top").succeeds();
    push(place, "top").succeeds();
    Deletion.tree(site.prefix());
  }

  Result take(String place, String... more) {
    return ladle(
        Stream.of("install", "top", "--binary-cache", place, "--trusted-keys", "signers"), more);
  }

  Path stored(String module, String ending) throws IOException {
    try (Stream<Path> files = Files.list(site.root().resolve("cache/v1/" + module))) {
      return files.filter(file -> file.toString().endsWith(ending)).findFirst().orElseThrow();
    }
  }

  private Result ladle(Stream<String> first, String... more) {
    return site.ladle(Stream.concat(first, Stream.of(more)).toArray(String[]::new));
  }
}
