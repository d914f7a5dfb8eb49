package ladle.dsl.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ladle.model.Failure;
import ladle.testing.Site;
import org.junit.jupiter.api.Test;

/**
 * The quick parser gives Groovy's own tree, places included, or declines. For a longer search, set
 * the system properties {@code seed} and {@code mutants}.
 */
class QuickParserTest {
  /** Blank lines part the scripts. */
  private static final String EVERYDAY =
      """
      kind 'EB_HDF5', extend: 'ConfigureMake', versions: '1.8..<2'
      def mpiIo = param('mpi_io', default: toolchain.mpi != null, help: 'Parallel I/O')

      stage {    // the inherited stage
          enable 'fortran', parallel: mpiIo
          if (deps.has('zlib')) with zlib: deps['zlib'].root
      }

      when(exists(prefix / 'bin/h5pcc')) { symlink 'h5pcc', prefix / 'bin/h5cc' } otherwise { run 'x' }

      take 1 from a, b into c.d

      amend('*') { module { message 'Ask' } }; drop 'a', from: 'b'; patch in: gmp

      def flags(String name, more = [], Object... rest) { return ["-${name}", *more] }
      void none()
      {
        return
      }

      def (major, minor) = version.tokenize('.')*.toInteger(); (a, b) = [b, a]

      String s = 'a\\n\\'\\\\$' + "b\\$\\t$c.d.e $f." + '''x
      'y' \\
      z''' + \"""$a
      "${b ? "$c" : 'd'}" $e\"""

      x = ~/a\\/\\d+$/; y = s =~ /^$a-${b}$/ && s ==~ $/a/b\\c $d $ /$

      def m = [a: 1, 'b': 2.5, (c): -3, "$d": null, *: e, 4: [:], default: [], true: false,]

      define "${a}_X": 1, "${b}_X": 2, *: more

      if (a < b) x = 1 else if (!a) { y += 2 }
      else z ?= 3

      for (i in 0..<n) { if (i % 2) continue; l << i }; for (String s : l[1..-1]) break

      for (int i = 0; i < 3; i++) while (n--) m.k -= i * -j

      switch (a) {
        case 'x': case ~/y/:
          run 'z'
          break
        case 1..3: return 1
        default: b = 2
      }

      def v = a ? b + 1 : c?.d?[0] ?: e in f ? (g - 1) * 2 : h !in [i] || j <=> k

      names /* all */ .findAll { it instanceof String } // so far
          .collect { a, int b = 2 -> a as int } /* and */
          ?.each { -> }

      def long_ = first &&
          second
          ? one \\
            + 1
          : two
      def unset

      run('a',
          'b', // why
          in: { k, v ->
            k.'x'."$v" | 1 & 2 ^ 3
          },) { }
      """;

  private static final List<String> PIECES =
      List.of(
          """
          ( ) [ ] { } , : ; . ?. *. ?[ ? ?: = += == < > << >> .. ..< - + * / ** ! ~ ++ -> => & @ # $
           ' " ''' \""" ${ $/ /$ // /* */ \\ \\u0041 é 😀 a B a.B it 1 0 07 1.5 1e3 3000000000 'a' "$a" \
          /a/ (a) (B) [] {} a: in as def var if else for case default return break new this int \
          null true class record yield instanceof !in List<a> non-sealed"""
              .split("\\s+"));

  private static final List<String> SPACES = List.of("", " ", " ", "\n", "\r\n", "\r", "\t");
  private static final Pattern TOKEN = Pattern.compile("(?s)\\w+|\\s+|.");

  @Test
  void shippedFilesAndEverydayGroovyAreReadWithoutGroovysParser() throws IOException {
    List<String> scripts = new ArrayList<>(shipped());
    assertThat(scripts).hasSizeGreaterThan(20);
    scripts.addAll(List.of(EVERYDAY.split("\n\n")));
    scripts.add(EVERYDAY.replace("\n", "\r\n"));
    scripts.addAll(
        matches(
            "(?s)```groovy\n(.*?)```", Files.readString(Site.CHECKOUT.resolve("docs/recipes.md"))));

    for (String script : scripts) {
      assertThat(isReadAlike(script)).as("it is not declined:%n%s", script).isTrue();
    }
  }

  @Test
  void theRecipesOfTheTestsAreReadAlikeOrDeclined() throws IOException {
    assertThat(inTests().stream().filter(QuickParserTest::isReadAlike)).hasSizeGreaterThan(100);
  }

  @Test
  void aMutantIsReadAlikeOrDeclined() throws IOException {
    List<String> everyday = List.of(EVERYDAY.split("\n\n"));
    List<String> others = new ArrayList<>(inTests());
    shipped().forEach(script -> others.addAll(List.of(script.split("\n\n"))));
    others.removeIf(script -> script.length() > 400 || QuickParser.parse(script) == null);
    Random random = new Random(Long.getLong("seed", 1));
    int mutants = Integer.getInteger("mutants", 4000);
    int read = 0;

    for (int i = 0; i < mutants; i++) {
      read += isReadAlike(mutate(pick(i % 3 == 0 ? others : everyday, random), random)) ? 1 : 0;
    }

    assertThat(read).isBetween(mutants / 10, mutants * 9 / 10);
  }

  private static String mutate(String script, Random random) {
    List<String> tokens =
        new ArrayList<>(TOKEN.matcher(script).results().map(MatchResult::group).toList());
    for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(tokens.size());
      String piece = pick(SPACES, random) + pick(PIECES, random) + pick(SPACES, random);
      tokens.set(
          at,
          switch (random.nextInt(6)) {
            case 0 -> "";
            case 1 -> piece;
            case 2 -> piece + tokens.get(at);
            case 3 -> pick(SPACES, random) + tokens.get(at);
            case 4 -> "(" + tokens.get(at) + ")";
            default -> pick(tokens, random);
          });
    }
    return String.join("", tokens);
  }

  private static String pick(List<String> all, Random random) {
    return all.get(random.nextInt(all.size()));
  }

  /** False if it is declined. */
  private static boolean isReadAlike(String script) {
    List<Node> quick = QuickParser.parse(script);
    if (quick == null) {
      return false;
    }
    try {
      assertThat(quick).as(script).isEqualTo(GroovyParser.parse(Path.of("a.groovy"), script));
    } catch (Failure refused) {
      throw new AssertionError("only Groovy refuses:\n" + script, refused);
    }
    return true;
  }

  private static List<String> shipped() throws IOException {
    return texts("recipes", ".groovy");
  }

  /** The text blocks of the tests, whole and line by line. */
  private static List<String> inTests() throws IOException {
    List<String> scripts = new ArrayList<>();
    for (String test : texts("engine/src/test/java", ".java")) {
      for (String block : matches("(?s)(?<!\\\\)\"{3}\n(.*?)(?<!\\\\)\"{3}", test)) {
        String script = block.stripIndent().replaceAll("\\\\+u", "u").translateEscapes();
        scripts.add(script);
        script.lines().forEach(line -> scripts.add(line.replaceAll(" => .*", "")));
      }
    }
    return scripts;
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static List<String> texts(String folder, String ending) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Site.CHECKOUT.resolve(folder))) {
      for (Path file : files.filter(it -> it.toString().endsWith(ending)).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }
}
