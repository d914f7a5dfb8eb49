package ladle.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import groovy.lang.GroovyShell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ladle.model.Recipe;
import org.codehaus.groovy.runtime.FormatHelper;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Each line is run by Ladle's interpreter and by Groovy itself, which must agree. */
class OrdinaryGroovyTest {
  private static final String PROGRAMS =
      """
      '1.2.3'.tokenize('.').take(2).join('.')
      '1.2.3'.split(/\\./)[0..1].join('_') + '1.2.3'.split(/\\./).length
      def (major, minor) = '14.2.0'.tokenize('.')*.toInteger(); major * 100 + minor
      def v = '3.31.6'; "${v[0..<v.lastIndexOf('.')]} $v ${v - '.6'} ${v[-1]} ${v.replace('.', '')}"
      [7 / 2, 7.intdiv(2), 7 % 4, 2 ** 10, -3 + 1, 1.5 * 2, 1 << 4, 6 & 3, ~5, 2147483647 + 1]
      [1 == 1.0, 'a' < 'b', 2 <=> 1, null == '', [1, 2] == [1, 2], 'a' != 'a', 2 in 1..3, 'x' !in ['y']]
      [!'', !'a', ![], ![:], !0, !null, ![0], '' ?: 'other', 'a' ? 1 : 2, 'a' && [], 0 || 'x']
      def l = [3, 1, 2]; l << 0; l += [9]; l -= 1; l[0] = 7; [l.sort(), l[-1], l[9], l.size(), l.empty]
      def a = [1]; def b = a; b += 2; def c = a; c << 3; [a, b]
      def m = [a: 1]; m.b = 2; m['c'] = 3; m.a++; m += [d: 4]; m.findAll { k, v -> v > 2 }.collect { "$it.key=$it.value" }
      def k = 'key'; [(k): 1, *: [z: 2], k: 3].keySet()
      [a: 1, b: 2].collectEntries { key, value -> [key.toUpperCase(), value * 2] }
      def out = []; ['x', 'y'].eachWithIndex { item, i -> out << "$i$item" }; 2.times { out << it }; out
      [[1, 2], [3, 4]].collect { a, b -> a + b } + [[1], [2, [3]]].flatten() + [*[5, 6], 7]
      [(1..5).inject(0) { sum, n -> sum + n }, (1..4).sum(), (1..6).groupBy { it % 2 }, [2, 1].max()]
      ['bb', 'a', 'ccc'].sort { it.size() } + ['b', 'a'].toSorted { x, y -> y <=> x } + [1, 1, 2].unique()
      [[1, 2].any { it > 1 }, [1, 2].every { it > 1 }, [1, 2].find { it > 5 }, [0, 1, null].findAll(), ['a', 'b'].grep(~/a/)]
      [[n: 1], [n: 2]].n + [[n: 3]]*.n
      def t = 0; for (i in 1..10) { if (i == 2) continue; if (i > 4) break; t += i }; t
      def t = ''; for (int i = 0; i < 3; i++) t += i; def n = 2; while (n--) t += 'w'; do { t += 'd' } while (false); t
      def t = []; outer: for (a in 1..3) { for (b in 1..3) { if (b == 2) continue outer; t << a * b } }; t
      def t = []; for (e in [a: 1]) t << e.key; for (c in 'xy') t << c; t + ('a'..'c') + (3..1) + (1..<1)
      def f = { switch (it) { case 'a': case 'b': return 1; case ~/c+/: return 2; case 1..3: return 3; case { it == 9 }: return 4; default: return 5 } }; ['b', 'cc', 2, 9, 'z'].collect(f)
      def t = ''; switch (1) { case 1: t += 'one'; case 2: t += 'two'; break; default: t += 'none' }; t
      switch ('b') { case 'a' -> 1; case 'b', 'c' -> 2; default -> 3 }
      def n = switch (5) { case 1 -> 'one'; default -> { def x = 'ma'; yield x + 'ny' } }; n
      def f = { a, b = 2, c = 3 -> [a, b, c] }; [f(1), f(1, 5), f.call(1, 5, 6)]
      def f = { String first, Object... rest -> "$first${rest.size()}" }; f('a') + f('a', 1, 2)
      def f = { Map options, x -> options.n + x }; f(1, n: 2)
      def make = { n -> { x -> x + n } }; def twice = (x) -> x * 2; twice(make(1)(2))
      def fact; fact = { it < 2 ? 1 : it * fact(it - 1) }; fact(10)
      def f = { if (it) 'yes' else 'no' }; [f(1), f(0), { -> 7 }()]
      def m = 'gcc-14.2' =~ /(\\d+)\\.(\\d+)/; [m ? m[0][1] : null, 'abc' ==~ /a.c/, 'a1b2'.replaceAll(/\\d/) { "<$it>" }, 'a1'.find(/\\d/)]
      def x = null; def y = ''; y ?= 'set'; [x?.size(), x?.a, x?[0], y, "${x}", 'a' + x]
      ['12' as int, 3 as String, [1, 1] as Set, 'x' as boolean, (int) 3.7, 1 instanceof Number, 'a' !instanceof List]
      ['ab' * 2, 'a'.padLeft(3, '0'), ' a '.trim(), 'abc'.capitalize(), 'a-b'.tr('-', '_'), 'a.b'.takeBefore('.'), '5'.isInteger()]
      [Math.max(1, 2), Integer.parseInt('42') + 1, String.format('%03d', 7), String.join(',', ['a', 'b']), sprintf('%s-%d', 'a', 1)]
      '''\\n  |a\\n  |b'''.stripMargin().readLines() + "${[1, [a: 'b']]} ${-> 1 + 1}"
      """;

  @TestFactory
  Stream<DynamicTest> ordinaryGroovyBehavesAsInGroovy(@TempDir Path folder) {
    List<String> programs = PROGRAMS.lines().toList();
    String all =
        programs.stream()
            .map(line -> "{ -> " + line + " }")
            .collect(Collectors.joining(",\n", "[", "]*.call()"));
    List<?> expected = (List<?>) new GroovyShell().evaluate(all);
    return IntStream.range(0, programs.size())
        .mapToObj(
            i ->
                DynamicTest.dynamicTest(
                    programs.get(i),
                    () -> {
                      Recipe recipe =
                          new Desk(folder)
                              .toy(
                                  "def program = { -> "
                                      + programs.get(i)
                                      + " }\nabout \"${program()}\"");
                      assertThat(recipe.about().description())
                          .isEqualTo(FormatHelper.toString(expected.get(i)));
                    }));
  }

  @Test
  void methodsAndClosuresUseTheWordsOfTheBlockThatCallsThem(@TempDir Path folder) {
    Recipe recipe =
        new Desk(folder)
            .toy(
                """
                step('links') { linkAll(['ar', 'nm']) }
                def linkAll(List names) { names.each { symlink "llvm-$it", prefix / "bin/$it" } }
                """);

    assertThat(Desk.lines(recipe))
        .containsExactly(
            "links: Symlink llvm-ar <Prefix>/bin/ar", "links: Symlink llvm-nm <Prefix>/bin/nm");
  }
}
