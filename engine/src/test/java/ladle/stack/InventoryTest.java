package ladle.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ladle.model.Sha256;
import ladle.testing.NeedsConda;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.cyclonedx.Version;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Component;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which of a site's modules has this library or that extension? */
class InventoryTest extends SiteTest {
  private static final String LINK = "echo 'int main(){}' | cc -xc - -Wl,--no-as-needed $LDFLAGS";
  private static final String PATCH = "--- a/README\n+++ b/README\n@@ -1 +1 @@\n-old\n+new\n";

  private Sha256 source;

  /** A zlib of the site's own, a user of it, and a bundle that uses the host's through libpng. */
  @BeforeEach
  void installAStack() {
    site.add(
        Toy.named("zlib")
            .running(
                "install",
                "mkdir $1/lib; cd $1/lib; cc -shared -xc /dev/null -Wl,-soname,libz.so.1"
                    + " -o libz.so.1.0; ln -s libz.so.1.0 libz.so.1; ln -s libz.so.1 libz.so"));
    site.add(Toy.named("tool"));
    site.add(
        Toy.named("user").with("dep 'zlib/1.0'").running("install", LINK + " -lz -o $1/bin/z"));
    source = site.publish("bundle-2.0", Map.of("README", "old\n"));
    site.write("recipes/fix it.patch", PATCH);
    site.recipe(
        "bundle-2.0",
        """
        recipe 'bundle', '2.0'
        about 'A "bundle"', homepage: 'not a URL', license: 'Our own'
        source 'https://me:secret@example.org/bundle-2.0.tar.gz?token=secret', sha256: '%s'
        patch 'fix it.patch', sha256: '%s'
        buildDep 'tool/1.0'
        step('install') {
            write prefix / 'lib/site-packages/py_ext-2.1.dist-info/METADATA', ''
            write prefix / 'lib/site-packages/unlisted-0.3.dist-info/METADATA', ''
            write prefix / 'Rext/Meta/package.rds', ''
            run 'sh', '-c', $/%s -lpng -o "$$1/png"/$, 'sh', prefix
        }
        check { files 'png' }
        module { extensions 'Py.Ext/2.1', 'Rext/1.0-2' }
        """
            .formatted(source, Sha256.of(PATCH), LINK.replace("$", "$$")));
    site.ladle("install", "user", "bundle").succeeds();
  }

  private void forgetWhatTheFirstReleaseDidNotRecord() throws IOException {
    try (Stream<Path> receipts = Files.list(site.layout().state().resolve("receipts"))) {
      for (Path file : receipts.toList()) {
        JsonObject receipt = JsonParser.parseString(Site.read(file)).getAsJsonObject();
        receipt.remove("circumstances");
        receipt.getAsJsonObject("build").getAsJsonObject("recipe").remove("provenance");
        Files.writeString(file, receipt.toString());
      }
    }
  }

  @Test
  void whyNamesWhatLinksEachCopyOfALibraryAndWhatHoldsAnExtension() throws IOException {
    forgetWhatTheFirstReleaseDidNotRecord();
    Path own = site.software("zlib/1.0/lib/libz.so.1.0");
    site.ladle("why", "libz.so.1")
        .succeeds()
        .says(
            own + ", of zlib/1.0, is linked by\n  user/1.0  bin/z\n",
            "of the host, is linked by\n  bundle/2.0  png  (through the host's libpng16.so.16)\n");
    site.ladle("why", own.toString()).says("user/1.0").doesNotSay("bundle");
    site.ladle("why", "libz.so.10").prints("no installation links or holds libz.so.10");
    site.ladle("why", "py-ext").prints("Py.Ext 2.1 is an extension of bundle/2.0");
    site.ladle("why", "Rext/9").fails();
    Files.delete(own);
    site.ladle("why", "libz.so", "--json").succeeds().doesNotSay(own.toString()).says("user/1.0");
  }

  private Bom validBill(String... specs) throws Exception {
    String[] words = Stream.concat(Stream.of("sbom"), Stream.of(specs)).toArray(String[]::new);
    byte[] text = site.ladle(words).succeeds().doesNotSay("secret").out().getBytes(UTF_8);
    var parser = new org.cyclonedx.parsers.JsonParser();
    assertThat(parser.validate(text, Version.VERSION_16)).isEmpty();
    return parser.parse(text);
  }

  private static Component named(Bom bill, String name) {
    return bill.getComponents().stream()
        .filter(component -> component.getName().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theBillValidatesAndNamesSourcesPatchesExtensionsAndHostLibraries() throws Exception {
    Bom bill = validBill("bundle");
    Component bundle = named(bill, "bundle");
    assertThat(bundle.getExternalReferences()).hasSize(1);
    assertThat(bundle.getExternalReferences().get(0).getUrl())
        .isEqualTo("https://example.org/bundle-2.0.tar.gz");
    assertThat(bundle.getPurl()).startsWith("pkg:generic/bundle@2.0?").contains(source.hex());
    assertThat(bundle.getPedigree().getPatches()).hasSize(1);
    assertThat(named(bill, "tool").getScope()).isEqualTo(Component.Scope.EXCLUDED);
    List<String> urls = bill.getComponents().stream().map(Component::getPurl).toList();
    assertThat(urls)
        .contains("pkg:pypi/py-ext@2.1", "pkg:pypi/unlisted@0.3", "pkg:cran/Rext@1.0-2")
        .anyMatch(url -> url.matches("pkg:deb/\\w+/libpng16.*@1\\.6.*arch=.*"))
        .noneMatch(url -> url.contains("zlib"));
    List<String> references = bill.getComponents().stream().map(Component::getBomRef).toList();
    assertThat(references).doesNotHaveDuplicates();
    assertThat(bill.getDependencies().stream().filter(it -> it.getRef().equals("bundle/2.0")))
        .singleElement()
        .satisfies(
            it ->
                assertThat(it.getDependencies().stream().map(need -> need.getRef()))
                    .containsExactlyInAnyOrderElementsOf(
                        references.stream().filter(name -> !name.equals("bundle/2.0")).toList()));

    forgetWhatTheFirstReleaseDidNotRecord();
    site.ladle("uninstall", "tool").succeeds();
    assertThat(validBill("bundle").getComponents().stream().map(Component::getBomRef))
        .containsExactlyInAnyOrderElementsOf(references);
    site.write("prefix/state/receipts/zlib@1.0.json", "{");
    site.ladle("sbom", "user").fails().says("zlib@1.0.json");
  }

  @Test
  @NeedsConda("syft")
  void syftReadsTheBill() {
    site.write("bill.json", site.ladle("sbom").succeeds().out());
    site.with("SYFT_CHECK_FOR_APP_UPDATE", "false")
        .launch(List.of(Site.TOOLS + "/syft/bin/syft", "convert", "bill.json", "-o", "purls"))
        .finish()
        .succeeds()
        .says("pkg:generic/zlib@1.0", "pkg:pypi/py-ext@2.1", "pkg:cran/Rext@1.0-2", "pkg:deb/");
  }
}
