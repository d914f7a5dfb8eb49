package ladle.stack;

import static org.assertj.core.api.Assertions.assertThat;

import ladle.testing.Site;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackFilesTest extends StackSite {
  @BeforeEach
  void writeTheRecipes() {
    usualStack();
    site.recipe(
        "easy-1.eb",
        """
        easyblock = 'Bundle'
        name = 'easy'
        version = '1'
        homepage = description = 'For tests'
        toolchain = SYSTEM
        """);
  }

  private String lockOf(String file, String text) {
    site.write(file, text);
    sync(file, "--lock-only").succeeds();
    return Site.read(site.root().resolve(file.replaceFirst("\\.\\w+$", ".lock")));
  }

  @Test
  void bothFormatsGiveOneLockHoweverTheyWereSaved() {
    String toml = "specs = ['easy-1.eb']\nnvidia-gpus = ['8.0', '9.0']\n";
    String yaml =
        "easyconfigs:\n  - easy-1:\n      options:\n        cuda-compute-capabilities: 8.0,9.0\n        robot: True\n";
    assertThat(lockOf("a.toml", toml))
        .contains("easy/1", "9.0")
        .isEqualTo(
            lockOf(
                "b.TOML",
                "\uFEFF\r\nSpecs = [\r\n\r\n 'easy-1.eb',\r\n]\r\nNVIDIA_GPUS = '9.0,8.0'"))
        .isEqualTo(lockOf("c.yaml", yaml))
        .isEqualTo(
            lockOf(
                "d.YML", "\uFEFF\r\n" + yaml.replace("\n", "\r\n\r\n").replace("easyc", "EasyC")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          toml | specs = [~  'top',~  # soon~  'tpo',~]              | 4 | no recipe for tpo
          toml | specs = ['top']~prefx = 'x'                         | 2 | did you mean 'prefix'
          toml | specs = ['top']~[targets.a]~cpu = 'x y'             | 3 | cpu
          toml | specs = 'top'                                       | 1 | specs is a list
          toml | specs = [~{ spec = 'top', option = {} }]            | 2 | did you mean 'options'
          toml | specs = [~{ spec = 'top', options = { x = 1 } }]    | 2 | option
          toml | specs = [~{ spec = 'top', toolchain = 'gcc' }]      | 2 | gcc
          toml | specs = ['top'~'lib']                               | 2 | not valid TOML
          yaml | easyconfigs:~- easy-1.eb:~    options:~      from-pr: 1 | 4 | lacks EasyBuild's option 'from-pr'
          yaml | easyconfigs:~- easy-1.eb:~  options:~    hidden: true   | 3 | indent
          yaml | easyconfigs:~- easy-1.eb~- esay-1.eb                | 3 | no recipe for esay-1.eb
          yaml | software:~  zlib: 1                                 | 1 | has no 'software'
          yaml | easyconfigs:~\t- easy-1.eb                          | 2 | not valid YAML
          """)
  void aMistakeGetsItsFileAndLine(String format, String text, int line, String message) {
    site.write("bad." + format, text.replace('~', '\n'));
    sync("bad." + format).says("bad." + format + ":" + line, message).doesNotSay("Ladle itself");
    assertThat(site.root().resolve("bad.lock")).doesNotExist();
  }
}
