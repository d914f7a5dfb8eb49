package ladle.binary;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import ladle.binary.place.LayoutFolder;
import ladle.binary.place.Oci;
import ladle.host.Sharing;
import ladle.testing.CacheServers;
import ladle.testing.GiteaServer;
import ladle.testing.NeedsConda;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PlacesTest extends CacheSite {
  @AutoClose private static CacheServers servers;

  @BeforeAll
  static void startTheServers() throws IOException {
    servers = new CacheServers();
  }

  @Test
  void aWebServerGetsTheLoginAndNoLogOrOtherHostDoes() throws IOException {
    String place = "http://" + CacheServers.LOGIN + "@" + servers.web() + "/cache";
    site.ladle("install", "top").succeeds();
    push("http://" + servers.web() + "/cache", "top").fails().says("HTTP 401");
    push(place, "top").succeeds();
    long puts = servers.requests(false).stream().filter(line -> line.startsWith("PUT")).count();
    pushAndForget(place);
    assertThat(servers.requests(false))
        .filteredOn(line -> line.startsWith("PUT"))
        .hasSize((int) puts);
    take(place.replace("/cache", "/moved/cache"), "--binary-only", "--report", "report.md")
        .succeeds()
        .doesNotSay("saucepan");
    assertThat(servers.requests(true)).isNotEmpty().containsOnly("GET -");
    site.shell("! grep -r saucepan prefix report.md").succeeds();
  }

  @Test
  void aRegistryHoldsAModuleWhoseNameIsNoTag() throws IOException {
    site.add(TOP.version("2+x"));
    pushAndForget("oci://" + servers.registry() + "/cache");
    take("oci://" + servers.registry() + "/cache", "--binary-only").succeeds();
    site.withModule("top/2+x", "top").prints("top 2+x");
  }

  @Test
  @NeedsConda("gitea")
  void giteasRegistryTakesDockersStoredLogin() throws IOException {
    try (GiteaServer gitea = new GiteaServer()) {
      String place = "oci://" + gitea.host() + "/maintainer/cache";
      site.ladle("install", "top").succeeds();
      push(place, "top").fails().says("its login is missing or wrong");
      String auth =
          Base64.getEncoder().encodeToString(("maintainer:" + gitea.token()).getBytes(UTF_8));
      site.write(
          "home/.docker/config.json",
          "{\"auths\": {\"%s\": {\"auth\": \"%s\"}}}".formatted(gitea.host(), auth));
      pushAndForget(place);
      take(place, "--binary-only").succeeds().doesNotSay(gitea.token(), auth);
    }
  }

  @Test
  void aCacheThatIsDownCostsOneWarning() throws IOException {
    String closed;
    try (CacheServers gone = new CacheServers()) {
      closed = gone.web();
    }
    String place = "http://" + closed;
    assertThat(take(place, "--push-to", place, "--key", "key").succeeds().all())
        .containsOnlyOnce("cannot be read")
        .containsOnlyOnce("cannot reach");
    assertThat(push(place, "top").fails().all()).containsOnlyOnce("cannot reach");
  }

  @Test
  void anImageHasALayerForEachInstallationOnABaseThatHasItsLibraries() {
    site.ladle("install", "top").succeeds();
    site.shell(
            """
            mkdir -p root/usr/lib; ln -s usr/lib root/lib; cp $(gcc -print-file-name=libc.so.6) root/usr/lib
            tar -C root -cf full.tar .; mkdir -p gone/usr/lib; touch gone/usr/lib/.wh.libc.so.6; tar -C gone -cf gone.tar .
            skopeo --insecure-policy copy -q tarball:full.tar oci:bases:full
            skopeo --insecure-policy copy -q tarball:full.tar:gone.tar oci:bases:bare
            """)
        .succeeds();
    String image = servers.registry() + "/images/top:1";
    site.ladle("image", "top", "--from", "bases:bare", "--to", "out")
        .fails()
        .says("top/1.0: it needs libc.so.6, which the base lacks");
    assertThat(site.root().resolve("out")).doesNotExist();
    site.ladle("image", "top", "--from", "bases:full", "--to", "oci://" + image)
        .succeeds()
        .says("3 layers");
    site.ladle("image", "lib", "--from", "bases:full", "--to", "out:lib").succeeds();
    site.ladle("image", "tool", "--from", "oci://" + image, "--to", "out:more")
        .succeeds()
        .says("4 layers");
    String shared =
        site.shell("skopeo inspect --format '{{index .Layers 1}}' oci:out:lib")
            .succeeds()
            .out()
            .strip();
    site.shell("skopeo inspect --tls-verify=false docker://" + image)
        .says(shared, "PATH=" + site.software("top/1.0") + "/bin:" + site.software("lib/1.0"));
    site.shell("skopeo --insecure-policy copy -q oci:out:more dir:copy").succeeds();
  }

  @Test
  void imagesThatAreWrittenIntoOneFolderAtOnceAllStayAndSoDoesAnotherTools() throws IOException {
    String others =
        "{\"mediaType\":\"%s\",\"digest\":\"sha256:%s\",\"size\":2,\"artifactType\":\"a/b\"}"
            .formatted(Oci.MANIFEST, "0".repeat(64));
    Path index =
        site.write("images/index.json", "{\"schemaVersion\":2,\"manifests\":[" + others + "]}");
    Oci.Manifest image = new Oci.Manifest(Oci.Descriptor.of("a/b", index), List.of());
    Oci folder = new LayoutFolder(index.getParent(), Sharing.usual());
    List<String> tags = IntStream.range(0, 16).mapToObj(number -> "tag" + number).toList();
    tags.parallelStream().forEach(Failable.asConsumer(tag -> folder.put(tag, image)));
    for (String tag : tags) {
      assertThat(folder.manifest(tag)).as(tag).isPresent();
    }
    assertThat(index).content().contains(others);
  }
}
