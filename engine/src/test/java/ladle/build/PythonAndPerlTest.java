package ladle.build;

import java.util.Map;
import ladle.model.Sha256;
import ladle.testing.PlainEasyconfig;
import ladle.testing.SiteTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the host's interpreters, whose distribution chooses the folders. */
class PythonAndPerlTest extends SiteTest {
  private static final Map<String, String> COMPILED_PERL_MODULE =
      Map.of(
          "Makefile.PL",
          "use ExtUtils::MakeMaker; WriteMakefile(NAME => 'Fast', VERSION => '1');",
          "Fast.pm",
          "package Fast; require XSLoader; XSLoader::load(); 1;",
          "Fast.xs",
          """
          #include "EXTERN.h"
          #include "perl.h"
          #include "XSUB.h"
          MODULE = Fast PACKAGE = Fast

          int
          answer()
            CODE:
              RETVAL = 42;
            OUTPUT:
              RETVAL
          """);

  private static Map<String, String> python(
      String name, String version, String setup, String more) {
    return Map.of(
        name + ".py",
        "def main(): print('" + name + " ran')",
        "setup.py",
        """
        %3$s
        from setuptools import setup
        setup(name='%1$s', version='%2$s', py_modules=['%1$s'], %4$s
              entry_points={'console_scripts': ['%1$s = %1$s:main']})
        """
            .formatted(name, version, setup, more));
  }

  private String source(String name, Map<String, String> files) {
    return "source('https://example.org/%s-1.tar.gz', sha256: '%s')"
        .formatted(name, site.publish(name + "-1", files));
  }

  @Test
  void aPipStageSeesTheOneBeforeItAndBothImportAfterLoading() {
    site.recipe(
        "thing-1",
        """
        recipe 'thing', '1'
        def one = %s
        def two = %s
        pip('one', from: one)
        pip('two', from: two)
        check { files 'bin/one', 'bin/two' }
        """
            .formatted(
                source("one", python("one", "1", "", "")),
                source(
                    "two",
                    python("two", "1", "import one, os; assert os.system('one') == 0", ""))));
    site.ladle("install", "thing").succeeds();
    site.withModule("thing/1", "two; python3 -c 'import one; one.main()'")
        .prints("two ran", "one ran");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theHabitsThatADependencysModuleGivesPipDoNotReachTheBuild(boolean easyconfig) {
    site.recipe(
        "habits-1",
        """
        recipe 'habits', '1'
        step('install') { write prefix / 'pip.conf', '[install]\\nuser = true' }
        module { setenv PIP_REQUIRE_VIRTUALENV: 'true', PIP_TARGET: '/nowhere', PIP_CONFIG_FILE: prefix / 'pip.conf' }
        check { files 'pip.conf' }
        """);
    Map<String, String> files = python("thing", "1", "", "");
    if (easyconfig) {
      PlainEasyconfig.add(
          site, "thing", files, "easyblock = 'PythonPackage'\ndependencies = [('habits', '1')]");
    } else {
      site.recipe(
          "thing-1",
          "recipe 'thing', '1'\ndep 'habits/1'\n"
              + source("thing", files)
              + "\npip()\ncheck { run 'thing' }");
    }
    site.ladle("install", "thing").succeeds();
    site.withModule("thing/1", "thing; echo $PIP_TARGET").prints("thing ran", "/nowhere");
  }

  @Test
  void aPackageThatLostItsVersionFailsUnlessTheFileExpectsThat() {
    Map<String, String> files = python("thing", "0.0.0", "", "");
    PlainEasyconfig.add(site, "thing", files, "easyblock = 'PythonPackage'");
    site.ladle("install", "thing").failedAt("check").says("thing has the version 0.0.0");
    PlainEasyconfig.add(
        site, "thing", files, "easyblock = 'PythonPackage'\nunversioned_packages = ['thing']");
    site.ladle("install", "thing").succeeds();
  }

  @Test
  void aPackageThatLacksWhatItRequiresFails() {
    PlainEasyconfig.add(
        site,
        "thing",
        python("thing", "1", "", "install_requires=['absent-one'],"),
        "easyblock = 'PythonPackage'");
    site.ladle("install", "thing").failedAt("check").says("requires absent-one");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PREFIX", "INSTALL_BASE"})
  void aRecipesPerlModuleIsFoundAfterLoading(String option) {
    site.recipe(
        "fast-1",
        """
        recipe 'fast', '1'
        %s
        step('install') {
            run 'perl', 'Makefile.PL', "%s=${prefix}"
            run 'make', 'install'
        }
        check { run 'perl', '-MFast', '-e1' }
        """
            .formatted(source("fast", COMPILED_PERL_MODULE), option));
    site.ladle("install", "fast").succeeds();
    site.withModule("fast/1", "perl -MFast -e 'print Fast::answer'").prints("42");
  }

  @Test
  void aBundlesPerlModuleSeesTheCompiledOneBeforeIt() {
    Sha256 fast = site.publish("Fast-1", COMPILED_PERL_MODULE);
    Sha256 user =
        site.publish(
            "User-1",
            Map.of(
                "lib/User.pm",
                "package User; use Fast; sub answer { Fast::answer() } 1;",
                "Makefile.PL",
                "use Fast; use ExtUtils::MakeMaker; WriteMakefile(NAME => 'User', VERSION => '1');"));
    PlainEasyconfig.add(
        site,
        "thing",
        Map.of(),
        """
        easyblock = 'PerlBundle'
        sources = []; checksums = []
        exts_list = [('Fast', '1', {'checksums': ['%s']}), ('User', '1', {'checksums': ['%s']})]
        """
            .formatted(fast, user));
    site.ladle("install", "thing").succeeds();
    site.withModule("thing/1", "perl -MUser -e 'print User::answer'").prints("42");
  }
}
