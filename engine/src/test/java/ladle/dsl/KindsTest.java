package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import ladle.testing.PlainEasyconfig;
import ladle.testing.Site;
import ladle.testing.SiteTest;
import ladle.testing.Toy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KindsTest extends SiteTest {
  private static final String GREETER =
      """
      kind 'Greeter', versions: '1..<2'
      about 'Installs a script that greets'

      def word = param('word', default: 'hello', help: 'What it says')

      step('install') {
          mkdir prefix / 'bin'
          write prefix / "bin/${name}", "#!/bin/sh\\necho ${word} from ${name}\\n"
          chmod '755', prefix / "bin/${name}"
      }
      check { files "bin/${name}" }
      """;
  private static final Map<String, String> FILES = Map.of("README", "Nothing to compile\n");

  @BeforeEach
  void aSiteWithItsOwnKind() {
    kind("Greeter", GREETER);
  }

  @Test
  void aSitesKindServesAFileARecipeAnExtensionAndAComponent() {
    easyconfig("file", "easyblock = 'Greeter'\nword = 'hi'");
    site.recipe("own-1.0", "recipe 'own', '1.0'\nbuild 'Greeter', word: 'hey'");
    easyconfig(
        "both",
        """
        easyblock = 'Bundle'
        sources = checksums = []
        components = [('part', '1.1', {'easyblock': 'Greeter'})]
        exts_defaultclass = 'Greeter'
        exts_list = [('extra', '1.2', {'nosource': True, 'word': 'ho'})]
        """);

    site.ladle("install", "file", "own", "both").succeeds();

    site.withModule("file/1 own/1.0 both/1", "file; own; part; extra")
        .prints("hi from file", "hey from own", "hello from part", "ho from extra");
  }

  @Test
  void aParameterIsAnOptionToo() {
    easyconfig("toy", "easyblock = 'Greeter'\nword = 'hi'");

    site.ladle("install", "toy", "--option", "word=ahoy").succeeds();

    site.withModule("toy/1", "toy").prints("ahoy from toy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          default: 'w'    | it           | ""    | ''  | ""
          default: ['a']  | it.size()    | ""    | []  | 0
          default: 'w'    | it           | 0     | 0   | 0
          default: 1.5    | it * 2       | 2.5   | 2.5 | 5.0
          default: [1]    | it[1] + 1    | 3,3   | [3, 3] | 4
          help: 'Untyped' | it ? 'y' : 'n' | false | False | n
          """)
  void aValueMeansTheSameInAFileAndAsAnOption(
      String declaration, String use, String typed, String written, String result) {
    kind(
        "EB_toy",
        "kind 'EB_toy'\ndef use = { %s }\nstep('a') { run \"got=${use(param('value', %s))}.\" }"
            .formatted(use, declaration));
    easyconfig("toy", "");
    site.ladle("install", "toy", "--dry-run", "--option", "value=" + typed)
        .says("got=" + result + ".");
    easyconfig("toy", "value = " + written);
    site.ladle("install", "toy", "--dry-run").says("got=" + result + ".");
  }

  @Test
  void anEmptyCommandInAFileIsTheUsualOne() {
    easyconfig("toy", "easyblock = 'CMakeMake'\nconfigure_cmd = build_type = ''");
    site.ladle("install", "toy", "--dry-run").says("cmake -S", "-DCMAKE_BUILD_TYPE=Release");
  }

  @Test
  void aQuotedFileNameStaysOneWordWhateverItHolds() {
    kind(
        "EB_toy",
        """
        kind 'EB_toy', extend: 'Greeter'
        after('install') {
            write 'odd/it\\'s $HOME; true', 'content'
            each(glob('odd/*')) { path ->
                shell 'cat', quote(path), '>', prefix / 'piped'
                shell 'cp', quote(path), prefix / 'plain'
            }
        }
        """);
    easyconfig("toy", "");
    site.ladle("install", "toy").succeeds();
    site.withModule("toy/1", "cat $EBROOTTOY/piped $EBROOTTOY/plain").prints("contentcontent");
  }

  @Test
  void aComponentOrAnExtensionAnswersForItsOwnParametersButNotForThoseOfAll() {
    easyconfig(
        "both",
        """
        easyblock = 'Bundle'
        components = [('part', '1.1', {'easyblock': 'Greeter', 'wrod': 'hi'})]
        exts_defaultclass = 'Greeter'
        exts_default_options = {'use_pip': True, 'buildopts': 'V=1'}
        exts_list = [('extra', '1.2', {'nosource': True, 'configopts': '--fast'})]
        """);
    site.ladle("install", "both")
        .isRefused()
        .says("parameter wrod of part", "parameter configopts of extra")
        .doesNotSay("use_pip", "buildopts", "nosource");
  }

  @Test
  void aMistakeThatShowsOnlyAtTheEndNamesTheUserOfTheKindToo() {
    kind("EB_toy", "kind 'EB_toy', extend: 'Greeter'\nconfigopts = '--fast'");
    easyconfig("toy", "");
    site.recipe("own-1.0", "recipe 'own', '1.0'\nbuild 'EB_toy'");
    site.ladle("plan", "toy").isRefused().says("EB_toy.groovy:2", "is used by", "toy-1.eb");
    site.ladle("plan", "own").isRefused().says("EB_toy.groovy:2", "own-1.0.groovy:2");
  }

  @Test
  void aMisspeltDefaultIsAMistake() {
    kind("EB_toy", "kind 'EB_toy', extend: 'Greeter', defaults: [wrod: 'moin']");
    easyconfig("toy", "");
    site.ladle("plan", "toy").isRefused().says("EB_toy.groovy:1", "did you mean 'word'?");
  }

  @Test
  void aKindThatReadsAMissingDependencyIsToldToAskFirst() {
    kind("EB_toy", "kind 'EB_toy'\nstep('a') { run 'ls', deps['zlib'].root }");
    easyconfig("toy", "");
    site.ladle("plan", "toy").isRefused().says("ask deps.has('zlib') first");
  }

  @Test
  void aFileThatNamesNoEasyblockGetsItsPackagesKind() {
    kind("EB_toy", "kind 'EB_toy', extend: 'Greeter', defaults: [word: 'moin']");
    easyconfig("toy", "");

    site.ladle("install", "toy").succeeds();

    site.withModule("toy/1", "toy").prints("moin from toy");
  }

  @Test
  void aSitesKindWinsOverAShippedOne() {
    kind("Tarball", GREETER.replace("'Greeter'", "'Tarball'"));
    easyconfig("toy", "easyblock = 'Tarball'");

    site.ladle("install", "toy", "--dry-run").succeeds().says("hello from toy");
  }

  @Test
  void aSitesRecipeStandsInBeforeAnyKind() {
    easyconfig("toy", "easyblock = 'Greeter'");
    site.add(Toy.toy().version("1"));

    site.ladle("install", "toy-1.eb").succeeds().says("is built by toy-1.groovy in place of");

    site.withModule("toy/1", "toy").prints("toy 1");
  }

  @Test
  void aKindWinsOverAShippedStandInWhichAFailedFetchOffers() {
    kind("EB_zlib", "kind 'EB_zlib', extend: 'Greeter'");
    easyconfig("zlib", "version = '1.3.1'");
    site.shell("mv recipes/zlib-1.eb recipes/zlib-1.3.1.eb").succeeds();

    site.ladle("install", "zlib-1.3.1.eb").fails().says("add --option zlib:standIn=true");
    site.ladle("install", "zlib-1.3.1.eb", "--dry-run", "--option", "zlib:standIn=true")
        .succeeds()
        .says("is built by zlib-1.3.1.groovy")
        .doesNotSay("hello from");
  }

  @Test
  void aVersionOutOfRangeOrAParameterThatNothingActsOnIsAnObstacle() {
    site.recipe("own-2.0", "recipe 'own', '2.0'\nbuild 'Greeter'");
    easyconfig("toy", "easyblock = 'Greeter'\nconfigopts = '--fast'");

    site.ladle("plan", "own", "toy")
        .says(
            "the kind Greeter is for the versions 1..<2, and not for own 2.0",
            "toy-1.eb:10: the kind Greeter does not act on the parameter configopts");
  }

  @Test
  void aKindRefusesNothingOfAVersionThatItIsNotFor() {
    kind("EB_toy", "kind 'EB_toy', versions: '2..'\nrefuse 'it needs MPI'");
    easyconfig("toy", "");

    site.ladle("plan", "toy").succeeds().says("is for the versions 2..", "--easybuild PATH");
  }

  @Test
  void theFilesOwnOptionsWinOverTheKinds() {
    kind(
        "EB_toy",
        """
        kind 'EB_toy', extend: 'ConfigureMake'
        stage { enable 'fortran', parallel: toolchain.mpi != null }
        """);
    easyconfig("toy", "configopts = '--disable-fortran'");

    site.ladle("install", "toy", "--dry-run")
        .says("--disable-parallel", "--disable-fortran")
        .doesNotSay("--enable-fortran");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          "" | bin/own | bin/toy
          sanity_check_paths = {'files': ['README'], 'dirs': []} | README | bin/own
          sanity_check_paths = {'files': ['README'], 'dirs': []}; enhance_sanity_check = True | bin/own | bin/toy
          """)
  void checksReplaceThoseBelowThem(String line, String checked, String unchecked) {
    kind("EB_toy", "kind 'EB_toy', extend: 'Greeter'\ncheck { files 'bin/own' }");
    easyconfig("toy", line);

    assertThat(
            site.ladle("install", "toy", "--dry-run")
                .out()
                .lines()
                .filter(it -> it.contains("expect")))
        .anyMatch(it -> it.contains(checked))
        .noneMatch(it -> it.contains(unchecked));
  }

  @Test
  void aKindOffersItsHelpersButNotItsVariables() {
    kind("base", "kind 'base'\ndef secret = 'tea'\ndef drink() { secret }");
    kind("EB_toy", "kind 'EB_toy', extend: 'base'\nstep('a') { run 'serve', drink() }");
    kind("EB_spy", "kind 'EB_spy', extend: 'base'\nstep('a') { run 'serve', secret }");
    easyconfig("toy", "");
    easyconfig("spy", "");

    site.ladle("install", "toy", "--dry-run").says("serve tea");
    site.ladle("plan", "spy").isRefused().says("EB_spy.groovy:2", "secret");
  }

  @Test
  void aMistakeNamesItsLineAndTheFileThatUsedTheKind() {
    kind("Broken", "kind 'Broken', extend: 'Greeter'\nafter('instal') { }");
    easyconfig("toy", "easyblock = 'Broken'");

    site.ladle("plan", "toy")
        .isRefused()
        .says("Broken.groovy:2", "did you mean 'install'?", "is used by", "toy-1.eb:9");
  }

  @Test
  void aCycleOfExtendIsAnError() {
    kind("Hen", "kind 'Hen', extend: 'Egg'");
    kind("Egg", "kind 'Egg', extend: 'Hen'");
    easyconfig("toy", "easyblock = 'Hen'");

    site.ladle("plan", "toy").isRefused().says("a cycle of extend: Hen -> Egg -> Hen");
    site.ladle("lint").fails().says("a cycle of extend: Egg -> Hen -> Egg");
  }

  @Test
  void aKindSavedOnWindowsBuildsTheSame() {
    easyconfig("toy", "easyblock = 'Greeter'");
    String clean = site.ladle("install", "toy", "--dry-run").succeeds().out();

    kind("Greeter", "\uFEFF" + GREETER.replace("\n", "\r\n"));

    assertThat(site.ladle("install", "toy", "--dry-run").out()).isEqualTo(clean);
  }

  @Test
  void searchAndShowKnowKinds() {
    kind("Loud", "kind 'Loud', extend: 'Greeter'\nafter('install') { run 'true' }");
    easyconfig("toy", "easyblock = 'Loud'");

    site.ladle("search", "greets").succeeds().says("Greeter", "Installs a script that greets");
    site.ladle("show", "Loud")
        .succeeds()
        .says("kinds/Loud.groovy", "Greeter", "word=hello", "What it says");
    assertThat(site.ladle("show", "toy").succeeds().out())
        .containsPattern(
            "install +Greeter \\(.*kinds/Greeter.groovy\\), Loud \\(.*kinds/Loud.groovy\\)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          after('instal') { } | no step is named 'instal'
          if (version > '7') instal() | unknown word 'instal'
          param('configopts', default: '') | every file has a parameter named 'configopts'
          param('makeopts', default: '')   | every file has a parameter named 'makeopts'
          """)
  void lintFindsAMistakeInAKindThatNoFileUses(String line, String complaint) {
    kind("Broken", "kind 'Broken', extend: 'Greeter'\n" + line);

    site.ladle("lint", "recipes/kinds/Broken.groovy").fails().says("Broken.groovy:2", complaint);
  }

  @Test
  void theShippedKindsHaveNoMistake() {
    site.ladle("lint", Site.CHECKOUT.resolve("recipes/kinds").toString(), "--strict")
        .succeeds()
        .doesNotSay("0 recipes");
  }

  private void kind(String name, String text) {
    site.recipe("kinds/" + name, text);
  }

  private void easyconfig(String name, String body) {
    PlainEasyconfig.add(site, name, FILES, body);
  }
}
