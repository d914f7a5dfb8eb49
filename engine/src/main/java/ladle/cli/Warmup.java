package ladle.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import ladle.model.Sha256;
import ladle.store.Trees;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * Runs the common commands on a throwaway site, so that the launcher can archive the classes that
 * they load. It needs no compiler and no network, and ignores the user's settings.
 */
public final class Warmup {
  private static final String BASE =
      """
      recipe 'base', '1.0'
      about 'Loads classes', homepage: 'https://example.org'
      def loud = option('loud', default: true, help: 'Say more')
      source "https://example.org/base-${version}.tar.gz", sha256: '%s'
      requiresOs command: 'sh', deb: 'dash', rpm: 'bash'
      step('build') { run 'sh', '-c', 'true', "-j${jobs}" }
      step('install') { if (loud) ['a', 'b'].each { copy 'file', prefix / "bin/${it}" } }
      check {
          files 'bin/a'
          run 'echo', version, prints: version
      }
      module { setenv 'BASE', prefix }
      """;
  private static final String TOP =
      """
      recipe 'top', '1.0'
      dep 'base/1.0'
      step('install') { copy '/bin/sh', prefix / 'bin/top' }
      """;
  private static final String STAGES =
      """
      recipe 'stages', '1.0'
      source 'https://example.org/stages-1.0.tar.gz'
      cmake { define A: true }
      autotools('second') {}
      """;
  private static final String EASYCONFIG =
      """
      easyblock = 'ConfigureMake'
      name = 'easy'
      version = '1.0'
      homepage = 'https://example.org'
      description = "Loads %s" % 'classes'
      toolchain = SYSTEM
      source_urls = [GNU_SOURCE]
      sources = [SOURCE_TAR_GZ]
      dependencies = [('base', '1.0')]
      sanity_check_paths = {'files': [f'bin/{x}' for x in ['a']], 'dirs': []}
      """;
  private static final List<String> COMMANDS =
      List.of(
          "plan top",
          "install top -j 2",
          "install top",
          "plan top stages easy-1.0.eb --json",
          "show base",
          "search base",
          "list",
          "module top",
          "module --all",
          "install stages --dry-run");

  private Warmup() {}

  public static void main(String[] args) throws IOException {
    Path site = Files.createTempDirectory("ladle-warmup-");
    try {
      Path recipes = Files.createDirectory(site.resolve("recipes"));
      Files.writeString(
          recipes.resolve("base-1.0.groovy"),
          BASE.formatted(writeSource(site.resolve("base-1.0.tar.gz"))));
      Files.writeString(recipes.resolve("top-1.0.groovy"), TOP);
      Files.writeString(recipes.resolve("stages-1.0.groovy"), STAGES);
      Files.writeString(recipes.resolve("easy-1.0.eb"), EASYCONFIG);
      Path settings =
          Files.writeString(
              site.resolve("site.toml"),
              "prefix = 'prefix'\nmirrors = ['.']\nupstream = false\ndebian = false\n");
      Map<String, String> environment =
          Map.of(
              "PATH",
              "/usr/bin:/bin",
              "HOME",
              site.toString(),
              "LADLE_SITE_CONFIG",
              settings.toString());
      Caller real = Caller.ofThisProcess();
      Caller caller =
          new Caller(
              environment, site, real.in(), real.out(), real.err(), false, site, real.launcher());
      COMMANDS.forEach(command -> Main.run(List.of(command.split(" ")), caller));
    } finally {
      Trees.delete(site);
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
