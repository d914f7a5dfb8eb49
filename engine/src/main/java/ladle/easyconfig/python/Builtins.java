package ladle.easyconfig.python;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;

/** The built-in functions. Those that Python evaluates lazily return lists here. */
final class Builtins {
  private static final Set<String> TYPES = words("bool dict float int list set str tuple");
  private static final Set<String> FUNCTIONS =
      words(
          "abs all any chr enumerate filter format frozenset globals isinstance iter len locals map"
              + " max min next ord print range repr reversed round sorted sum type vars zip");
  private static final Set<String> REFUSED =
      words("__import__ breakpoint compile eval exec exit getattr input open quit setattr");

  private final Evaluator evaluator;
  private final Budget budget;
  private final Operators operators;
  private final Subscripts subscripts;

  Builtins(Evaluator evaluator, Budget budget, Operators operators, Subscripts subscripts) {
    this.evaluator = evaluator;
    this.budget = budget;
    this.operators = operators;
    this.subscripts = subscripts;
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }

  static boolean isType(String name) {
    return TYPES.contains(name);
  }

  static Py named(String name) {
    if (TYPES.contains(name) || FUNCTIONS.contains(name)) {
      return new Py.Builtin(name);
    }
    if (REFUSED.contains(name)) {
      throw PythonError.unsupported(name + "()");
    }
    throw PythonError.raised("NameError", "name '" + name + "' is not defined");
  }

  Py call(Arguments arguments) {
    Py first = arguments.count() > 0 ? arguments.get(0) : Py.tuple();
    return switch (arguments.function()) {
      case "str" -> budget.text(arguments.count() > 0 ? budget.weigh(first).str() : "");
      case "repr" -> budget.text(Repr.of(budget.weigh(arguments.get(0))));
      case "format" ->
          Py.of(
              new BraceFormat(budget, subscripts)
                  .field(first, "", arguments.text(arguments.get(1, "", Py.of("")))));
      case "bool" -> Py.of(first.truth());
      case "int" -> integer(arguments);
      case "float" -> real(arguments.get(0));
      case "round" -> round(arguments);
      case "abs" -> Numbers.real(first) < 0 ? Numbers.unary("-", first) : first;
      case "chr" -> character(first);
      case "ord" -> Py.of(subscripts.get(Py.of(arguments.text(0)), Py.of(0)).str().charAt(0));
      case "len" ->
          Py.of(
              first instanceof Py.Str
                  ? first.str().length()
                  : first instanceof Seq sequence
                      ? sequence.items().size()
                      : operators.items(first).size());
      case "type" -> new Py.Builtin(first.type());
      case "isinstance" -> isInstance(first, arguments.get(1));
      case "dict" ->
          operators.update(operators.update(new Dict(), first), new Dict(arguments.keywords()));
      case "range" -> range(arguments);
      case "zip" -> Py.list(zip(arguments.positional()));
      case "map", "filter" -> mapOrFilter(arguments);
      case "min", "max" -> extreme(arguments);
      case "print" -> Py.none(); // Standard output is for results.
      default -> overItems(operators.items(first), arguments);
    };
  }

  private Py overItems(List<Py> items, Arguments arguments) {
    return switch (arguments.function()) {
      case "list", "iter" -> new Seq(Seq.Kind.LIST, items);
      case "tuple" -> new Seq(Seq.Kind.TUPLE, items);
      case "set", "frozenset" -> operators.sequence(Seq.Kind.SET, items);
      case "sorted" -> Py.list(sorted(items, arguments));
      case "any" -> Py.of(items.stream().anyMatch(Py::truth));
      case "all" -> Py.of(items.stream().allMatch(Py::truth));
      case "next" ->
          items.isEmpty() && arguments.count() > 1
              ? arguments.get(1)
              : subscripts.remove(arguments.get(0), Py.of(0));
      case "reversed" -> {
        Collections.reverse(items);
        yield Py.list(items);
      }
      case "sum" -> {
        Py sum = arguments.get(1, "start", Py.of(0));
        for (Py item : items) {
          sum = operators.binary("+", sum, item);
        }
        yield sum;
      }
      case "enumerate" -> {
        long start = arguments.integer(1, "start", 0);
        for (int i = 0; i < items.size(); i++) {
          items.set(i, Py.tuple(Py.of(start + i), items.get(i)));
        }
        yield Py.list(items);
      }
      default -> throw PythonError.unsupported("calling " + arguments.function());
    };
  }

  private Py integer(Arguments arguments) {
    Py value = budget.weigh(arguments.get(0, "", Py.of(0)));
    if (!(value instanceof Py.Str)) {
      return Py.of(value instanceof Py.Real real ? (long) real.value() : Numbers.integer(value));
    }
    try {
      return Py.of(Long.parseLong(value.str().strip(), (int) arguments.integer(1, "base", 10)));
    } catch (NumberFormatException e) {
      throw PythonError.value(Repr.of(value) + " is not an integer");
    }
  }

  private Py real(Py value) {
    if (!(budget.weigh(value) instanceof Py.Str)) {
      return new Py.Real(Numbers.real(value));
    }
    try {
      // Java also reads a type suffix, and would take the version '1.1d' for a number.
      String text = value.str().strip();
      return new Py.Real(Double.parseDouble(text.matches("(?s).*[dDfF]") ? "" : text));
    } catch (NumberFormatException e) {
      throw PythonError.value(Repr.of(value) + " is not a number");
    }
  }

  private static Py round(Arguments arguments) {
    int digits =
        (int) Math.max(-Long.SIZE, Math.min(arguments.integer(1, "ndigits", 0), Long.SIZE));
    BigDecimal rounded =
        FormatSpecification.decimal(arguments.get(0)).setScale(digits, RoundingMode.HALF_EVEN);
    boolean whole =
        arguments.count() + arguments.keywords().size() == 1 || Numbers.isInteger(arguments.get(0));
    return whole ? Py.of(rounded.longValue()) : new Py.Real(rounded.doubleValue());
  }

  static Py character(Py code) {
    long codePoint = Numbers.integer(code);
    if (codePoint < 0 || codePoint > Character.MAX_CODE_POINT) {
      throw PythonError.value("no character has the code " + codePoint);
    }
    return Py.of(Character.toString((int) codePoint));
  }

  private Py isInstance(Py value, Py types) {
    List<Py> wanted = types instanceof Seq ? operators.items(budget.weigh(types)) : List.of(types);
    boolean integer = value instanceof Py.Bool && wanted.contains(new Py.Builtin("int"));
    return Py.of(integer || wanted.contains(new Py.Builtin(value.type())));
  }

  private Py range(Arguments arguments) {
    long from = arguments.count() > 1 ? Numbers.integer(arguments.get(0)) : 0;
    long to = Numbers.integer(arguments.get(arguments.count() > 1 ? 1 : 0));
    long step = arguments.integer(2, "step", 1);
    if (step == 0) {
      throw PythonError.value("a range's step cannot be zero");
    }
    List<Py> numbers = new ArrayList<>();
    for (long i = from; step > 0 ? i < to : i > to; i += step) {
      budget.allocateItems(1);
      numbers.add(Py.of(i));
    }
    return new Seq(Seq.Kind.LIST, numbers);
  }

  private List<Py> zip(List<Py> sources) {
    List<List<Py>> columns = sources.stream().map(operators::items).toList();
    int size = columns.stream().mapToInt(List::size).min().orElse(0);
    List<Py> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      List<Py> row = new ArrayList<>();
      for (List<Py> column : columns) {
        row.add(column.get(i));
      }
      rows.add(new Seq(Seq.Kind.TUPLE, row));
    }
    return rows;
  }

  private Py mapOrFilter(Arguments arguments) {
    Py function = arguments.get(0);
    List<Py> results = new ArrayList<>();
    for (Py row : zip(arguments.positional().subList(1, arguments.count()))) {
      List<Py> inputs = operators.items(row);
      Py result = apply(function, inputs);
      if (arguments.function().equals("map")) {
        results.add(result);
      } else if (result.truth()) {
        results.add(inputs.get(0));
      }
    }
    return new Seq(Seq.Kind.LIST, results);
  }

  private Py extreme(Arguments arguments) {
    List<Py> items =
        arguments.count() == 1 ? operators.items(arguments.get(0)) : arguments.positional();
    if (items.isEmpty()) {
      return subscripts.get(new Dict(arguments.keywords()), Py.of("default"));
    }
    return sorted(items, arguments.keyword("key", Py.none()), arguments.function().equals("max"))
        .get(0);
  }

  List<Py> sorted(List<Py> items, Arguments arguments) {
    return sorted(
        items,
        arguments.keyword("key", Py.none()),
        arguments.keyword("reverse", Py.of(false)).truth());
  }

  private List<Py> sorted(List<Py> items, Py key, boolean reverse) {
    List<Map.Entry<Py, Py>> keyed = new ArrayList<>();
    for (Py item : items) {
      keyed.add(Map.entry(apply(key, List.of(item)), item));
    }
    Comparator<Py> order = operators::compare;
    try {
      keyed.sort(Map.Entry.comparingByKey(reverse ? order.reversed() : order));
    } catch (IllegalArgumentException e) {
      throw PythonError.value("these items have no consistent order");
    }
    return keyed.stream().map(Map.Entry::getValue).toList();
  }

  /** Where a function is optional, {@code None} stands for the identity. */
  private Py apply(Py function, List<Py> inputs) {
    budget.enter();
    try {
      return function instanceof Py.None
          ? inputs.get(0)
          : evaluator.call(function, inputs, Map.of());
    } finally {
      budget.leave();
    }
  }
}
