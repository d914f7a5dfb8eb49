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

  @ParameterizedTest
  @ValueSource(strings = {"'../tools/%s'", "{'filename': '%s', 'alt_location': 'tools'}"})
  void anotherPackagesFolderOfASourcePathIsFound(String form) {
    site.write("prefix/sources/t/tools/" + NAME, TEXT);
    fetchWith("sources = [" + form.formatted(NAME) + "]").succeeds();
  }

  @Test
  void easyBuildsServerIsTriedAfterUpstreamAndCountsAsUpstream() throws IOException {
    site.write("web/t/toy/" + NAME, TEXT);
    Server server = server(Server.serving(site.root()));
    String lines = "source_urls = ['" + server.url("/gone") + "']\nsources = [SOURCE_TAR_GZ]";
    site.with("LADLE_EASYBUILD_SOURCES", server.url("/web")).with("LADLE_UPSTREAM", "false");
    fetchWith(lines).fails();
    site.with("LADLE_UPSTREAM", "true");
    fetch("file:///nowhere/" + NAME).fails();
    assertThat(server.requests).isEmpty();
    fetchWith(lines).succeeds().says("from EasyBuild's server");
    assertThat(server.requests)
        .extracting(Server.Request::target)
        .containsExactly("/gone/" + NAME, "/web/t/toy/" + NAME);
  }

  @Test
  void aWebMirrorMayBeLaidOutByLetterWithExtensionsApart() throws IOException {
    site.write("web/t/toy/" + NAME, TEXT);
    site.write("web/t/toy/extensions/extra-2.tar.gz", "extra");
    site.with("LADLE_MIRRORS", server(Server.serving(site.root())).url("/web"))
        .with("LADLE_UPSTREAM", "false");
    fetchWith(
            """
            sources = [SOURCE_TAR_GZ]
            exts_defaultclass = 'PerlModule'
            exts_list = [('extra', '2', {'checksums': ['%s']})]"""
                .formatted(Sha256.of("extra")))
        .succeeds()
        .says(NAME + " from mirror", "extra-2.tar.gz from mirror");
  }

  @Test
  void downloadInstructionsAreShownWhenTheSourceIsMissing() {
    String general = "download_instructions = 'Register first.\\nThen ask for %(version)s.'\n";
    fetchWith(general + "sources = [SOURCE_TAR_GZ]")
        .fails()
        .says("Register first.", "Then ask for 1.0.", site.layout().sources().toString());
    fetchWith(general + "sources = [{'filename': SOURCE_TAR_GZ, 'download_instructions': 'Ring.'}]")
        .fails()
        .says("Ring.")
        .doesNotSay("Register");
  }

  @Test
  void aNameThatLeadsUpIsFoundFromAUrl() throws IOException {
    site.write("web/old/" + NAME, TEXT);
    String folder = server(Server.serving(site.root())).url("/web/new");
    fetchWith("source_urls = ['" + folder + "']\nsources = ['../old/" + NAME + "']").succeeds();
  }
}
