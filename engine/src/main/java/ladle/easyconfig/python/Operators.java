package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;
import ladle.easyconfig.python.Py.Str;

/** The binary operators, and making and walking collections, all paid for from the budget. */
final class Operators {
  private final Budget budget;

  Operators(Budget budget) {
    this.budget = budget;
  }

  Py binary(String operator, Py left, Py right) {
    return switch (operator) {
      case "==" -> Py.of(equal(left, right));
      case "!=" -> Py.of(!equal(left, right));
      case "<" -> Py.of(compare(left, right) < 0);
      case "<=" -> Py.of(compare(left, right) <= 0);
      case ">" -> Py.of(compare(left, right) > 0);
      case ">=" -> Py.of(compare(left, right) >= 0);
      case "in" -> Py.of(contains(right, left));
      case "not in" -> Py.of(!contains(right, left));
      case "is" -> Py.of(same(left, right));
      case "is not" -> Py.of(!same(left, right));
      default -> arithmetic(operator, left, right);
    };
  }

  /** {@code +=} and its kin change a list or a dictionary under all of its names. */
  Py inPlace(String operator, Py left, Py right) {
    if (operator.equals("+") && left instanceof Seq list && list.kind() == Seq.Kind.LIST) {
      list.items().addAll(items(right));
      return list;
    }
    if (operator.equals("|") && left instanceof Dict dict) {
      return update(dict, right);
    }
    return arithmetic(operator, left, right);
  }

  private Py arithmetic(String operator, Py left, Py right) {
    if (left instanceof Str a && right instanceof Str b && operator.equals("+")) {
      budget.allocateText((long) a.str().length() + b.str().length());
      return Py.of(a.str().concat(b.str()));
    }
    if (left instanceof Str format && operator.equals("%")) {
      return Py.of(new PercentFormat(budget, format.str(), right).apply());
    }
    if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return Numbers.binary(operator, left, right);
    }
    if (operator.equals("*") && (Numbers.isInteger(left) || Numbers.isInteger(right))) {
      return Numbers.isInteger(left) ? repeat(right, left) : repeat(left, right);
    }
    if (left instanceof Seq a && right instanceof Seq b && a.kind() == b.kind()) {
      if (a.kind() == Seq.Kind.SET ? "|&-^".contains(operator) : operator.equals("+")) {
        return combine(operator, a, b);
      }
    }
    if (left instanceof Dict && right instanceof Dict && operator.equals("|")) {
      return update(update(new Dict(), left), right);
    }
    throw PythonError.type(
        "'"
            + operator
            + "' does not apply to "
            + left.typeInWords()
            + " and "
            + right.typeInWords());
  }

  Seq combine(String operator, Seq left, Seq right) {
    List<Py> items = items(left);
    items.addAll(items(right));
    if (!operator.equals("+") && !operator.equals("|")) {
      Set<Py> common = new LinkedHashSet<>(budget.weigh(left).items());
      common.retainAll(new LinkedHashSet<>(budget.weigh(right).items()));
      items = operator.equals("-") ? items(left) : items;
      items.removeIf(item -> common.contains(item) != operator.equals("&"));
    }
    return sequence(left.kind(), items);
  }

  private Py repeat(Py value, Py count) {
    int times = (int) Math.min(Math.max(0, Numbers.integer(count)), Integer.MAX_VALUE);
    if (value instanceof Str text) {
      budget.allocateText((long) text.str().length() * times);
      return Py.of(text.str().repeat(times));
    }
    if (!(value instanceof Seq sequence)) {
      throw PythonError.type(value.typeInWords() + " cannot be repeated");
    }
    budget.allocateItems((long) sequence.items().size() * times);
    List<Py> items = new ArrayList<>();
    for (int i = 0; i < times && sequence.truth(); i++) {
      items.addAll(sequence.items());
    }
    return new Seq(sequence.kind(), items);
  }

  @SuppressWarnings("ReferenceEquality") // Identity is what 'is' asks about.
  private boolean same(Py left, Py right) {
    boolean mutable = left instanceof Seq || left instanceof Dict;
    return mutable ? left == right : left.type().equals(right.type()) && equal(left, right);
  }

  boolean equal(Py left, Py right) {
    if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return compare(left, right) == 0;
    }
    if (isVersionPair(left, right)) {
      return compare(left, right) == 0;
    }
    budget.weigh(left);
    budget.weigh(right);
    if (left instanceof Seq a && right instanceof Seq b && a.kind() == Seq.Kind.SET) {
      return b.kind() == Seq.Kind.SET && !combine("^", a, b).truth();
    }
    return left.equals(right);
  }

  int compare(Py left, Py right) {
    budget.weigh(left);
    budget.weigh(right);
    if (Numbers.isInteger(left) && Numbers.isInteger(right)) {
      return Long.compare(Numbers.integer(left), Numbers.integer(right));
    }
    if (Numbers.isNumber(left) && Numbers.isNumber(right)) {
      return (int) Math.signum(Numbers.real(left) - Numbers.real(right));
    }
    if (isVersionPair(left, right)) {
      budget.spend((long) left.str().length() + right.str().length());
      return compare(Modules.versionParts(left.str()), Modules.versionParts(right.str()));
    }
    if (left instanceof Str && right instanceof Str) {
      return left.str().compareTo(right.str());
    }
    if (left instanceof Seq a
        && right instanceof Seq b
        && a.kind() == b.kind()
        && a.kind() != Seq.Kind.SET) {
      for (int i = 0; i < Math.min(a.items().size(), b.items().size()); i++) {
        if (!equal(a.items().get(i), b.items().get(i))) {
          return compare(a.items().get(i), b.items().get(i));
        }
      }
      return Integer.compare(a.items().size(), b.items().size());
    }
    throw PythonError.type(
        left.typeInWords() + " and " + right.typeInWords() + " cannot be ordered");
  }

  private static boolean isVersionPair(Py left, Py right) {
    return left instanceof Py.LooseVersion
        ? right instanceof Py.LooseVersion || right instanceof Str
        : right instanceof Py.LooseVersion && left instanceof Str;
  }

  private boolean contains(Py container, Py item) {
    if (container instanceof Str text && item instanceof Str part) {
      budget.scan((long) text.str().length() * part.str().length());
      return text.str().contains(part.str());
    }
    if (container instanceof Dict dict) {
      return dict.entries().containsKey(key(item));
    }
    if (container instanceof Seq sequence) {
      return indexOf(sequence, item) >= 0;
    }
    throw PythonError.type(
        "cannot look for " + item.typeInWords() + " in " + container.typeInWords());
  }

  int indexOf(Seq sequence, Py item) {
    for (int i = 0; i < sequence.items().size(); i++) {
      if (equal(sequence.items().get(i), item)) {
        return i;
      }
    }
    return -1;
  }

  /** A new list of what a {@code for} over the value would visit. */
  List<Py> items(Py value) {
    List<Py> items;
    if (value instanceof Seq sequence) {
      items = new ArrayList<>(sequence.items());
    } else if (value instanceof Dict dict) {
      items = new ArrayList<>(dict.entries().keySet());
    } else if (value instanceof Str text) {
      budget.allocateItems(text.str().length());
      items = new ArrayList<>();
      for (int codePoint : text.str().codePoints().toArray()) {
        items.add(Py.of(Character.toString(codePoint)));
      }
    } else {
      throw PythonError.type(value.typeInWords() + " has no items to go through");
    }
    budget.allocateItems(items.size());
    return items;
  }

  /** Takes ownership of {@code items}. */
  Seq sequence(Seq.Kind kind, List<Py> items) {
    budget.allocateItems(items.size());
    if (kind != Seq.Kind.SET) {
      return new Seq(kind, items);
    }
    Dict unique = new Dict();
    for (Py item : items) {
      put(unique, item, item);
    }
    return new Seq(kind, new ArrayList<>(unique.entries().keySet()));
  }

  void put(Dict dict, Py key, Py value) {
    budget.allocateItems(1);
    dict.entries().put(key(key), value);
  }

  /** Adds the entries of a dictionary or of a list of pairs. */
  Dict update(Dict dict, Py source) {
    if (source instanceof Dict other) {
      for (Map.Entry<Py, Py> entry : new ArrayList<>(other.entries().entrySet())) {
        put(dict, entry.getKey(), entry.getValue());
      }
      return dict;
    }
    for (Py item : items(source)) {
      List<Py> pair = items(item);
      if (pair.size() != 2) {
        throw PythonError.value(
            "a dict is made of pairs, but one item has " + pair.size() + " parts");
      }
      put(dict, pair.get(0), pair.get(1));
    }
    return dict;
  }

  Py key(Py key) {
    if (budget.weigh(key) instanceof Seq tuple && tuple.kind() == Seq.Kind.TUPLE) {
      for (Py item : tuple.items()) {
        key(item);
      }
    } else if (key instanceof Seq || key instanceof Dict) {
      throw PythonError.type(key.typeInWords() + " cannot be a key or a member of a set");
    }
    return key;
  }
}
