package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.List;
import ladle.easyconfig.python.Py.Dict;
import ladle.easyconfig.python.Py.Seq;
import ladle.easyconfig.python.Py.Str;

/** Reading, writing and deleting by index, key or slice. */
final class Subscripts {
  /** A slice's three parts; each may be {@code None}. */
  record Bounds(Py from, Py to, Py step) {
    long stride() {
      long stride = step instanceof Py.None ? 1 : Numbers.integer(step);
      if (stride == 0) {
        throw PythonError.value("a slice's step cannot be zero");
      }
      return Math.max(Integer.MIN_VALUE, Math.min(stride, Integer.MAX_VALUE));
    }

    int first(int size) {
      return clamp(from, size, stride() > 0 ? 0 : size - 1);
    }

    int end(int size) {
      return clamp(to, size, stride() > 0 ? size : -1);
    }

    private int clamp(Py bound, int size, int fallback) {
      if (bound instanceof Py.None) {
        return fallback;
      }
      long index = Numbers.integer(bound);
      int shift = stride() > 0 ? 0 : -1;
      return (int) Math.max(shift, Math.min(index < 0 ? index + size : index, (long) size + shift));
    }
  }

  private final Budget budget;
  private final Operators operators;

  Subscripts(Budget budget, Operators operators) {
    this.budget = budget;
    this.operators = operators;
  }

  Py get(Py owner, Py index) {
    if (owner instanceof Dict dict) {
      Py value = dict.entries().get(operators.key(index));
      if (value == null) {
        throw PythonError.raised("KeyError", "there is no key " + Repr.of(index));
      }
      return value;
    }
    if (owner instanceof Str text) {
      int at = position(index, text.str().length());
      return Py.of(text.str().substring(at, at + 1));
    }
    if (owner instanceof Py.Match match) {
      return new Regexes(budget).group(match, index);
    }
    List<Py> items = ordered(owner).items();
    return items.get(position(index, items.size()));
  }

  void set(Py owner, Py index, Py value) {
    if (owner instanceof Dict dict) {
      operators.put(dict, index, value);
    } else {
      List<Py> items = changeable(owner);
      items.set(position(index, items.size()), value);
    }
  }

  Py remove(Py owner, Py index) {
    Py removed = get(owner, index);
    if (owner instanceof Dict dict) {
      dict.entries().remove(index);
    } else {
      List<Py> items = changeable(owner);
      budget.scan(items.size());
      items.remove(position(index, items.size()));
    }
    return removed;
  }

  Py slice(Py owner, Bounds bounds) {
    boolean text = owner instanceof Str;
    int size = text ? owner.str().length() : ordered(owner).items().size();
    long stride = bounds.stride();
    int end = bounds.end(size);
    StringBuilder characters = new StringBuilder();
    List<Py> items = new ArrayList<>();
    for (long i = bounds.first(size); stride > 0 ? i < end : i > end; i += stride) {
      if (text) {
        characters.append(owner.str().charAt((int) i));
      } else {
        items.add(ordered(owner).items().get((int) i));
      }
    }
    return text
        ? budget.text(characters.toString())
        : operators.sequence(ordered(owner).kind(), items);
  }

  void setSlice(Py owner, Bounds bounds, Py value) {
    if (bounds.stride() != 1) {
      throw PythonError.unsupported("changing a slice that has a step");
    }
    List<Py> items = changeable(owner);
    List<Py> replacement = operators.items(value);
    budget.scan(items.size());
    int first = bounds.first(items.size());
    items.subList(first, Math.max(first, bounds.end(items.size()))).clear();
    items.addAll(first, replacement);
  }

  private static int position(Py index, int size) {
    if (!Numbers.isInteger(index)) {
      throw PythonError.type(
          "an index must be an int, not "
              + index.typeInWords()
              + "; is a comma missing before the '['?");
    }
    long at = Numbers.integer(index);
    if (at < -size || at >= size) {
      throw PythonError.raised(
          "IndexError", "index " + at + " is out of range for " + size + " items");
    }
    return (int) (at < 0 ? at + size : at);
  }

  private static Seq ordered(Py owner) {
    if (owner instanceof Seq sequence && sequence.kind() != Seq.Kind.SET) {
      return sequence;
    }
    throw PythonError.type(owner.typeInWords() + " cannot be indexed");
  }

  private static List<Py> changeable(Py owner) {
    if (owner instanceof Seq list && list.kind() == Seq.Kind.LIST) {
      return list.items();
    }
    throw PythonError.type("the items of " + owner.typeInWords() + " cannot be changed");
  }
}
