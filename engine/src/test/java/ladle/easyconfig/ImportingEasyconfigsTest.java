package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImportingEasyconfigsTest extends SiteTest {
  private Easyconfigs files;

  @BeforeEach
  void makeFiles() {
    files = new Easyconfigs(site);
  }

  /** The recipe's text, after checking that it would run the same commands as the file. */
  private String imported(Path file) {
    site.ladle("import", file.toString(), "--output", "out").succeeds().doesNotSay("warning");
    Path recipe = site.root().resolve("out/toy-1.0.groovy");
    assertThat(site.ladle("install", "--dry-run", recipe.toString()).succeeds().out())
        .isEqualTo(site.ladle("install", "--dry-run", file.toString()).succeeds().out());
    return Site.read(recipe);
  }

  @Test
  void configureMakeBecomesAnAutotoolsStageThatInstalls() {
    files.bundle("zlib", "1.3", "system", "");
    site.write("recipes/t/toy/fix.patch", "--- a/new\n+++ b/new\n@@ -0,0 +1 @@\n+line\n");
    Path file =
        files.toy(
            "ConfigureMake",
            """
        patches = ['fix.patch']
        dependencies = [('zlib', '1.3')]
        configopts = '--with-zlib=$EBROOTZLIB --name=toy'
        runtest = 'check'
        modextravars = {'TOY_HOME': '%(installdir)s'}
        """);

    assertThat(imported(file))
        .contains(
            """
        patch 'fix.patch'

        def zlib = dep 'zlib/1.3'
        """,
            """
        autotools {
            args "--with-zlib=${zlib.root}", '--name=toy'
            replace('test') { run 'make', 'check' }
        }

        check {
            files 'bin/toy'
        }

        module {
            env TOY_HOME: prefix
        }
        """);
    site.ladle("install", "out/toy-1.0.groovy").succeeds();
    site.withModule("toy/1.0", "toy").prints("toy plain");
  }

  @Test
  void cmakeOptionsBecomeDefinitions() {
    assertThat(imported(files.toy("CMakeNinja", "configopts = '-DWORD=\"two words\" -DEXTRA=OFF'")))
        .contains("generator 'Ninja'", "define WORD: 'two words', EXTRA: false");
  }

  @Test
  void shellCodeKeepsEveryCharacter() {
    imported(
        files.toy(
            "MakeCp",
            """
        prebuildopts = r'''export A="${B:-'x'}\\n" && sed -i 's/\\\\$(a)/"b"/' %(builddir)s/f && ''' * 3 + '\\t\\n'
        files_to_copy = [(['toy', ('toy', 'other')], 'bin'), '*.c']
        postinstallcmds = ["echo 'it'\\"s\\""]
        """));
  }

  @Test
  void anEasyblockThatLadleLacksGivesARecipeThatSaysSo() {
    site.ladle("import", files.write("toy", "1.0", "system", "").toString(), "-o", "-")
        .succeeds()
        .says("cannotBuild 'it needs the easyblock EB_toy");
  }

  @Test
  void anEditedRecipeIsNeverOverwritten() {
    Path mine = site.write("toy-1.0.groovy", "// mine");

    site.ladle("import", files.toy("ConfigureMake", "").toString())
        .isRefused()
        .says("already exists");

    assertThat(mine).hasContent("// mine");
  }
}
