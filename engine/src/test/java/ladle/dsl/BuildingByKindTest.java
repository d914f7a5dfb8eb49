package ladle.dsl;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.testing.Result;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildingByKindTest extends SiteTest {
  private static final Map<String, String> EVERY_BUILD_SYSTEM =
      Map.ofEntries(
          entry("toy.c", "#include <stdio.h>\nint main(void) { puts(\"toy\"); }\n"),
          entry("configure", "#!/bin/sh\necho \"PREFIX = ${1#*=}\" > config.mk\n"),
          entry(
              "Makefile",
              """
              -include config.mk
              all: ; $(CC) $(CFLAGS) toy.c -o toy
              install: ; install -D toy "$(PREFIX)/bin/toy"
              """),
          entry(
              "CMakeLists.txt",
              """
              cmake_minimum_required(VERSION 3.16)
              project(toy C)
              add_executable(toy toy.c)
              install(TARGETS toy)
              """),
          entry("meson.build", "project('toy', 'c')\nexecutable('toy', 'toy.c', install: true)\n"),
          entry(
              "SConstruct",
              "Alias('install', Install(ARGUMENTS['PREFIX'] + '/bin', Program('toy.c')))\n"),
          entry(
              "waf",
              "#!/bin/sh\ncase $1 in configure) ./configure $2;; build) make;; *) make $1;; esac\n"),
          entry("bin/script", "#!/bin/sh\necho toy\n"),
          entry("script", "#!/bin/sh\necho toy\n"));

  private String source(String name, Map<String, String> files) {
    return "source('https://example.org/%s.tar.gz', sha256: '%s')"
        .formatted(name, site.publish(name, files));
  }

  private Result install(String body) {
    site.recipe("toy/toy-1.0.groovy", "recipe 'toy', '1.0'\n" + body);
    return site.ladle("install", "toy");
  }

  private Result installToy(String body) {
    return install(source("toy-1.0", EVERY_BUILD_SYSTEM) + "\n" + body);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ^'ConfigureMake'^                                                      | toy
          ^'ConfigureMake', as: 'named'^                                         | toy
          ^'CMakeMake'^                                                          | toy
          ^'CMakeNinja'^                                                         | toy
          ^'MesonNinja'^                                                         | toy
          ^'MakeCp', files_to_copy: [[['toy'], 'bin']]^                          | toy
          ^'CMakeMakeCp', files_to_copy: [[['toy'], 'bin']]^                     | toy
          ^'CmdCp', cmds_map: [['.*', '$CC toy.c -o toy']], files_to_copy: [[['toy'], 'bin']]^ | toy
          ^'SCons'^                                                              | toy
          ^'Waf'^                                                                | toy
          ^'Tarball'^                                                            | script
          ^'BinariesTarball'^                                                    | script
          ^'BinariesTarball', start_dir: 'bin'^                                  | script
          ^'PackedBinary'^                                                       | script
          ^'Binary', extract_sources: true^                                      | script
          ^'Binary', install_cmd: 'tar xf toy-1.0.tar.gz --strip 1 -C %(installdir)s'^ | script
          """)
  void aGeneralKindBuildsAToy(String arguments, String program) {
    installToy("build %s\ncheck { files 'bin/%s' }".formatted(arguments, program)).succeeds();

    site.withModule("toy/1.0", "$EBROOTTOY/bin/" + program).prints("toy");
  }

  @Test
  void aPerlModuleLoads() {
    install(
            source("toy-1.0", perlModule("toy", ""))
                + "\nbuild 'PerlModule', exts_filter: ['perl -M%(ext_name)s -e 1', '']")
        .succeeds();

    site.withModule("toy/1.0", "perl -Mtoy -e 'print \"loaded\"'").prints("loaded");
  }

  private static Map<String, String> perlModule(String name, String needs) {
    return Map.of(
        "Makefile.PL",
        needs + "use ExtUtils::MakeMaker; WriteMakefile(NAME => '" + name + "', VERSION => '1');",
        "lib/" + name + ".pm",
        "package " + name + "; 1;");
  }

  private static Map<String, String> pythonPackage(String name, String needs) {
    return Map.of(
        "setup.py",
        needs
            + "from setuptools import setup\nsetup(name='%s', version='1', py_modules=['%s'])\n"
                .formatted(name, name),
        name + ".py",
        "word = '" + name + "'\n");
  }

  @Test
  void aPythonPackageImports() {
    install(source("toy-1.0", pythonPackage("toy", "")) + "\nbuild 'PythonPackage'").succeeds();

    site.withModule("toy/1.0", "python3 -c 'import toy; print(toy.word)'").prints("toy");
  }

  @Test
  void aPythonPackageThatCmakeOrMakeInstallsImports() {
    Map<String, String> files =
        Map.of(
            "toy.py", "word = 'toy'\n",
            "setup",
                "import sys; open('Makefile', 'w').write('all:\\ninstall: ; install -Dt %s toy.py' % sys.argv[1])",
            "CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.16)\nproject(toy NONE)\ninstall(FILES toy.py DESTINATION ${TO})\n");
    String folder = "%(installdir)s/lib/python%(pyshortver)s/site-packages";
    Map<String, String> ways =
        Map.of(
            "1", "'CMakePythonPackage', configopts: '-DTO=" + folder + "'",
            "2", "'ConfigureMakePythonPackage', configopts: 'setup " + folder + "'");

    ways.forEach(
        (version, arguments) -> {
          site.recipe(
              "toy/toy-" + version + ".groovy",
              "recipe 'toy', '%s'\n%s\nbuild %s"
                  .formatted(version, source("toy-" + version, files), arguments));
          site.ladle("install", "toy/" + version).succeeds();
          site.withModule("toy/" + version, "python3 -c 'import toy; print(toy.word)'")
              .prints("toy");
        });
  }

  @Test
  void anRPackageLoads() {
    Map<String, String> files =
        Map.of(
            "DESCRIPTION",
                "Package: toy\nVersion: 1.0\nTitle: Toy\nDescription: A toy.\nLicense: MIT\nAuthor: A\nMaintainer: A <a@example.org>\n",
            "NAMESPACE", "export(word)\n",
            "R/word.R", "word <- function() 'toy'\n");

    install(source("toy-1.0", files) + "\nbuild 'RPackage'").succeeds();

    site.withModule("toy/1.0", "Rscript -e 'cat(toy::word())'").prints("toy");
  }

  @Test
  void anArchiveOfJavaIsInstalledAsItIs() {
    installToy("build 'JAR'\ncheck { files 'toy-1.0.tar.gz' }").succeeds();

    assertThat(site.software("toy/1.0").resolve("toy.c")).doesNotExist();
  }

  @Test
  void anExtensionBuildsOnThoseBeforeItAndTheModuleListsThem() {
    install(
            """
        build 'PythonBundle'
        build 'PythonPackage', extension: 'one/1', from: %s
        build 'PythonPackage', extension: 'two/1', from: %s
        """
                .formatted(
                    source("one-1", pythonPackage("one", "")),
                    source("two-1", pythonPackage("two", "import one\n"))))
        .succeeds();

    site.withModule("toy/1.0", "python3 -c 'import two; print(two.word)'; echo $EBEXTSLISTTOY")
        .prints("two", "one-1,two-1");
  }

  @Test
  void anExtensionThatDoesNotLoadUnderItsNameFails() {
    install(
            "build 'PerlBundle'\nbuild 'PerlModule', extension: 'Other/1', from: "
                + source("one-1", perlModule("One", "")))
        .fails()
        .says("load Other");
  }

  @Test
  void aKindsUsualCheckHoldsUnlessTheRecipeHasItsOwn() {
    installToy("build 'ConfigureMake'").fails().says("lib");
  }

  @Test
  void aBlockEditsAKindWithOrWithoutAStage() {
    installToy(
            """
        build('ConfigureMake') { installArgs "PREFIX=${prefix}/inner" }
        build('Tarball', as: 'files', start_dir: 'bin') { after('install') { remove prefix / 'script' } }
        check { files 'inner/bin/toy' }
        """)
        .succeeds();

    assertThat(site.software("toy/1.0").resolve("script")).doesNotExist();
  }

  @Test
  void aRecipeHasTheToolchainsVariablesOnlyIfItAsks() {
    String step =
        "step('install') { shell 'echo $CFLAGS $LIBS >', prefix / 'flags' }\ncheck { files 'flags' }";
    install(step).succeeds();
    assertThat(Site.read(site.software("toy/1.0").resolve("flags"))).doesNotContain("-fPIC", "-lm");

    site.recipe("toy/toy-2.0.groovy", "recipe 'toy', '2.0'\ntoolchainVariables pic: true\n" + step);
    site.ladle("install", "toy/2.0").succeeds();
    assertThat(Site.read(site.software("toy/2.0").resolve("flags"))).contains("-fPIC", "-lm");
  }

  @Test
  void moduleRcGivesAModuleAnotherName() {
    installToy("build 'Tarball'\ncheck { files 'script' }").succeeds();
    site.recipe("toy/toy-1.groovy", "recipe 'toy', '1'\ndep module: 'toy/1.0'\nbuild 'ModuleRC'");

    site.ladle("install", "toy/1").succeeds();

    site.withModule("toy/1", "script").prints("toy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ^build 'ConfigureMak'^                          | ^did you mean 'ConfigureMake'^
          ^build 'ConfigureMake', configopt: ''^          | ^did you mean 'configopts'^
          ^build 'Bundle', components: [['a', '1']]^      | ^component: 'NAME/VERSION'^
          ^build 'Tarball'; build 'Tarball'^              | ^as: 'ANOTHER-NAME'^
          ^build 'Tarball', sources: ['other']^           | ^'other' is not the name of a source^
          ^build 'Tarball'; toolchainVariables()^         | move it above build
          ^toolchainVariables pick: true; build 'Tarball'^ | ^toolchain option 'pick'^
          """)
  void aMistakeSaysWhatToDo(String body, String advice) {
    assertThat(installToy(body).says(advice).exitCode()).isNotZero();
    assertThat(site.software("toy/1.0")).doesNotExist();
  }
}
