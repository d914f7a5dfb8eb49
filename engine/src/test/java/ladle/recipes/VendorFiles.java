package ladle.recipes;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Sha256;
import ladle.testing.Site;

/** Small .eb files around toy archives. */
record VendorFiles(Site site) {
  private static final Pattern TOOLCHAIN = Pattern.compile("'name': '(.*)', 'version': '(.*)'");

  VendorFiles {
    site.with("LADLE_NVIDIA_GPUS", "8.0").with("LADLE_AMD_GPUS", "none");
  }

  static String installer(String name) {
    return Site.read(Site.CHECKOUT.resolve("engine/src/test/resources/vendors/" + name + ".sh"));
  }

  /** {@code spec} is NAME/VERSION, and the lines may name another toolchain than the system's. */
  void write(String spec, String lines) {
    String[] words = spec.split("/");
    Matcher toolchain = TOOLCHAIN.matcher(lines);
    String ending = toolchain.find() ? "-" + toolchain.group(1) + "-" + toolchain.group(2) : "";
    site.recipe(
        words[0] + "-" + words[1] + ending + ".eb",
        """
        name = '%s'
        version = '%s'
        homepage = description = ''
        toolchain = SYSTEM
        source_urls = ['https://example.org']
        %s
        """
            .formatted(words[0], words[1], lines));
  }

  /** Publishes NAME.tar.gz, and gives the lines that make it a file's source. */
  String archive(String name, Map<String, String> files) {
    return "sources = ['%s.tar.gz']\nchecksums = ['%s']\n"
        .formatted(name, site.publish(name, files));
  }

  /** The same for one script under each of the names. */
  String scripts(String text, String... names) throws IOException {
    StringBuilder lines = new StringBuilder("sources = []\nchecksums = []\n");
    for (String name : names) {
      Sha256 digest = Sha256.of(site.write("mirror/" + name, text));
      lines.append("sources += ['%s']\nchecksums += ['%s']\n".formatted(name, digest));
    }
    return lines.toString();
  }

  /** A package that is just these files. */
  void prebuilt(String spec, Map<String, String> files) {
    write(
        spec,
        archive(spec.replace('/', '-'), files)
            + "easyblock = 'Tarball'\nskipsteps = ['sanitycheck']");
  }

  /** Prints with the prefix's own path left out. */
  List<String> loading(String module, String script) {
    String out = site.withModule(module, script).succeeds().out();
    return out.replace(site.layout().software() + "/", "").lines().toList();
  }
}
