package ladle.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import ladle.model.Sha256;
import ladle.testing.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the sources of a .eb file are found. */
class EasyconfigSourceTest extends Fetching {
  private static final String CHECKSUM =
      "checksums = [{'" + NAME + "': '" + Sha256.of(FILE) + "'}]";
  private static final String TEXT = new String(FILE, UTF_8);

  private Result fetchWith(String lines) {
    return site.ladle("fetch", easyconfig("1.0", lines + "\n" + CHECKSUM));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'%s'", "{'filename': '%s'}"})
  void aSourceGivenAsAUrlHasTheChecksumOfItsBaseName(String form) throws IOException {
    String url = server(Server.sending(FILE)).url("/releases/" + NAME);
    fetchWith("sources = [" + form.formatted(url) + "]").succeeds();
    assertThat(cached()).hasBinaryContent(FILE);
  }

  @Test
  void aNameThatLeadsUpIsFoundFromTheFileAndStaysInsideTheCache() throws IOException {
    site.write("shared/" + NAME, TEXT);
    fetchWith("sources = ['../shared/" + NAME + "']").succeeds();
    assertThat(cacheContent()).containsExactly(cached());
  }

  @Test
  void aNameThatLeadsUpIsFoundFromAUrl() throws IOException {
    site.write("web/old/" + NAME, TEXT);
    String folder = server(Server.serving(site.root())).url("/web/new");
    fetchWith("source_urls = ['" + folder + "']\nsources = ['../old/" + NAME + "']").succeeds();
  }
}
