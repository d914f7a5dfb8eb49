package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;

/** The methods of lists, tuples, sets and dictionaries. */
final class CollectionMethods {
  private final Builtins builtins;
  private final Budget budget;
  private final Operators operators;
  private final Subscripts subscripts;

  CollectionMethods(Builtins builtins, Budget budget, Operators operators, Subscripts subscripts) {
    this.builtins = builtins;
    this.budget = budget;
    this.operators = operators;
    this.subscripts = subscripts;
  }

  Py call(Py receiver, Arguments arguments) {
    if (receiver instanceof Dict dict) {
      return dictionary(dict, arguments);
    }
    if (!(receiver instanceof Seq sequence)) {
      throw PythonError.raised(
          "AttributeError",
          receiver.typeInWords() + " has no method " + arguments.function() + "()");
    }
    return switch (arguments.function()) {
      case "index" -> Py.of(position(sequence, arguments.get(0)));
      case "count" ->
          Py.of(
              sequence.items().stream()
                  .filter(item -> operators.equal(item, arguments.get(0)))
                  .count());
      case "copy" -> operators.sequence(sequence.kind(), operators.items(sequence));
      default ->
          switch (sequence.kind()) {
            case LIST -> list(sequence, arguments);
            case SET -> set(sequence, arguments);
            case TUPLE ->
                throw PythonError.raised(
                    "AttributeError", "a tuple has no method " + arguments.function() + "()");
          };
    };
  }

  private Py list(Seq list, Arguments arguments) {
    List<Py> items = list.items();
    budget.allocateItems(1);
    switch (arguments.function()) {
      case "append" -> items.add(arguments.get(0));
      case "extend" -> items.addAll(operators.items(arguments.get(0)));
      case "insert" -> {
        Subscripts.Bounds at = new Subscripts.Bounds(arguments.get(0), arguments.get(0), Py.none());
        subscripts.setSlice(list, at, Py.tuple(arguments.get(1)));
      }
      case "remove" -> subscripts.remove(list, Py.of(position(list, arguments.get(0))));
      case "pop" -> {
        return subscripts.remove(list, arguments.get(0, "index", Py.of(-1)));
      }
      case "reverse" -> {
        budget.scan(items.size());
        Collections.reverse(items);
      }
      case "sort" -> replace(list, builtins.sorted(operators.items(list), arguments));
      case "clear" -> items.clear();
      default -> throw arguments.noSuchMethod(list);
    }
    return Py.none();
  }

  private Py set(Seq set, Arguments arguments) {
    return switch (arguments.function()) {
      case "union" -> combine("|", set, arguments.get(0));
      case "intersection" -> combine("&", set, arguments.get(0));
      case "difference" -> combine("-", set, arguments.get(0));
      case "issubset" -> Py.of(!combine("-", set, arguments.get(0)).truth());
      case "update" -> replace(set, combine("|", set, arguments.get(0)).items());
      case "add" -> replace(set, combine("|", set, Py.tuple(arguments.get(0))).items());
      case "discard" -> replace(set, combine("-", set, Py.tuple(arguments.get(0))).items());
      case "remove" -> {
        set.items().remove(position(set, arguments.get(0)));
        yield Py.none();
      }
      default -> throw arguments.noSuchMethod(set);
    };
  }

  private Seq combine(String operator, Seq set, Py other) {
    return operators.combine(
        operator, set, operators.sequence(Seq.Kind.SET, operators.items(other)));
  }

  private static Py replace(Seq sequence, List<Py> items) {
    sequence.items().clear();
    sequence.items().addAll(items);
    return Py.none();
  }

  private int position(Seq sequence, Py item) {
    int at = operators.indexOf(sequence, item);
    if (at < 0) {
      throw PythonError.value(Repr.of(budget.weigh(item)) + " is not in the " + sequence.type());
    }
    return at;
  }

  private Py dictionary(Dict dict, Arguments arguments) {
    Map<Py, Py> entries = dict.entries();
    Py fallback = arguments.get(1, "default", Py.none());
    return switch (arguments.function()) {
      case "get" -> entries.getOrDefault(operators.key(arguments.get(0)), fallback);
      case "keys" -> Py.list(operators.items(dict));
      case "values" -> operators.sequence(Seq.Kind.LIST, new ArrayList<>(entries.values()));
      case "items" -> {
        List<Py> pairs = new ArrayList<>();
        for (Map.Entry<Py, Py> entry : entries.entrySet()) {
          pairs.add(Py.tuple(entry.getKey(), entry.getValue()));
        }
        yield operators.sequence(Seq.Kind.LIST, pairs);
      }
      case "copy" -> operators.update(new Dict(), dict);
      case "update" -> {
        operators.update(dict, arguments.count() > 0 ? arguments.get(0) : Py.tuple());
        operators.update(dict, new Dict(arguments.keywords()));
        yield Py.none();
      }
      case "setdefault" -> {
        Py value = entries.getOrDefault(operators.key(arguments.get(0)), fallback);
        operators.put(dict, arguments.get(0), value);
        yield value;
      }
      case "pop" ->
          arguments.count() > 1 && !entries.containsKey(operators.key(arguments.get(0)))
              ? fallback
              : subscripts.remove(dict, arguments.get(0));
      case "clear" -> {
        entries.clear();
        yield Py.none();
      }
      default -> throw arguments.noSuchMethod(dict);
    };
  }
}
