package ladle.easyconfig;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import ladle.model.Sha256;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildingForInterpretersTest extends InstallsToys {
  private Sha256 pythonProject(String name, String code) {
    return site.publish(
        name + "-1.0",
        Map.of(
            name.replace('-', '_') + ".py",
            code,
            "setup.py",
            "from setuptools import setup\nsetup(name='%s', version='1.0', py_modules=['%s'])"
                .formatted(name, name.replace('-', '_'))));
  }

  @Test
  void aPythonBundleInstallsAndImportsItsExtensions() {
    String body =
        """
        easyblock = 'PythonBundle'
        exts_list = [
            ('toy-base', '1.0', {'checksums': ['%s']}),
            (name, version, {'checksums': [('%s', '%s')], 'preinstallopts': 'python3 -c "import toy_base" && '}),
        ]
        """
            .formatted(
                pythonProject("toy-base", "word = 'base'"),
                "0".repeat(64),
                pythonProject("toy", "from toy_base import word"));

    afterInstalling(
            files.write("toy", "1.0", "system", body), "python3 -c 'import toy; print(toy.word)'")
        .prints("base");
  }

  @Test
  void aPythonPackageThatCannotBeImportedIsNotInstalled() {
    String body =
        "easyblock = 'PythonPackage'\nsources = [SOURCE_TAR_GZ]\nchecksums = ['"
            + pythonProject("toy", "import absent_module")
            + "']\n";

    install(files.write("toy", "1.0", "system", body)).fails().says("absent_module");
    assertThat(site.moduleFile("toy/1.0")).doesNotExist();
  }

  @Test
  void aPerlModuleIsFoundThroughItsModule() {
    Sha256 digest =
        site.publish(
            "Toy-1.0",
            Map.of(
                "lib/Toy.pm",
                "package Toy; sub word { 'perl' } 1;",
                "Makefile.PL",
                "use ExtUtils::MakeMaker; WriteMakefile(NAME => 'Toy', VERSION => '1.0');"));
    Path file =
        files.write(
            "toy",
            "1.0",
            "system",
            "easyblock = 'PerlBundle'\nexts_list = [('Toy', '1.0', {'checksums': ['"
                + digest
                + "']})]");

    afterInstalling(file, "perl -MToy -e 'print Toy::word'").prints("perl");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          PythonPackage              | use_pip = False
          CMakePythonPackage         | configopts = '-DTO=lib/python%(pyshortver)s/site-packages'
          ConfigureMakePythonPackage | configopts = 'conf.py %(installdir)s/lib/python%(pyshortver)s/site-packages'
          """)
  void aPythonPackageMayBeInstalledWithoutPip(String easyblock, String body) {
    Map<String, String> source =
        Map.of(
            "toy.py",
            "word = 'python'",
            "setup.py",
            "from setuptools import setup\nsetup(name='toy', version='1.0', py_modules=['toy'])",
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.16)\nproject(toy NONE)\ninstall(FILES toy.py DESTINATION ${TO})",
            "conf.py",
            "import sys; open('Makefile', 'w').write('all:\\ninstall: ; install -Dt %s toy.py' % sys.argv[1])");
    afterInstalling(files.toy(easyblock, source, body), "python3 -c 'import toy; print(toy.word)'")
        .prints("python");
  }

  @Test
  void aPerlModuleOfItsOwnIsLookedForByItsName() {
    Map<String, String> source =
        Map.of(
            "lib/Toy/Word.pm",
            "package Toy::Word; print 'perl'; 1;",
            "Makefile.PL",
            "use ExtUtils::MakeMaker; WriteMakefile(NAME => 'Toy::Word', VERSION => '1.0');");
    install(files.toy("PerlModule", source, "options = {'modulename': 'Toy::Absent'}"))
        .failedAt("check");
    afterInstalling(
            files.toy("PerlModule", source, "options = {'modulename': 'Toy::Word'}"),
            "perl -MToy::Word -e1")
        .prints("perl");
  }

  @Test
  void aJarIsOnTheClassPath() throws IOException {
    String body =
        """
        easyblock = 'JAR'
        sources = ['toy.jar']
        checksums = ['%s']
        sanity_check_paths = {'files': ['toy.jar'], 'dirs': []}
        """
            .formatted(Sha256.of(site.write("recipes/t/toy/toy.jar", "classes")));
    afterInstalling(files.write("toy", "1.0", "system", body), "cat $CLASSPATH </dev/null")
        .prints("classes");
  }

  @Test
  void anRPackageIsFoundThroughItsModule() {
    Map<String, String> source =
        Map.of(
            "DESCRIPTION",
                "Package: toy\nVersion: 1.0\nTitle: Toy\nDescription: A toy.\nLicense: MIT\nAuthor: A\nMaintainer: A <a@example.org>\n",
            "NAMESPACE", "export(word)\n",
            "R/word.R", "word <- function() 'from R'\n");

    afterInstalling(files.toy("RPackage", source, ""), "Rscript -e 'cat(toy::word())'")
        .prints("from R");
  }
}
