package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import ladle.testing.Result;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
            postinstallcmds = ['mkdir -p %(installdir)s/lib && touch %(installdir)s/lib/libtoy.so']
            local_test = 'test "$TOY_WORD$EBVERSIONTOY" = set1.0 && test -z "$CC$CFLAGS$LDFLAGS$LD_RUN_PATH"'
            local_test += ' && echo $LD_LIBRARY_PATH | grep $EBROOTTOY/lib'
            sanity_check_commands = [local_test, 'cd %(builddir)s && ' + local_test]
            """)
        .succeeds();
    site.ladle("verify", "toy").succeeds();
  }

  @Test
  void theCompilersNameMayStandInASedCommand() {
    install("prebuildopts = 'sed -i \"s/plain/$CC/\" toy.c && '").succeeds();
    site.withModule("toy/1.0", "toy").prints("toy gcc");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theCompilerIsTheToolchainsThoughADependencyHasOneOfThatName(boolean shadowed) {
    String compiler =
        """
        recipe '%1$s', '1'
        toolchain 'system'
        step('install') { write prefix / 'bin/gcc', '#!/bin/sh\\necho %1$s', mode: '755' }
        check { files 'bin/gcc' }
        """;
    site.recipe("GCCcore-1", compiler.formatted("GCCcore") + "compilers c: 'bin/gcc'");
    site.recipe("other-1", compiler.formatted("other"));
    Path file =
        new Easyconfigs(site)
            .bundle(
                "toy",
                "1.0",
                "GCCcore/1",
                (shadowed ? "dependencies = [('other', '1', '', SYSTEM)]\n" : "")
                    + "postinstallcmds = ['(echo $CC; $CC) > %(installdir)s/seen']");
    site.ladle("install", file.toString()).succeeds();
    assertThat(site.software("toy/1.0-GCCcore-1/seen"))
        .hasContent((shadowed ? site.software("GCCcore/1") + "/bin/" : "") + "gcc\nGCCcore");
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
