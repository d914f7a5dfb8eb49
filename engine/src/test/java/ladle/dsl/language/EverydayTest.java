package ladle.dsl.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import ladle.model.Failure;
import org.junit.jupiter.api.Test;

/** Whatever the direct implementations answer is what Groovy's runtime answers. */
class EverydayTest {
  private static final List<Supplier<Object>> VALUES =
      List.of(
          () -> null,
          () -> "",
          () -> "a",
          () -> ".",
          () -> " 12 ",
          () -> "a.B  a$1,é,,",
          () -> "(a)",
          () -> "[",
          () -> Pattern.compile("a."),
          () -> true,
          () -> 0,
          () -> 2,
          () -> 97,
          () -> -1,
          () -> -9,
          () -> 100_000,
          () -> new BigDecimal("2.0"),
          () -> new Late(Values.PREFIX),
          () -> list(),
          () -> list("a"),
          () -> list(97),
          () -> list("b", "a", "", "a"),
          () -> list(2, null, false, 0, new BigDecimal("0.0")),
          () -> list(list("k", 1), list("l", list())),
          () -> list("a", new Late(Values.PREFIX)),
          () -> List.of("a", "b"),
          () -> new LinkedHashSet<>(List.of("b", "a")),
          () -> GroovyRuntime.range(1, 2, false, false),
          () -> new LinkedHashMap<>(),
          () -> map(new LinkedHashMap<>()),
          () -> map(new HashMap<>()),
          () -> map(new TreeMap<>()),
          () -> Map.of("c", list(1)),
          () -> Map.of("c", 97),
          () -> Map.of("c", "a"));

  private static final String CLOSURES =
      """
      [{ seen << it; it }, { a, b -> seen << [a, b]; b }, { a, b, c -> a }, { -> 1 }, { a, b = 5 -> [a, b] },
       { null }, { [it] }, { [it, 1] }, { [it, 1, 2] }, { [(it): 1] }, { it == 'a' }, { "$it" =~ /a/ },
       { 0.0 }, { a, b -> [b, a] }]""";

  private final List<Object> seen = new ArrayList<>();
  private final Set<String> answered = new HashSet<>();

  private static List<Object> list(Object... items) {
    return new ArrayList<>(Arrays.asList(items));
  }

  private static Map<Object, Object> map(Map<Object, Object> map) {
    map.put("z", 0);
    map.put("a", "x");
    return map;
  }

  @Test
  void methodsGiveGroovysAnswersErrorsAndEffects() {
    List<Supplier<List<?>>> argumentLists = new ArrayList<>(List.of(List::of));
    for (Supplier<Object> value : VALUES) {
      argumentLists.add(() -> Arrays.asList(value.get()));
      argumentLists.add(() -> Arrays.asList(value.get(), "<$0>"));
      argumentLists.add(() -> Arrays.asList("a", value.get()));
    }
    closures().forEach(closure -> argumentLists.add(() -> List.of(closure)));
    Set<String> names = new HashSet<>(Library.METHODS);
    names.addAll(List.of("getAt", "leftShift"));

    for (Supplier<Object> receiver : VALUES.subList(1, VALUES.size())) {
      for (String name : names) {
        for (Supplier<List<?>> arguments : argumentLists) {
          Object ours = receiver.get();
          Object theirs = receiver.get();
          List<?> given = arguments.get();
          if (agree(
              () -> describe(theirs) + "." + name + describe(given),
              () -> Everyday.call(ours, name, given),
              () -> GroovyRuntime.call(theirs, name, given))) {
            assertThat(describe(ours)).isEqualTo(describe(theirs));
            answered.add(name);
          }
        }
      }
    }

    assertThat(answered)
        .contains(
            """
            each collect collectMany collectEntries findAll find any every join contains \
            containsKey startsWith endsWith replace replaceAll replaceFirst toLowerCase \
            toUpperCase tokenize split trim size take drop first last getAt plus leftShift \
            equalsIgnoreCase flatten transpose sort min max takeRight eachWithIndex"""
                .split(" "));
  }

  @Test
  void operatorsGiveGroovysAnswers() {
    int known = 0;
    for (Supplier<Object> one : VALUES) {
      Object a = one.get();
      agree(() -> describe(a), () -> Everyday.show(a), () -> GroovyRuntime.show(a));
      for (Supplier<Object> other : VALUES) {
        Object b = other.get();
        Supplier<String> both = () -> describe(list(a, b));
        known +=
            agree(both, () -> Everyday.areEqual(a, b), () -> GroovyRuntime.areEqual(a, b)) ? 1 : 0;
        agree(both, () -> Everyday.compare(a, b), () -> GroovyRuntime.compare(a, b));
      }
      for (int i = 0; i < 11 * 11 * 2; i++) {
        int from = i % 11 - 5;
        int to = i / 11 % 11 - 5;
        boolean open = i >= 11 * 11;
        List<Object> range = List.of(GroovyRuntime.range(from, to, false, open));
        agree(
            () -> describe(list(a, from, to, open)),
            () -> Everyday.slice(a, from, to, open),
            () -> GroovyRuntime.call(a, "getAt", range));
      }
    }
    assertThat(known).isGreaterThan(VALUES.size() * VALUES.size() / 2);
  }

  private List<?> closures() {
    Script script = Script.parse(Path.of("closures.groovy"), "def all = " + CLOSURES, Set.of());
    Scope scope = Scope.topOf(script);
    scope.set("seen", seen);
    new Interpreter(null).run(script, scope);
    return (List<?>) scope.get("all");
  }

  /** False if there is no direct answer. */
  private boolean agree(Supplier<String> what, Supplier<Object> ours, Supplier<Object> groovys) {
    String outcome = outcome(ours);
    if (outcome != null) {
      assertThat(outcome).as(what).isEqualTo(outcome(groovys));
    }
    return outcome != null;
  }

  private String outcome(Supplier<Object> work) {
    seen.clear();
    try {
      Object result = work.get();
      return result == Everyday.UNKNOWN && seen.isEmpty()
          ? null
          : describe(list(Library.plain(result), seen));
    } catch (RuntimeException thrown) {
      Failure failure = Library.asMistake(thrown);
      return failure.getMessage() + describe(seen);
    }
  }

  private static String describe(Object value) {
    if (value instanceof Map<?, ?> map) {
      return "map" + describe(map.entrySet());
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return describe(entry.getKey()) + "=" + describe(entry.getValue());
    } else if (value instanceof Collection<?> items) {
      return (items instanceof List ? "list" : "items")
          + items.stream().map(EverydayTest::describe).toList();
    }
    boolean isOpaque = value instanceof Late || value instanceof Block;
    return Library.kindOf(value) + (isOpaque ? "" : " " + value);
  }
}
