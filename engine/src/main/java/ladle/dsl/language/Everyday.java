package ladle.dsl.language;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The methods and operators that most recipes use, without the start-up of {@link GroovyRuntime}.
 * Each gives Groovy's own answer, or {@link #UNKNOWN} before it has had any effect.
 */
final class Everyday {
  static final Object UNKNOWN = new Object();

  private Everyday() {}

  @SuppressWarnings("unchecked")
  static @Nullable Object call(Object receiver, String name, List<?> arguments) {
    int count = arguments.size();
    Object first = count == 0 ? null : arguments.get(0);
    if (receiver instanceof String text) {
      if (count == 2 && arguments.get(1) instanceof String replacement) {
        return replace(text, name, first, replacement);
      }
      return count > 1 ? UNKNOWN : (count == 0 ? ofText(text, name) : ofText(text, name, first));
    } else if (count > 1 || !isJavas(receiver) || (count == 1 && first == null)) {
      return UNKNOWN;
    } else if (first instanceof Block block) {
      return walk(receiver, name, block);
    } else if (receiver instanceof Collection<?> items) {
      return first == null
          ? ofItems(items, name)
          : ofItems((Collection<@Nullable Object>) items, name, first);
    } else if (receiver instanceof Map<?, ?> map) {
      return first == null
          ? ofMap(map, name)
          : ofMap((Map<@Nullable Object, @Nullable Object>) map, name, first);
    } else if (receiver instanceof Integer left && first instanceof Integer right) {
      return switch (name) {
        case "plus" -> left + right;
        case "minus" -> left - right;
        case "multiply" -> left * right;
        default -> UNKNOWN;
      };
    }
    return UNKNOWN;
  }

  /** Groovy's own collections, such as ranges, have rules of their own. */
  static boolean isJavas(Object value) {
    return value.getClass().getClassLoader() == null;
  }

  private static Object ofText(String text, String name) {
    return switch (name) {
      case "size", "length" -> text.length();
      case "isEmpty" -> text.isEmpty();
      case "trim" -> text.trim();
      case "strip" -> text.strip();
      case "toLowerCase" -> text.toLowerCase(Locale.ROOT);
      case "toUpperCase" -> text.toUpperCase(Locale.ROOT);
      case "toInteger" -> Integer.valueOf(text.trim());
      case "tokenize", "split" -> tokens(new StringTokenizer(text));
      default -> UNKNOWN;
    };
  }

  private static @Nullable Object ofText(String text, String name, @Nullable Object argument) {
    if (argument instanceof String other) {
      return switch (name) {
        case "contains" -> text.contains(other);
        case "equalsIgnoreCase" -> text.equalsIgnoreCase(other);
        case "startsWith" -> text.startsWith(other);
        case "endsWith" -> text.endsWith(other);
        case "indexOf" -> text.indexOf(other);
        case "lastIndexOf" -> text.lastIndexOf(other);
        case "matches" -> text.matches(other);
        case "minus" -> text.replaceFirst(Pattern.quote(other), "");
        case "tokenize" -> tokens(new StringTokenizer(text, other));
        case "split" -> text.split(other);
        case "find" -> find(Pattern.compile(other).matcher(text));
        default -> UNKNOWN;
      };
    } else if (argument instanceof Integer number) {
      int at = number < 0 ? number + text.length() : number;
      return switch (name) {
        case "take" -> text.substring(0, within(number, text.length()));
        case "drop" -> text.substring(within(number, text.length()));
        case "getAt" -> at >= 0 && at < text.length() ? text.substring(at, at + 1) : UNKNOWN;
        default -> UNKNOWN;
      };
    }
    return name.equals("find") && argument instanceof Pattern pattern
        ? find(pattern.matcher(text))
        : UNKNOWN;
  }

  private static @Nullable String find(Matcher matcher) {
    return matcher.find() ? matcher.group() : null;
  }

  private static int within(int count, int size) {
    return Math.max(0, Math.min(count, size));
  }

  private static List<Object> tokens(StringTokenizer tokenizer) {
    return Collections.list(tokenizer);
  }

  private static Object replace(String text, String name, @Nullable Object old, String with) {
    boolean all = name.equals("replaceAll");
    if (name.equals("replace") && old instanceof String plain) {
      return text.replace(plain, with);
    } else if ((all || name.equals("replaceFirst"))
        && (old instanceof String || old instanceof Pattern)) {
      Matcher matcher = Operators.pattern(old).matcher(text);
      return all ? matcher.replaceAll(with) : matcher.replaceFirst(with);
    }
    return UNKNOWN;
  }

  private static @Nullable Object ofItems(Collection<?> items, String name) {
    return switch (name) {
      case "size" -> items.size();
      case "isEmpty" -> items.isEmpty();
      case "toList" -> new ArrayList<>(items);
      case "join" -> join(items, "");
      case "first" -> items.isEmpty() ? UNKNOWN : items.iterator().next();
      case "last" -> items.isEmpty() ? UNKNOWN : items.toArray()[items.size() - 1];
      case "findAll" -> items instanceof List ? filter(items, null) : UNKNOWN;
      case "flatten" -> items instanceof List ? Values.flatten(items) : UNKNOWN;
      case "transpose" -> items instanceof List ? transpose(items) : UNKNOWN;
      case "sort", "min", "max" ->
          items instanceof ArrayList<?> list
                  && (areTexts(list) || list.stream().allMatch(Integer.class::isInstance))
              ? inOrder(list, name)
              : UNKNOWN;
      case "unique" ->
          items instanceof ArrayList<?> list && areTexts(list) ? dropRepeats(list) : UNKNOWN;
      default -> UNKNOWN;
    };
  }

  private static Object transpose(Collection<?> rows) {
    int width = rows.isEmpty() ? 0 : Integer.MAX_VALUE;
    for (Object row : rows) {
      if (!(row instanceof List<?> list)) {
        return UNKNOWN;
      }
      width = Math.min(width, list.size());
    }
    List<Object> columns = new ArrayList<>();
    for (int at = 0; at < width; at++) {
      List<@Nullable Object> column = new ArrayList<>();
      for (Object row : rows) {
        column.add(((List<?>) row).get(at));
      }
      columns.add(column);
    }
    return columns;
  }

  private static @Nullable Object inOrder(List<?> items, String name) {
    List<?> sorted = name.equals("sort") ? items : new ArrayList<>(items);
    sorted.sort(null);
    if (name.equals("sort")) {
      return sorted;
    }
    return sorted.isEmpty() ? null : sorted.get(name.equals("min") ? 0 : sorted.size() - 1);
  }

  private static List<?> dropRepeats(List<?> texts) {
    Set<Object> seen = new HashSet<>();
    texts.removeIf(text -> !seen.add(text));
    return texts;
  }

  private static @Nullable Object ofItems(
      Collection<@Nullable Object> items, String name, Object argument) {
    if (name.equals("contains")) {
      return items.contains(argument);
    } else if (name.equals("join") && argument instanceof String separator) {
      return join(items, separator);
    }
    if (!(items instanceof List<@Nullable Object> list)) {
      return UNKNOWN;
    }
    Collection<?> others = argument instanceof Collection<?> several ? several : List.of(argument);
    if (name.equals("leftShift")) {
      list.add(argument);
      return list;
    } else if (name.equals("plus") && !(argument instanceof Matcher)) {
      List<@Nullable Object> sum = new ArrayList<>(list);
      sum.addAll(others);
      return sum;
    } else if (name.equals("minus") && areTexts(list) && areTexts(others)) {
      List<@Nullable Object> rest = new ArrayList<>(list);
      rest.removeAll(others);
      return rest;
    } else if (argument instanceof Integer number) {
      int size = list.size();
      return switch (name) {
        case "take" -> new ArrayList<>(list.subList(0, within(number, size)));
        case "drop" -> new ArrayList<>(list.subList(within(number, size), size));
        case "takeRight" -> new ArrayList<>(list.subList(size - within(number, size), size));
        case "getAt" -> number < 0 && number >= -size ? list.get(size + number) : UNKNOWN;
        default -> UNKNOWN;
      };
    }
    return UNKNOWN;
  }

  private static boolean areTexts(Collection<?> items) {
    for (Object item : items) {
      if (!(item instanceof String)) {
        return false;
      }
    }
    return true;
  }

  private static Object ofMap(Map<?, ?> map, String name) {
    return switch (name) {
      case "size" -> map.size();
      case "isEmpty" -> map.isEmpty();
      case "keySet" -> map.keySet();
      case "values" -> map.values();
      default -> UNKNOWN;
    };
  }

  private static @Nullable Object ofMap(
      Map<@Nullable Object, @Nullable Object> map, String name, Object argument) {
    if (name.equals("containsKey")) {
      return map.containsKey(argument);
    } else if (name.equals("get")) {
      return map.get(argument);
    } else if (name.equals("leftShift") && argument instanceof Map<?, ?> more) {
      map.putAll(more);
      return map;
    } else if (name.equals("plus") && argument instanceof Map<?, ?> more && keepsOrder(map)) {
      Map<@Nullable Object, @Nullable Object> sum = new LinkedHashMap<>(map);
      sum.putAll(more);
      return sum;
    }
    return UNKNOWN;
  }

  private static boolean keepsOrder(Map<?, ?> map) {
    return map instanceof LinkedHashMap || !(map instanceof SortedMap || map instanceof Cloneable);
  }

  /** The methods that call a closure for each item or entry. */
  private static @Nullable Object walk(Object receiver, String name, Block block) {
    Collection<?> items;
    if (receiver instanceof Map<?, ?> map) {
      items = map.entrySet();
    } else if (receiver instanceof Collection<?> collection) {
      items = collection;
    } else {
      return UNKNOWN;
    }
    Visit visit = new Visit(receiver, name, block);
    return switch (name) {
      case "each" -> {
        items.forEach(item -> visit.call(item, false));
        yield receiver;
      }
      case "eachWithIndex" -> {
        if (!(receiver instanceof List) || block.parameterCount() != 2) {
          yield UNKNOWN;
        }
        int index = 0;
        for (Object item : items) {
          block.call(Arrays.asList(item, index++), false);
        }
        yield receiver;
      }
      case "collect", "collectMany" -> collect(items, visit, name.equals("collectMany"));
      case "collectEntries" ->
          receiver instanceof SortedMap ? UNKNOWN : collectEntries(items, visit);
      case "findAll" -> {
        if (receiver instanceof Map<?, ?> map && keepsOrder(map)) {
          yield filter(map, visit);
        }
        if (receiver instanceof Set && !(receiver instanceof SortedSet)) {
          yield new LinkedHashSet<>(filter(items, visit));
        }
        yield receiver instanceof List ? filter(items, visit) : UNKNOWN;
      }
      case "find", "any", "every" -> search(items, visit, name);
      default -> UNKNOWN;
    };
  }

  private static Object filter(Map<?, ?> map, Visit visit) {
    Map<@Nullable Object, @Nullable Object> kept = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (isTrue(visit.call(entry, true))) {
        kept.put(entry.getKey(), entry.getValue());
      }
    }
    return kept;
  }

  private static @Nullable Object search(Iterable<?> items, Visit visit, String name) {
    boolean sought = !name.equals("every");
    for (Object item : items) {
      if (isTrue(visit.call(item, true)) == sought) {
        return name.equals("find") ? item : sought;
      }
    }
    return name.equals("find") ? null : !sought;
  }

  private record Visit(Object receiver, String name, Block block) {
    Object gatheredByGroovy(@Nullable Object result) {
      return GroovyRuntime.gather(receiver, name, block, result);
    }

    @Nullable Object call(@Nullable Object item, boolean valueWanted) {
      return block.call(
          receiver instanceof Map
                  && block.parameterCount() == 2
                  && item instanceof Map.Entry<?, ?> entry
              ? Arrays.asList(entry.getKey(), entry.getValue())
              : Collections.singletonList(item),
          valueWanted);
    }
  }

  private static Object collect(Collection<?> items, Visit visit, boolean many) {
    List<@Nullable Object> all = new ArrayList<>();
    for (Object item : items) {
      Object result = visit.call(item, true);
      if (!many) {
        all.add(result);
      } else {
        all.addAll(
            (Collection<?>)
                (result instanceof Collection ? result : visit.gatheredByGroovy(result)));
      }
    }
    return all;
  }

  private static Object collectEntries(Collection<?> items, Visit visit) {
    Map<@Nullable Object, @Nullable Object> all = new LinkedHashMap<>();
    for (Object item : items) {
      Object result = visit.call(item, true);
      if (result instanceof List<?> pair && pair.size() == 2) {
        all.put(pair.get(0), pair.get(1));
      } else {
        all.putAll((Map<?, ?>) (result instanceof Map ? result : visit.gatheredByGroovy(result)));
      }
    }
    return all;
  }

  private static List<?> filter(Collection<?> items, @Nullable Visit test) {
    List<@Nullable Object> kept = new ArrayList<>();
    for (Object item : items) {
      if (isTrue(test == null ? item : test.call(item, true))) {
        kept.add(item);
      }
    }
    return kept;
  }

  /** To Groovy's methods a late value is just an object, and so true. */
  private static boolean isTrue(@Nullable Object value) {
    if (value instanceof Character || (value instanceof Number && !(value instanceof Integer))) {
      return GroovyRuntime.isTrue(value);
    }
    return value instanceof Late || Operators.isTrue(value);
  }

  /** {@code receiver[from..to]}, or {@code receiver[from..<to]} if {@code open}. */
  static Object slice(@Nullable Object receiver, int from, int to, boolean open) {
    int size = -1;
    if (receiver instanceof String text) {
      size = text.length();
    } else if (receiver instanceof List<?> list && isJavas(list)) {
      size = list.size();
    }
    int start = from < 0 ? from + size : from;
    int end = (to < 0 ? to + size : to) + (open ? 0 : 1);
    if (size <= 0 || start < 0 || start >= end || end > size) {
      return UNKNOWN;
    }
    return receiver instanceof List<?> list
        ? new ArrayList<>(list.subList(start, end))
        : String.valueOf(receiver).substring(start, end);
  }

  private static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Boolean
        || value instanceof Integer;
  }

  private static Object join(Collection<?> items, String separator) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object item : items) {
      if (!(show(item) instanceof String text)) {
        return UNKNOWN;
      }
      joined.add(text);
    }
    return joined.toString();
  }

  /** A value as "${…}" shows it. */
  static Object show(@Nullable Object value) {
    if (isScalar(value)) {
      return String.valueOf(value);
    } else if (value instanceof Collection<?> items && isJavas(items)) {
      return join(items, ", ") instanceof String text ? "[" + text + "]" : UNKNOWN;
    } else if (value instanceof Map<?, ?> map) {
      StringJoiner joined = new StringJoiner(", ", "[", "]").setEmptyValue("[:]");
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        if (!(join(Arrays.asList(entry.getKey(), entry.getValue()), ":") instanceof String pair)) {
          return UNKNOWN;
        }
        joined.add(pair);
      }
      return joined.toString();
    }
    return UNKNOWN;
  }

  static Object areEqual(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return left == null && right == null;
    } else if (left instanceof List<?> one && right instanceof List<?> other) {
      if (!isJavas(one) || !isJavas(other)) {
        return UNKNOWN;
      }
      Object same = one.size() == other.size();
      for (int i = 0; same.equals(true) && i < one.size(); i++) {
        same = isScalar(one.get(i)) ? areEqual(one.get(i), other.get(i)) : UNKNOWN;
      }
      return same;
    } else if (left instanceof Map<?, ?> one && right instanceof Map<?, ?> other) {
      Object same = one.size() == other.size();
      for (Map.Entry<?, ?> entry : one.entrySet()) {
        if (!same.equals(true)) {
          break;
        } else if (!(entry.getKey() instanceof String) || !isScalar(entry.getValue())) {
          return UNKNOWN;
        }
        same =
            other.containsKey(entry.getKey())
                ? areEqual(entry.getValue(), other.get(entry.getKey()))
                : false;
      }
      return same;
    }
    // Groovy takes one letter for its code.
    boolean letterAndNumber =
        (left instanceof Integer ? right : left) instanceof String text
            && text.length() == 1
            && (left instanceof Integer || right instanceof Integer);
    return isPlain(left) && isPlain(right) && !letterAndNumber ? left.equals(right) : UNKNOWN;
  }

  private static boolean isPlain(Object value) {
    return isScalar(value) || ((value instanceof List || value instanceof Map) && isJavas(value));
  }

  static Object compare(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Integer one && right instanceof Integer other) {
      return one.compareTo(other);
    }
    return left instanceof String one && right instanceof String other
        ? one.compareTo(other)
        : UNKNOWN;
  }
}
