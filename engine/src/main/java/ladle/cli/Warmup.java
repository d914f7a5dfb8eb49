package ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import ladle.fs.Deletion;
import ladle.model.Sha256;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/**
 * Runs the common commands on a throwaway site, so that the launcher can archive the libraries'
 * classes that they load, with all of Ladle's. It needs no compiler and no network, and ignores the
 * user's settings.
 */
public final class Warmup {
  private static final List<String> FILES =
      List.of(
          "site.toml",
          "policy.groovy",
          "base-1.0.groovy",
          "top-1.0.groovy",
          "stages-1.0.groovy",
          "easy-1.0-GCC-1.eb",
          "GCC-1.eb",
          "bundle-1.eb",
          "Python-3.12.eb",
          "Python-3.12.groovy");

  private Warmup() {}

  public static void main(String[] args) throws IOException {
    loadOwnClasses();
    Path site = Files.createTempDirectory("ladle-warmup-");
    try {
      for (String name : FILES) {
        Files.write(site.resolve(name), IOUtils.resourceToByteArray("/ladle/cli/warmup/" + name));
      }
      Files.writeString(
          Files.createDirectory(site.resolve("checksums")).resolve("base.sha256"),
          writeSource(site.resolve("base-1.0.tar.gz")) + "  base-1.0.tar.gz\n");
      Path settings = site.resolve("site.toml");
      Map<String, String> environment =
          Map.of(
              "PATH",
              "/usr/bin:/bin",
              "HOME",
              site.toString(),
              "LADLE_SITE_CONFIG",
              settings.toString(),
              "LADLE_RECIPES",
              site.toString(),
              "LADLE_CPU",
              "generic");
      Caller real = Caller.ofThisProcess();
      Caller caller =
          new Caller(
              environment,
              site,
              real.in(),
              real.out(),
              real.err(),
              false,
              real.home(),
              real.launcher());
      for (String command :
          IOUtils.resourceToString("/ladle/cli/warmup/commands.txt", UTF_8).split("\n")) {
        Main.run(List.of(command.split(" ")), caller);
      }
    } finally {
      Deletion.tree(site);
    }
  }

  private static void loadOwnClasses() throws IOException {
    try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class")) {
          String name = FilenameUtils.removeExtension(entry.getName()).replace('/', '.');
          requireNonNull(Class.forName(Warmup.class.getModule(), name));
        }
      }
    }
  }

  private static Sha256 writeSource(Path archive) throws IOException {
    try (TarArchiveOutputStream tar =
        new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(archive)))) {
      tar.putArchiveEntry(new TarArchiveEntry("base-1.0/file"));
      tar.closeArchiveEntry();
    }
    return Sha256.of(archive);
  }
}
