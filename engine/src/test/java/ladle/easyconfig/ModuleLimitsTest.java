package ladle.easyconfig;

import ladle.testing.SiteTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModuleLimitsTest extends SiteTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      modaliases = {'a b': 'ls'}             | name of an alias
      modextravars = {'A-B': '$HOME'}        | name of a variable
      modextrapaths = {'PATH': 'a\\nb'}       | line break
      modextrapaths_append = {'1P': 'bin'}   | name of a variable
      """)
  void whatNoModuleCanSayIsRefusedAtPlanningWithItsLine(String line, String reason) {
    site.recipe(
        "toy-1.0.eb",
        """
        easyblock = 'Bundle'
        name = 'toy'
        version = '1.0'
        homepage = description = 'x'
        toolchain = SYSTEM
        """
            + line);

    site.ladle("plan", "toy-1.0.eb").isRefused().says("toy-1.0.eb:6", reason);
  }
}
