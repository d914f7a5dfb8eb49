package ladle.dsl.language;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ladle.model.Failure;
import ladle.model.Internal;
import ladle.model.Value;
import ladle.model.Versions;
import org.jspecify.annotations.Nullable;

/** Groovy's operators on plain data, and the few that late values have. */
@Internal
public final class Operators {
  /** The types that a recipe may name in a cast or after instanceof. */
  static final Map<String, Class<?>> TYPES =
      Map.ofEntries(
          Map.entry("String", String.class), Map.entry("CharSequence", String.class),
          Map.entry("int", Integer.class), Map.entry("Integer", Integer.class),
          Map.entry("long", Long.class), Map.entry("Long", Long.class),
          Map.entry("double", Double.class), Map.entry("Double", Double.class),
          Map.entry("BigDecimal", BigDecimal.class), Map.entry("Number", Number.class),
          Map.entry("boolean", Boolean.class), Map.entry("Boolean", Boolean.class),
          Map.entry("List", List.class), Map.entry("Set", Set.class),
          Map.entry("Collection", Collection.class), Map.entry("Map", Map.class));

  private static final Map<String, String> METHODS =
      Map.ofEntries(
          Map.entry("+", "plus"),
          Map.entry("-", "minus"),
          Map.entry("*", "multiply"),
          Map.entry("/", "div"),
          Map.entry("%", "remainder"),
          Map.entry("**", "power"),
          Map.entry("<<", "leftShift"),
          Map.entry(">>", "rightShift"),
          Map.entry("&", "and"),
          Map.entry("|", "or"),
          Map.entry("^", "xor"));

  private final Library library;

  /** Told by identity, so that a version keeps every method of text. */
  private final Set<Object> versions = Collections.newSetFromMap(new IdentityHashMap<>());

  Operators(Library library) {
    this.library = library;
  }

  public static boolean isTrue(@Nullable Object value) {
    if (value instanceof Late late) {
      return late.isTrue();
    } else if (value instanceof Handle handle) {
      return handle.isTrue();
    } else if (value instanceof Boolean truth) {
      return truth;
    } else if (value instanceof String text) {
      return !text.isEmpty();
    } else if (value instanceof Collection<?> items) {
      return !items.isEmpty();
    } else if (value instanceof Map<?, ?> map) {
      return !map.isEmpty();
    } else if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    return value instanceof Matcher matcher ? matcher.reset().find() : value != null;
  }

  @Nullable Object apply(String operator, @Nullable Object left, @Nullable Object right) {
    return switch (operator) {
      case "==", "===" -> areEqual(left, right);
      case "!=", "!==" -> !areEqual(left, right);
      case "<" -> compare(left, right) < 0;
      case "<=" -> compare(left, right) <= 0;
      case ">" -> compare(left, right) > 0;
      case ">=" -> compare(left, right) >= 0;
      case "<=>" -> compare(left, right);
      case "in" -> isCase(right, left);
      case "!in" -> !isCase(right, left);
      case "=~" -> pattern(right).matcher(Library.show(left));
      case "==~" -> left != null && pattern(right).matcher(Library.show(left)).matches();
      default -> arithmetic(operator, left, right);
    };
  }

  private @Nullable Object arithmetic(
      String operator, @Nullable Object left, @Nullable Object right) {
    Value root = left instanceof Handle handle ? handle.folder() : null;
    boolean isPath = left instanceof String || left instanceof Late || root != null;
    if (operator.equals("/") && isPath) {
      Value folder = root != null ? root : Values.of(left);
      return library.counted(
          Late.orText(Value.concat(List.of(folder, Value.of("/"), Values.of(right)))));
    } else if (operator.equals("+") && left instanceof Late late) {
      return library.counted(new Late(Value.concat(List.of(late.value(), Values.of(right)))));
    } else if (operator.equals("+") && left instanceof String text) {
      return library.counted(text + Library.show(right));
    }
    String method = METHODS.get(operator);
    if (method == null) {
      throw Failure.request("the operator " + operator + " is not allowed in a recipe");
    }
    return library.call(left, method, Collections.singletonList(right));
  }

  private static boolean areEqual(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return left == null && right == null;
    } else if ((left instanceof Late ? left : right) instanceof Late late && late.isParameter()) {
      return left.equals(right);
    }
    refuseLate(left, right);
    return Everyday.areEqual(left, right) instanceof Boolean known
        ? known
        : Library.guarded(() -> GroovyRuntime.areEqual(left, right));
  }

  /** The same text, which from now on compares in version order. */
  String asVersion(String text) {
    String own = new String(text.toCharArray());
    versions.add(own);
    return own;
  }

  private int compare(@Nullable Object left, @Nullable Object right) {
    refuseLate(left, right);
    if (left != null && right != null && (versions.contains(left) || versions.contains(right))) {
      String one = Library.show(left);
      String other = Library.show(right);
      return Boolean.compare(Versions.isAtLeast(one, other), Versions.isAtLeast(other, one));
    }
    try {
      return Everyday.compare(left, right) instanceof Integer known
          ? known
          : GroovyRuntime.compare(left, right);
    } catch (IllegalArgumentException | ClassCastException e) {
      throw Failure.request(
              Library.kindOf(left) + " cannot be compared with " + Library.kindOf(right))
          .withFix("convert one of them, as with toInteger()");
    }
  }

  private static void refuseLate(@Nullable Object left, @Nullable Object right) {
    if ((left instanceof Late ? left : right) instanceof Late late) {
      throw late.tooEarly("be compared");
    }
  }

  /** What a switch's case, and the operator "in", ask. */
  static boolean isCase(@Nullable Object option, @Nullable Object subject) {
    refuseLate(option, subject);
    if (option instanceof Block test) {
      return isTrue(test.call(Collections.singletonList(subject), true));
    } else if (option instanceof Collection<?> items) {
      return items.contains(subject);
    } else if (option instanceof Map<?, ?> map) {
      return isTrue(map.get(subject));
    } else if (option instanceof Pattern pattern) {
      return subject != null && pattern.matcher(Library.show(subject)).matches();
    }
    return areEqual(
        option, option instanceof String && subject != null ? Library.show(subject) : subject);
  }

  public static Pattern pattern(@Nullable Object value) {
    return value instanceof Pattern ready
        ? ready
        : Library.guarded(() -> Pattern.compile(Library.show(value)));
  }

  static boolean isInstance(@Nullable Object value, String typeName) {
    Class<?> type = TYPES.get(typeName);
    if (type == null) {
      throw Failure.request("the type " + typeName + " is not allowed in a recipe")
          .withFix("test for String, Number, Boolean, List or Map");
    }
    return type.isInstance(value);
  }

  @Nullable Object cast(@Nullable Object value, String typeName) {
    Class<?> type = TYPES.get(typeName);
    if (type == Boolean.class) {
      return isTrue(value);
    } else if (value == null) {
      return null;
    }
    return type == String.class
        ? Library.show(value)
        : library.call(value, "asType", Collections.singletonList(type));
  }

  Object range(@Nullable Object from, @Nullable Object to, Node.Range range) {
    if (from instanceof Integer first && to instanceof Integer last) {
      Budget.requireSmall(Math.abs((double) last - first));
    } else if (!(from instanceof String && to instanceof String)) {
      throw Failure.request(
              "a range runs between whole numbers or letters, not from "
                  + Library.kindOf(from)
                  + " to "
                  + Library.kindOf(to))
          .withFix("values such as jobs are known only during the build");
    }
    return GroovyRuntime.range(
        requireNonNull(from), requireNonNull(to), range.openLeft(), range.openRight());
  }

  @Nullable Object item(@Nullable Object receiver, @Nullable Object index) {
    if (receiver instanceof Map<?, ?> map) {
      return map.get(library.counted(index));
    } else if (receiver instanceof List<?> list && index instanceof Integer at && at >= 0) {
      return at < list.size() ? list.get(at) : null;
    } else if (index instanceof String name) {
      // Groovy would read any property of any object here.
      return Library.property(receiver, name);
    } else if (index instanceof Collection<?> several
        && !several.stream()
            .allMatch(it -> it instanceof Integer || GroovyRuntime.isRangeOfNumbers(it))) {
      throw Failure.request("only numbers and ranges select items");
    }
    return library.call(receiver, "getAt", Collections.singletonList(index));
  }

  @SuppressWarnings("unchecked")
  void setItem(@Nullable Object receiver, @Nullable Object index, @Nullable Object value) {
    if (receiver instanceof Map<?, ?> map) {
      ((Map<@Nullable Object, @Nullable Object>) map).put(library.counted(index), value);
    } else if (receiver instanceof ArrayList<?> list
        && index instanceof Integer at
        && at >= 0
        && at < list.size()) {
      ((List<@Nullable Object>) list).set(at, library.counted(value));
    } else if (receiver instanceof List && index instanceof Integer at) {
      Budget.requireSmall(at);
      library.call(receiver, "putAt", Arrays.asList(index, value));
    } else {
      throw Failure.request("this part of " + Library.kindOf(receiver) + " cannot be set")
          .withFix("only a list's items and a map's entries can");
    }
  }
}
