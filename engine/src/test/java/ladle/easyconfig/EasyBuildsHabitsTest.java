package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What .eb files count on without saying so. */
class EasyBuildsHabitsTest extends SiteTest {
  private Result install(String easyblock, Map<String, String> files, String body) {
    return site.ladle("install", new Easyconfigs(site).toy(easyblock, files, body).toString());
  }

  private Result install(String body) {
    return site.ladle("install", new Easyconfigs(site).toy("ConfigureMake", body).toString());
  }

  @Test
  void sanityCommandsSeeTheModuleAndNoCompilerVariables() {
    install(
            """
            modextravars = {'TOY_WORD': 'set'}
            preinstallopts = 'test -n "$CC" && test -n "$LDFLAGS" && '
            sanity_check_commands = ['test "$TOY_WORD" = set', 'test -z "$CC$CFLAGS$LDFLAGS$LD_RUN_PATH"']
            """)
        .succeeds();
    site.ladle("verify", "toy").succeeds();
  }

  @Test
  void theCompilersNameMayStandInASedCommand() {
    install("prebuildopts = 'sed -i \"s/plain/$CC/\" toy.c && '").succeeds();
    site.withModule("toy/1.0", "toy").prints("toy gcc");
  }

  @Test
  void aRecipeThatStandsInKeepsWholePathsAndItsChecksKeepTheCompiler() {
    site.recipe(
        "special-1",
        """
        recipe 'special', '1'
        step('install') { write prefix / 'compiler', variable('CC') }
        check { run 'printenv', 'CC' }
        """);
    new Easyconfigs(site).write("special", "1", "system", "");
    site.ladle("install", "special-1.eb").succeeds();
    assertThat(site.software("special/1/compiler")).hasContent("/usr/bin/gcc");
  }

  @ParameterizedTest
  @CsvSource({
    "'dist/bin', keepsymlinks = False",
    "'dist/bin/*', keepsymlinks = False",
    "'dist/bin/tool', ''"
  })
  void aCopiedLinkDoesNotDangle(String listed, String more) {
    String entry = listed.endsWith("bin") ? "'%s'" : "(['%s'], 'bin')";
    install(
            "MakeCp",
            Map.of(
                "obj/tool",
                "#!/bin/sh\necho ran",
                "Makefile",
                "all: ; mkdir -p dist/bin && ln -s ../../obj/tool dist/bin"),
            "files_to_copy = [%s]\n%s\nsanity_check_paths = {'files': ['bin/tool'], 'dirs': []}"
                .formatted(entry.formatted(listed), more))
        .succeeds();
    site.withModule("toy/1.0", "tool").prints("ran");
  }

  @Test
  void aCompressedPatchChangesModesAndAddsFiles() {
    Path patch =
        site.write(
            "recipes/t/toy/fix.patch",
            """
            diff --git a/bin/toy b/bin/toy
            old mode 100644
            new mode 100755
            --- a/bin/toy
            +++ b/bin/toy
            @@ -1 +1 @@
            -echo old
            +cat $EBROOTTOY/word
            diff --git a/word b/word
            new file mode 100644
            --- /dev/null
            +++ b/word
            @@ -0,0 +1 @@
            +new
            """);
    site.shell("gzip " + patch).succeeds();
    install(
            "Tarball",
            Map.of("bin/toy", "echo old\n"),
            "patches = ['fix.patch.gz']\nsanity_check_paths = {'files': ['word'], 'dirs': []}")
        .succeeds();
    site.withModule("toy/1.0", "toy").prints("new");
  }

  @Test
  void aKindChoosesByTheFeaturesOfTheTargetsCpu() {
    site.write(
        "recipes/kinds/Vectors.groovy",
        """
        kind 'Vectors'
        step('install') { write prefix / 'width', 'avx2' in platform.features ? '256' : '128' }
        """);
    Path file =
        new Easyconfigs(site)
            .toy("Vectors", "sanity_check_paths = {'files': ['width'], 'dirs': []}");
    for (String[] pair : new String[][] {{"znver3", "256"}, {"generic", "128"}}) {
      site.ladle("install", "--dry-run", "--platform", "x86_64", "--cpu", pair[0], file.toString())
          .succeeds()
          .says("printf %s " + pair[1]);
    }
  }
}
