package ladle.easyconfig.python;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;

/** A Python value. Lists, sets and dictionaries are mutable while a program runs. */
public sealed interface Py {

  /** The name that Python gives this value's type. */
  String type();

  /** The type with its article, for messages. */
  default String typeInWords() {
    return (this instanceof Int ? "an " : "a ") + type();
  }

  /** Whether {@code if} takes this value as true. */
  default boolean truth() {
    return true;
  }

  /** What Python's {@code str} returns. */
  default String str() {
    return Repr.of(this);
  }

  static Str of(String text) {
    return new Str(text);
  }

  static Int of(long number) {
    return new Int(number);
  }

  static Bool of(boolean truth) {
    return new Bool(truth);
  }

  static None none() {
    return new None();
  }

  static Seq list(Collection<? extends Py> items) {
    return new Seq(Seq.Kind.LIST, new ArrayList<>(items));
  }

  static Seq tuple(Py... items) {
    return new Seq(Seq.Kind.TUPLE, List.of(items));
  }

  /** A list or tuple of strings. */
  static Seq strings(Seq.Kind kind, Collection<String> texts) {
    List<Py> items = new ArrayList<>(texts.size());
    for (String text : texts) {
      items.add(new Str(text));
    }
    return new Seq(kind, items);
  }

  /** {@code None}. */
  record None() implements Py {
    @Override
    public String type() {
      return "NoneType";
    }

    @Override
    public boolean truth() {
      return false;
    }
  }

  /** {@code True} or {@code False}. */
  record Bool(boolean truth) implements Py {
    @Override
    public String type() {
      return "bool";
    }
  }

  /** An integer; one that does not fit 64 bits is an error. */
  record Int(long value) implements Py {
    @Override
    public String type() {
      return "int";
    }

    @Override
    public boolean truth() {
      return value != 0;
    }
  }

  /** A floating-point number. */
  record Real(double value) implements Py {
    @Override
    public String type() {
      return "float";
    }

    @Override
    public boolean truth() {
      return value != 0;
    }
  }

  /** A string. */
  record Str(String str) implements Py {
    @Override
    public String type() {
      return "str";
    }

    @Override
    public boolean truth() {
      return !str.isEmpty();
    }
  }

  /** A list, a tuple, or a set in the order of insertion. */
  record Seq(Kind kind, List<Py> items) implements Py {
    /** Which of the three it is. */
    public enum Kind {
      LIST,
      TUPLE,
      SET
    }

    @Override
    public String type() {
      return switch (kind) {
        case LIST -> "list";
        case TUPLE -> "tuple";
        case SET -> "set";
      };
    }

    @Override
    public boolean truth() {
      return !items.isEmpty();
    }
  }

  /** A dictionary, in the order of insertion. */
  record Dict(Map<Py, Py> entries) implements Py {
    public Dict() {
      this(new LinkedHashMap<>());
    }

    /** The value of a string key, or {@code None}. */
    public Py get(String key) {
      return entries.getOrDefault(new Str(key), none());
    }

    @Override
    public String type() {
      return "dict";
    }

    @Override
    public boolean truth() {
      return !entries.isEmpty();
    }
  }

  /** A built-in function or type, or a name from one of the modules that may be imported. */
  record Builtin(String name) implements Py {
    @Override
    public String type() {
      return "builtin";
    }
  }

  /** A method with the value that it was taken from. */
  record Method(Py receiver, String name) implements Py {
    @Override
    public String type() {
      return "method";
    }
  }

  /** The result of a regular expression that matched. */
  record Match(MatchResult result) implements Py {
    @Override
    public String type() {
      return "re.Match";
    }
  }

  /** A {@code LooseVersion}: a string that compares part by part. */
  record LooseVersion(String str) implements Py {
    @Override
    public String type() {
      return "LooseVersion";
    }
  }

  /** What {@code def} or {@code lambda} makes. */
  final class Function implements Py {
    final Expr.Lambda code;
    final Map<String, Py> defaults;
    final Scope scope;

    Function(Expr.Lambda code, Map<String, Py> defaults, Scope scope) {
      this.code = code;
      this.defaults = defaults;
      this.scope = scope;
    }

    @Override
    public String type() {
      return "function";
    }
  }
}
