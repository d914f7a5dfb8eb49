package ladle.easyconfig.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import ladle.model.Failure;
import ladle.testing.Result;
import ladle.testing.Site;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PythonTest {
  private static final Path FILE = Path.of("toy.eb");

  private record Outside() implements Python.World {
    @Override
    public @Nullable Py constant(String name) {
      return null;
    }

    @Override
    public String architecture() {
      return "x86_64";
    }

    @Override
    public Map<String, String> environment() {
      return Map.of("SITE", "north");
    }
  }

  private static String valueOfX(String program) {
    return Repr.of(Python.run(FILE, program, new Outside()).get("x").value());
  }

  private static Failure failureOf(String program) {
    try {
      Python.run(FILE, program.replace("\\n", "\n"), new Outside());
    } catch (Failure failure) {
      return failure;
    }
    throw new AssertionError("it was evaluated: " + program);
  }

  @Test
  void programsGiveWhatPythonItselfGives(@TempDir Path folder) throws IOException {
    String text;
    try (InputStream in = PythonTest.class.getResourceAsStream("../programs.txt")) {
      text = new String(in.readAllBytes(), UTF_8);
    }
    Site site = new Site(folder).with("SITE", "north").with("PYTHONIOENCODING", "utf-8");
    List<String> programs = List.of(text.split("\n--\n"));
    Path input = site.write("programs.json", new Gson().toJson(programs));
    String runner =
        """
        import json, sys
        for program in json.load(open(sys.argv[1], encoding='utf-8')):
            names = {}
            exec(program, names)
            print(repr(names['x']))
        """;
    Result python =
        site.launch(List.of("/usr/bin/env", "python3", "-c", runner, input.toString()))
            .finish()
            .succeeds();

    assertThat(programs.stream().map(PythonTest::valueOfX))
        .containsExactlyElementsOf(python.out().lines().toList());
  }

  @Test
  void looseVersionsCompareByTheirNumbers() {
    assertThat(
            valueOfX(
                "from easybuild.tools import LooseVersion as V\nx = [V('1.10') > V('1.9'), V('2.0') == '2.0']"))
        .isEqualTo("[True, True]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a = 1\\nimport subprocess               | 2 | 'subprocess' is outside the Python that Ladle reads
      import os\\nos.system('touch x')        | 2 | 'os.system' is outside
      a = open('secret').read()               | 1 | open() is outside
      a = __import__('os')                    | 1 | __import__() is outside
      a = ''.__class__                        | 1 | the attribute '__class__' is outside
      try:\\n  eval('1')\\nexcept: pass       | 2 | eval() is outside
      \\nclass A: pass                        | 2 | 'class' is outside
      a = [\\n  1,\\n  b,\\n]                 | 3 | name 'b' is not defined
      a = [\\n  ('x', 1)\\n  ('y', 2)\\n]     | 3 | is a comma missing
      a = [\\n  1,                            | 1 | '[' is never closed
      a = 1\\nb = 'open                       | 2 | this string is never closed
      a = (1]                                 | 1 | does not match
      a = 1\\n  b = 2                         | 2 | this line is indented
      version = 1.2.3                         | 1 | put it in quotes
      a = ‘x’                                 | 1 | U+2018
      a = '%(installdir)s/%s' % 'x'           | 1 | write %%(installdir)s to keep a template
      a = 'x' + 1                             | 1 | '+' does not apply to a str and an int
      a = f'''\\n{b}'''                       | 2 | name 'b' is not defined
      """)
  void aMistakeIsToldWithItsLineAndReason(String program, int line, String reason) {
    Failure failure = failureOf(program);

    assertThat(failure.what()).contains(reason);
    assertThat(failure.location().line()).isEqualTo(line);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      while True: pass                                              | too long
      while True:\\n  try: a = 1 / 0\\n  except: pass               | too long
      a = [1]\\nfor i in range(60): a = [a, a]                      | too long
      import re\\nre.match('(.*a){30}b', 'a' * 60)                  | too long
      a = 'x' * 10 ** 12                                            | too much memory
      a = 'x'\\nwhile True: a += a                                  | too much memory
      a = range(10 ** 15)                                           | too much memory
      a = '%2000000000s' % ''                                       | too much memory
      a = ('x' * 10 ** 5).replace('x', 'y' * 10 ** 5)               | too much memory
      a = 9 ** 9 ** 9                                               | more than 64 bits
      def f(): f()\\nf()                                            | levels deep
      a = []\\na.append(a)                                          | levels deep
      """)
  void aFileCannotUseUnboundedTimeOrMemory(String program, String reason) {
    assertThat(failureOf(program).what()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "[", "-", "not ", "lambda: ", "1 if 0 else "})
  void deepNestingIsAnErrorAndNoOverflow(String opening) {
    String closing = opening.equals("(") ? ")" : opening.equals("[") ? "]" : "";

    assertThat(failureOf("a = " + opening.repeat(50_000) + "1" + closing.repeat(50_000)).what())
        .contains("levels deep");
  }

  @Test
  void aDamagedProgramNeverEndsInAnythingButAValueOrAFailure() throws IOException {
    String[] programs;
    try (InputStream in = PythonTest.class.getResourceAsStream("../programs.txt")) {
      programs = new String(in.readAllBytes(), UTF_8).split("\n--\n");
    }
    Random random = new Random(8);
    int refused = 0;
    for (int round = 0; round < 5000; round++) {
      String program = programs[random.nextInt(programs.length)];
      int from = random.nextInt(program.length());
      int at = random.nextInt(program.length());
      String damaged =
          program.substring(0, at)
              + program.substring(from, Math.min(program.length(), from + random.nextInt(4)))
              + program.substring(Math.min(program.length(), at + random.nextInt(5)));
      try {
        Python.run(FILE, damaged.replace("while", "if"), new Outside());
      } catch (Failure failure) {
        refused++;
      } catch (RuntimeException bug) {
        throw new AssertionError(damaged, bug);
      }
    }
    assertThat(refused).isBetween(1000, 4900);
  }
}
