package ladle.dsl.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import ladle.model.Failure;
import ladle.model.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What a recipe may call: listed methods, on plain data, giving plain data. They behave as Groovy's
 * own, and most of them are.
 */
@Internal
public final class Library {
  /** Methods that call the closure that they are given; the others merely keep it. */
  static final Set<String> WITH_CLOSURE =
      names(
          """
          any collate collect collectEntries collectMany count countBy downto dropWhile each
          eachLine eachWithIndex every find findAll findIndexOf findResult findResults grep groupBy
          inject max min removeAll replaceAll replaceFirst retainAll reverseEach sort split step
          sum takeWhile times toSorted toUnique unique upto""");

  static final Set<String> METHODS =
      names(
          String.join(" ", WITH_CLOSURE)
              + " "
              + """
              abs add addAll call capitalize ceil center clear clone compareTo concat contains
              containsAll containsIgnoreCase containsKey containsValue disjoint drop dropRight
              endsWith entrySet equals equalsIgnoreCase first flatten floor format get getKey
              getOrDefault getValue group head indexOf indexed init intValue intdiv intersect
              isBlank isEmpty isInteger isNumber join keySet last lastIndexOf length matches minus
              mod multiply padLeft padRight parseInt plus pop pow push put putAll putIfAbsent
              readLines remove removeAt removeLast repeat replace reverse round size startsWith
              strip stripIndent stripLeading stripMargin stripTrailing subList subMap substring tail
              take takeAfter takeBefore takeBetween takeRight toBigDecimal toBoolean toDouble
              toInteger toList toLong toLowerCase toSet toString toUpperCase tokenize tr transpose
              trim uncapitalize valueOf values withIndex""");

  /** Named only to say at once why they fail; no class at all can be reached. */
  public static final Set<String> FORBIDDEN_CLASSES =
      names(
          """
          System Runtime File Files Path Paths Date Calendar Instant LocalDate LocalDateTime Thread
          Class ClassLoader ProcessBuilder Eval GroovyShell URL UUID Random java javax groovy""");

  static final Set<String> LOOPS =
      names("each eachLine eachWithIndex reverseEach times upto downto step");
  private static final Set<String> GROWING = names("multiply repeat padLeft padRight center");
  private static final Set<String> CHEAP = names("add leftShift put putAt size isEmpty");
  private static final Set<String> MATH = names("abs ceil floor max min pow round");

  private final Budget budget;

  Library(Budget budget) {
    this.budget = budget;
  }

  private static Set<String> names(String text) {
    return Set.of(text.replace('\n', ' ').split(" "));
  }

  @Nullable Object counted(@Nullable Object value) {
    budget.charge(value);
    return value;
  }

  @Nullable Object call(@Nullable Object receiver, String name, List<?> arguments) {
    if (receiver instanceof Late late) {
      return late.call(name, arguments);
    } else if (name.equals("toString") && arguments.isEmpty()) {
      return budget.count(show(receiver));
    } else if (receiver == null || !isData(receiver)) {
      throw noSuchMethod(receiver, name, arguments);
    }
    budget.count(arguments);
    if (!CHEAP.contains(name)) {
      budget.count(receiver);
    }
    refuseGrowth(receiver, name, arguments);
    Object result = Everyday.call(receiver, name, arguments);
    if (result == Everyday.UNKNOWN) {
      result = GroovyRuntime.call(receiver, name, arguments);
    }
    return CHEAP.contains(name) ? plain(result) : counted(plain(result));
  }

  /** Stops the calls whose result would be huge before it is made. */
  private static void refuseGrowth(Object receiver, String name, List<?> arguments) {
    if (!arguments.isEmpty() && arguments.get(0) instanceof Number number) {
      if (receiver instanceof Number
          && (name.equals("power") || name.equals("pow") || name.equals("leftShift"))) {
        Budget.requireSmall(Math.abs(number.doubleValue()) * 4 * receiver.toString().length());
      } else if (!(receiver instanceof Number) && GROWING.contains(name)) {
        boolean pads = name.startsWith("pad") || name.equals("center");
        Budget.requireSmall(
            number.doubleValue() * (pads ? 1 : Math.max(1, itemsOf(receiver).size())));
      }
    }
  }

  static boolean hasStaticMethods(String type) {
    return type.equals("Math") || type.equals("Integer") || type.equals("String");
  }

  @Nullable Object callStatic(String type, String name, List<?> arguments) {
    budget.count(arguments);
    if (type.equals("Math") && MATH.contains(name)) {
      return GroovyRuntime.callStatic(Math.class, name, arguments);
    }
    Object first = arguments.isEmpty() ? null : arguments.get(0);
    Object[] rest = arguments.stream().skip(1).toArray();
    return switch (type + "." + name) {
      case "Integer.parseInt", "Integer.valueOf" ->
          GroovyRuntime.callStatic(Integer.class, name, arguments);
      case "String.valueOf" -> show(first);
      case "String.join" ->
          call(call(Arrays.asList(rest), "flatten", List.of()), "join", List.of(show(first)));
      case "String.format" ->
          budget.count(guarded(() -> String.format(Locale.ROOT, show(first), rest)));
      default -> throw Failure.request(type + "." + name + " is not allowed in a recipe");
    };
  }

  static @Nullable Object property(@Nullable Object receiver, String name) {
    if (receiver instanceof Handle handle) {
      return handle.property(name);
    } else if (receiver instanceof Late late) {
      return late.property(name);
    } else if (receiver instanceof Map<?, ?> map) {
      return map.get(name);
    } else if (receiver instanceof Map.Entry<?, ?> entry
        && (name.equals("key") || name.equals("value"))) {
      return name.equals("key") ? entry.getKey() : entry.getValue();
    } else if (receiver instanceof Collection<?> items
        && (name.equals("from") || name.equals("to"))
        && !Everyday.isJavas(items)) {
      return GroovyRuntime.endOf(items, name.equals("from"));
    } else if (receiver instanceof Collection || receiver instanceof String) {
      if (name.equals("empty")) {
        return itemsOf(receiver).isEmpty();
      } else if (name.equals("length")) {
        return itemsOf(receiver).size();
      } else if (receiver instanceof Collection<?> items) {
        List<@Nullable Object> each = new ArrayList<>();
        items.stream().filter(Objects::nonNull).forEach(item -> each.add(property(item, name)));
        return each;
      }
    }
    throw Failure.request(kindOf(receiver) + " has no property '" + name + "'")
        .withFix(
            METHODS.contains(name)
                ? "write " + name + "()"
                : "inside \"…\", end a name with braces: ${name}.txt");
  }

  /** What a loop or a spread goes through. */
  static List<?> itemsOf(@Nullable Object value) {
    if (value instanceof Late late) {
      throw late.tooEarly("be looped over");
    } else if (value instanceof Collection<?> items) {
      return new ArrayList<>(items);
    } else if (value instanceof Map<?, ?> map) {
      return new ArrayList<>(map.entrySet());
    } else if (value instanceof String text) {
      return text.chars().mapToObj(Character::toString).toList();
    }
    return value == null ? List.of() : List.of(value);
  }

  /** A value as "${…}" shows it. */
  static String show(@Nullable Object value) {
    if (value instanceof String text) {
      return text;
    } else if (value instanceof Collection || value instanceof Map || value instanceof Map.Entry) {
      new Budget().count(value);
      return Everyday.show(value) instanceof String text
          ? text
          : guarded(() -> GroovyRuntime.show(value));
    }
    return String.valueOf(value);
  }

  public static String kindOf(@Nullable Object value) {
    if (value == null) {
      return "null";
    } else if (value instanceof Handle handle) {
      return handle.kind();
    } else if (value instanceof String) {
      return "text";
    } else if (value instanceof Number) {
      return "a number";
    } else if (value instanceof Collection) {
      return "a list";
    } else if (value instanceof Map) {
      return "a map";
    } else if (value instanceof Late) {
      return "a late value";
    }
    return value instanceof Block
        ? "a closure"
        : "a " + value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** Runs library code, and words what it throws as a mistake in the recipe. */
  public static <T extends @Nullable Object> T guarded(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException thrown) {
      throw asMistake(thrown);
    }
  }

  static Failure asMistake(RuntimeException thrown) {
    Throwable cause = thrown;
    while (!(cause instanceof Failure) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof Failure failure) {
      return failure;
    }
    String kind = "this cannot be computed: ";
    if (cause instanceof NumberFormatException) {
      kind = "this is not a number: ";
    } else if (cause instanceof PatternSyntaxException) {
      kind = "this is not a regular expression: ";
    }
    String message =
        Objects.requireNonNullElse(cause.getMessage(), "the value cannot be changed or used so");
    return Failure.request(kind + message.lines().findFirst().orElse(""))
        .withFix("check the values that it is given");
  }

  private static boolean isData(Object value) {
    return value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Character
        || value instanceof Collection
        || value instanceof Map
        || value instanceof Map.Entry
        || value instanceof Pattern
        || value instanceof Matcher;
  }

  static @Nullable Object plain(@Nullable Object result) {
    if (result instanceof Object[] array) {
      return new ArrayList<>(Arrays.asList(array));
    }
    return result instanceof CharSequence text ? text.toString() : result;
  }

  static Failure noSuchMethod(@Nullable Object receiver, String name, List<?> arguments) {
    for (Object argument : arguments) {
      if (argument instanceof Late late) {
        return late.tooEarly("be worked on");
      }
    }
    String given = arguments.stream().map(Library::kindOf).collect(Collectors.joining(", "));
    return Failure.request(kindOf(receiver) + " has no method " + name + "(" + given + ")")
        .withFix(
            receiver == null
                ? "test for null first, or write ?."
                : "check the kinds of the values");
  }
}
