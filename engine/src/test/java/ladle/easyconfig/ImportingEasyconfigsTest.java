package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImportingEasyconfigsTest extends SiteTest {
  private static final String RECIPE = "out/toy-1.0.groovy";

  private Easyconfigs files;

  @BeforeEach
  void makeFiles() {
    files = new Easyconfigs(site);
  }

  /** The recipe's text, which Ladle found to do the file's work. */
  private String imported(Path file, String... flags) {
    List<String> words = new ArrayList<>(List.of("import", file.toString(), "--output", "out"));
    words.addAll(List.of(flags));
    site.ladle(words.toArray(String[]::new)).succeeds().doesNotSay("warning");
    return Site.read(site.root().resolve(RECIPE));
  }

  private String installed(Path file, String... flags) {
    String text = imported(file, flags);
    site.ladle("install", RECIPE).succeeds();
    return text;
  }

  private String checksumOf(String name, String file, String text) {
    return site.publish(name, Map.of(file, text)).hex();
  }

  @Test
  void aRecipeNamesItsKindAndInstalls() {
    files.bundle("zlib", "1.3", "system", "");
    site.write("recipes/t/toy/fix.patch", "--- a/new\n+++ b/new\n@@ -0,0 +1 @@\n+line\n");
    Path file =
        files.toy(
            "ConfigureMake",
            """
        patches = ['fix.patch']
        dependencies = [('zlib', '1.3')]
        configopts = '--with-zlib=$EBROOTZLIB --name=%(name)s'
        runtest = 'check'
        postinstallcmds = ['cp new tested %(installdir)s']
        modextravars = {'TOY_HOME': '%(installdir)s'}
        """);

    assertThat(installed(file))
        .contains("source \"https://example.org/toy-${version}.tar.gz\"")
        .endsWith(
            """
        patch 'fix.patch'

        dep 'zlib/1.3'

        conventions optimize: false

        build 'ConfigureMake', configopts: '--with-zlib=$EBROOTZLIB --name=%(name)s', runtest: 'check'

        step('post-install') { run 'cp', 'new', 'tested', prefix }

        check { files 'bin/toy' }

        module { env TOY_HOME: prefix }
        """);
    site.withModule("toy/1.0", "toy; cat $TOY_HOME/new $TOY_HOME/tested")
        .prints("toy plain", "line", "toy plain");
  }

  @Test
  void toolchainOptionsTakeOneLineAndReachTheCompiler() {
    Path file =
        files.write(
            "toy",
            "1.0",
            "GCC/13.3.0",
            """
        easyblock = 'MakeCp'
        toolchainopts = {'pic': True, 'extra_cflags': '-DMARK'}
        source_urls = ['https://example.org']; sources = [SOURCE_TAR_GZ]; checksums = ['%s']
        files_to_copy = ['flags']
        sanity_check_paths = {'files': ['flags'], 'dirs': []}
        """
                .formatted(
                    checksumOf("toy-1.0", "Makefile", "all: ; echo $(CC) $(CFLAGS) > flags")));

    assertThat(installed(file, "--toolchain", "system"))
        .contains("toolchainVariables pic: true, extra_cflags: '-DMARK'\n")
        .doesNotContain("CFLAGS");
    assertThat(Site.read(site.software("toy/1.0").resolve("flags")))
        .startsWith("gcc -O2")
        .contains("-fPIC -DMARK");
  }

  @Test
  void aListOfOptionsStillBuildsOnceForEach() {
    installed(files.toy("ConfigureMake", "configopts = ['--name=toy', '--name=other']"));

    site.withModule("toy/1.0", "toy; other").prints("toy plain", "toy plain");
  }

  @Test
  void extensionsThatLookAlikeShareAMethod() {
    StringBuilder list = new StringBuilder();
    for (String name : List.of("toy", "Two", "Three")) {
      Sha256 digest =
          site.publish(
              name + "-1.0",
              Map.of(
                  "Makefile.PL",
                  "use ExtUtils::MakeMaker; WriteMakefile(NAME => '"
                      + name
                      + "', VERSION => '1.0');",
                  "lib/" + name + ".pm",
                  "package " + name + "; 1;"));
      String more = name.equals("Two") ? ", 'runtest': False" : "";
      list.append("('%s', '1.0', {'checksums': ['%s']%s}),".formatted(name, digest, more));
    }
    Path file =
        files.write(
            "toy",
            "1.0",
            "system",
            """
        easyblock = 'PerlBundle'
        exts_default_options = {'source_urls': ['https://example.org']}
        exts_list = [%s]
        """
                .formatted(list));

    assertThat(installed(file))
        .containsOnlyOnce("build 'PerlModule'")
        .contains(
            "\"https://example.org/${pkg}-${release}.tar.gz\"",
            "extension 'toy', '1.0', '",
            "runtest: false");
    site.withModule("toy/1.0", "perl -Mtoy -MTwo -MThree -e 1 && echo $EBEXTSLISTTOY")
        .prints("toy-1.0,Two-1.0,Three-1.0");
  }

  @Test
  void aComponentIsPatchedAndBuildsOnTheOneBeforeIt() {
    site.write("recipes/t/toy/fix.patch", "--- a/new\n+++ b/new\n@@ -0,0 +1 @@\n+line\n");
    Path file =
        files.bundle(
            "toy",
            "1.0",
            "system",
            """
        default_component_specs = {'source_urls': ['https://example.org'], 'sources': [SOURCE_TAR_GZ],
            'start_dir': '%%(name)s-%%(version)s'}
        components = [
            ('first', '1', {'easyblock': 'ConfigureMake', 'checksums': ['%s']}),
            ('second', '2', {'easyblock': 'MakeCp', 'checksums': ['%s'], 'patches': ['fix.patch'],
                'files_to_copy': ['said']}),
        ]
        """
                .formatted(
                    site.publish("first-1", Easyconfigs.C_PROGRAM),
                    checksumOf("second-2", "Makefile", "all: ; (toy; cat new) > said")));

    assertThat(installed(file)).contains("build 'ConfigureMake', component: 'first/1'");
    assertThat(site.software("toy/1.0").resolve("said")).hasContent("toy plain\nline");
  }

  @Test
  void aPackageThatBuildsInItsPrefixStillDoes() {
    String body =
        """
        buildininstalldir = True
        unpack_options = '--strip-components=1'
        skipsteps = ['configure', 'install']
        postinstallcmds = ['echo "#!/opt/perl" > script']
        fix_perl_shebang_for = ['script']
        sanity_check_paths = {'files': ['toy'], 'dirs': [('nowhere', '.')]}
        """;

    assertThat(installed(files.toy("ConfigureMake", body)))
        .contains("fixShebangs 'perl', 'script'");
    assertThat(site.software("toy/1.0").resolve("script")).hasContent("#!/usr/bin/env perl");
  }

  @Test
  void aSitesOwnKindIsNamedWithItsParameters() {
    site.recipe(
        "kinds/EB_toy.groovy",
        """
        kind 'EB_toy', extend: 'CMakeMake'
        def word = param('word', default: 'none', help: 'What it says')
        stage { define WORD: word }
        after('install') { when(exists(prefix / 'bin/toy')) { symlink 'toy', prefix / 'bin/same' } }
        """);

    assertThat(installed(files.toy("EB_toy", "word = 'v%(version)s'")))
        .contains("build 'EB_toy', word: 'v%(version)s'\n");
    site.withModule("toy/1.0", "same").prints("toy v1.0");
  }

  @Test
  void shellCodeKeepsEveryCharacter() {
    Path file =
        files.toy(
            "MakeCp",
            """
        prebuildopts = r'''export A="${B:-'x'}\\n" && sed -i 's/\\\\$(a)/"b"/' %(builddir)s/f && ''' * 3 + '\\t\\n'
        files_to_copy = [(['toy', ('toy', 'other')], 'bin'), '*.c', 'lib*']
        postinstallcmds = ["echo 'it'\\"s\\" $HOME | cat # lib"]
        """);
    imported(file);

    assertThat(dryRun(RECIPE)).isEqualTo(dryRun(file.toString()));
  }

  private String dryRun(String spec) {
    return site.ladle("install", "--dry-run", spec).succeeds().out().replaceAll("asked \\w+", "");
  }

  @Test
  void anEasyblockThatLadleLacksGivesARecipeThatSaysSoAndKeepsTheRest() {
    site.ladle("import", files.toy("EB_toy", "with_x = True").toString(), "-o", "-")
        .succeeds()
        .says(
            "cannotBuild 'it needs the easyblock EB_toy",
            "// build 'EB_toy', with_x: true",
            "files 'bin/toy'");
  }

  @Test
  void aKindThatWouldDoOtherWorkForTheRecipeDrawsAWarning() {
    site.recipe(
        "kinds/EB_toy.groovy",
        "kind 'EB_toy'\nstep('install') { write prefix / 'f', fill('%(github_account)s') }");

    site.ladle("import", files.toy("EB_toy", "").toString(), "-o", "-")
        .succeeds()
        .says(
            "its steps differ from the easyconfig's, first in install",
            "%(github_account)s has no value");
  }

  @Test
  void whatARecipeCannotSayDrawsAWarning() {
    Path file =
        files.toy(
            "ConfigureMake",
            """
        import os
        versionprefix = 'new-'
        configopts = '--module=' + os.getenv('WHO', 'nobody')
        group = 'staff'
        onlytcmod = True
        patches = ['elsewhere.patch']
        """);

    site.ladle("import", file.toString(), "-o", "-")
        .succeeds()
        .says(
            "it installs as toy/1.0, not as toy/new-1.0",
            "reads $WHO",
            "put the patch elsewhere.patch beside it",
            "restrict 'toy', group: 'staff'",
            "cannotBuild 'Ladle does not support the parameter onlytcmod'");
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
