package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import ladle.model.RecipeRequest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeMistakesTest {
  private Desk desk;
  private Path folder;

  @BeforeEach
  void sitDown(@TempDir Path folder) {
    this.folder = folder;
    desk = new Desk(folder);
  }

  @Test
  void aMistakeShowsFileLineTheLineAndASuggestion() {
    assertThat(desk.refusal("cmake {\n  after('instal') { }\n}"))
        .isEqualTo(
            """
            toy.groovy:4: no step is named 'instal'
                4 |   after('instal') { }
                  |         ^ did you mean 'install'?""");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
      buildDpe 'x/1' => did you mean 'buildDep'
      if (false) { buildDpe 'x/1' } => did you mean 'buildDep'
      about "${verison}" => did you mean 'version'?
      about 'x', homepge: 'y' => did you mean 'homepage'?
      about 'x', license: 'a', license: 'b' => Duplicated named parameter
      step('a') { run 'x', print: 'y' } => did you mean 'prints'?
      cmake { defnie A: 1 } => did you mean 'define'?
      cmake(form: 'x') { } => did you mean 'from'?
      cmake { run 'x' } => it belongs inside a step
      cmake { args = ['x'] } => leave out the '='
      configopts = '--x' => is never used
      step('a') { step('b') { } } => it belongs at the top level
      autotools(); make() => there is a step named
      make(); step('install') { run 'x' } => edit it with before, after or replace
      make { skip 'tests' } => did you mean 'test'?
      step('a') => needs a block
      dep('x/1') { } => takes no block
      step('a') { run 'make install' } => no shell splits this one
      step('a') { run 'x', null } => null stands where text is needed
      step('a') { run 'x', "${dep('z/1')}" } => it has .root
      step('a') { chmod 'rwx', 'f' } => this is not a mode
      step('a') { symlink prefix / 'a', to: prefix / 'b' } => which of the two is the link
      step('a') { substitute 'f', regex: '(', with: 'x' } => not a regular expression
      step('a') { run captured('abi') } => nothing is captured as 'abi'
      about platform.arc => did you mean 'arch'?
      platform.select(x86: 1) => has no argument named 'x86'
      platform.select(aarch64: 1) => no choice for x86_64
      patch 'x.patch', in: 'tyo' => did you mean 'toy'?
      patch '../x.patch' => without '..'
      source 'https://example.org/b.tgz', into: '../b' => without '..'
      source 'https://example.org/b.tgz', sha256: 'abc' => 64 hexadecimal digits
      source 'https://example.com/toy-1.2.3.tar.gz' => add saveAs:
      suffix '/../x' => cannot be a version
      include '../x' => without '..'
      dep 'a/1'; dep 'a/2' => a dependency already
      module { setenv 'X', buildDir } => a module cannot use it
      module { setenv 'A B', 'x' } => cannot be a variable's name
      resources memory: 8 => give its unit
      option('a', default: 'z', choices: ['x', 'y']) => choices: x, y
      toolchain.name; toolchain 'system' => pinned after it was looked at
      refuseToolchain 'system', because: 'too old' => the toolchain system: too old
      refuse 'no way', fix: 'go back' => toy/1.2.3 is refused: no way
      assert version == '2' : 'only for 2' => only for 2
      about 'x'.toInteger() => this is not a number
      about 'x'.replce('a', 'b') => did you mean 'replace'?
      about 'x'.take() => text has no method take()
      about "${1 / 0}" => Division by zero
      def x; x.size() => null has no method size()
      about 'x'[5] => cannot be computed
          def l = [1, 2]; def part = l.subList(0, 1); l << 3; about part => cannot be computed
      about 'never closed => this text is never closed
      cmake { define A: 1 => this { is never closed
      cmake { } } => this } closes nothing
      about “x” => typographic quote
      about 'x' homepage: 'y' 'z', => syntax error
      about 'a' + prefix => write "text${value}"
      about(['-I', prefix].join('')) => join(' ', parts)
      about prefix.toString() => known only during the build
      about "${[prefix]}" => known only during the build
      if (prefix == '/usr') { } => cannot be compared
      if (jobs > 2) { } => jobs is known only during the build
      step('a') { if (exists('b')) run 'c' } => if cannot ask it
      if (cc) { } => cannot be true or false
      about "${prefix}/x".toUpperCase() => known only during the build
      about "${jobs * 2}" => known only during the build
      """)
  void aMistakeIsRefusedOnItsLine(String line, String advice) {
    assertThat(desk.refusal(line)).startsWith("toy.groovy:3: ").contains("3 | " + line, advice);
  }

  @Test
  void aMistakeInAnIncludeNamesBothFiles() {
    desk.write("common.groovy", "\nbuildDpe 'x/1'\n");
    desk.write("broken.groovy", "cmake {\n");
    desk.write("loop.groovy", "include 'loop'\n");

    assertThat(desk.refusal("include 'common'"))
        .startsWith("common.groovy:2: ")
        .contains("included from toy.groovy:3");
    assertThat(desk.refusal("include 'broken'")).startsWith("broken.groovy:1: syntax error");
    assertThat(desk.refusal("include 'comon'")).contains("did you mean 'common'?");
    assertThat(desk.refusal("include 'loop'")).contains("loop.groovy includes itself");
  }

  @Test
  void aFileThatIsNoRecipeSaysHowOneStarts() {
    for (String text :
        List.of("", "source 'https://example.org/a.tgz'", "name = 'a'", "name 'a'")) {
      assertThatThrownBy(() -> desk.read(text, new RecipeRequest(Map.of(), Desk.X86, null)))
          .hasMessageContainingAll("toy.groovy", "recipe 'NAME', 'VERSION'");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new File('MARK').text = 'x'",
        "('MARK' as File).write('x')",
        "'touch MARK'.execute()",
        "['touch', 'MARK'].\"${'exe' + 'cute'}\"()",
        "['touch MARK']*.execute()",
        "def run = 'touch MARK'.&execute",
        "Runtime.getRuntime()",
        "about System.getenv('HOME')",
        "about System.env.HOME",
        "about \"${java.time.Instant.now()}\"",
        "''.class",
        "''.getClass()",
        "about \"${''['cla' + 'ss']}\"",
        "about \"${['']['class']}\"",
        "about \"${''[['class']]}\"",
        "about \"${{ -> }.owner}\"",
        "about \"${this}\"",
        "about \"${binding}\"",
        "about \"${Math.random()}\"",
        "evaluate('1')",
        "import java.io.File",
        "@Grab('a:b:1') import a.B",
        "@groovy.transform.ASTTest(value = { new File('MARK').text = 'x' }) def x = 1",
        "class A { static { new File('MARK').text = 'x' } }",
        "if (false) { new File('MARK') }",
      })
  void aRecipeReachesNoFileEnvironmentClockProcessOrClass(String line) {
    Path mark = folder.resolve("mark");

    assertThat(desk.refusal(line.replace("MARK", mark.toString()))).startsWith("toy.groovy:3: ");
    assertThat(mark).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (true) { }",
        "2000000000.times { }",
        "def f; f = { f() }; f()",
        "def s = 'x'; while (true) s += s",
        "def p = prefix; while (true) p = \"$p$p\"",
        "def l = [1]; 60.times { l = [l, l] }; l.flatten()",
        "def l = []; l << l; about \"$l\"",
        "'x' * 2000000000",
        "'x'.padLeft(2000000000)",
        "(1..2000000000).toList()",
        "10 ** 1000000000",
        "def l = []; l[2000000000] = 1",
        "def s = 'x' * 900000; step('a') { 1000.times { run 'echo', s } }",
      })
  void aRecipeThatWouldNeverEndOrFillTheMemoryIsStopped(String line) {
    assertThat(desk.refusal(line)).startsWith("toy.groovy:3: ").contains("the limit of");
  }

  @Test
  void aHugeFileIsRefused() {
    assertThat(desk.refusal("// padding\n".repeat(100_000))).contains("limit of 1024 KiB");
  }
}
