package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ladle.model.Sha256;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A site with one recipe, toy, whose source is {@link #FILE}. */
abstract class Fetching extends SiteTest {
  static final byte[] FILE = "0123456789".repeat(10_000).getBytes(UTF_8);
  static final String NAME = "toy-1.0.tar.gz";

  private final List<Server> servers = new ArrayList<>();

  @BeforeEach
  void useUpstreamAlone() {
    site.with("LADLE_UPSTREAM", "true")
        .with("LADLE_MIRRORS", "")
        .with("LADLE_EASYBUILD_SOURCES", "none");
  }

  @AfterEach
  void stopServers() {
    servers.forEach(Server::close);
  }

  Server server(HttpHandler handler) throws IOException {
    Server server = new Server(handler);
    servers.add(server);
    return server;
  }

  void recipe(String name, String source) {
    recipe(name, "1.0", source);
  }

  void recipe(String name, String version, String source) {
    site.recipe(
        name + "-" + version,
        "recipe '"
            + name
            + "', '"
            + version
            + "'\n"
            + source
            + "\nstep('install') { mkdir prefix / 'bin' }\ncheck { run 'true' }\n");
  }

  /** Writes toy's .eb file, and returns its path. */
  String easyconfig(String version, String lines) {
    String text =
        """
        easyblock = 'Binary'
        name = 'toy'
        version = '%s'
        homepage = 'https://example.org'
        description = 'A toy'
        toolchain = SYSTEM
        %s
        """;
    return site.write("easyconfigs/toy-" + version + ".eb", text.formatted(version, lines))
        .toString();
  }

  void toyAt(String url) {
    recipe("toy", "source '" + url + "', sha256: '" + Sha256.of(FILE) + "'");
  }

  Result fetch(String url, String... flags) {
    toyAt(url);
    return site.ladle(
        Stream.concat(Stream.of("fetch", "toy/1.0"), Stream.of(flags)).toArray(String[]::new));
  }

  Path cached() {
    return site.layout().sources().resolve("v1/" + Sha256.of(FILE) + "/" + NAME);
  }

  /** Every file in the cache that holds anything. */
  List<Path> cacheContent() throws IOException {
    try (Stream<Path> files =
        Files.find(
            site.layout().sources(),
            9,
            (path, facts) -> facts.isRegularFile() && facts.size() > 0)) {
      return files.toList();
    }
  }
}
